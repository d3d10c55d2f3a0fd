"""Live mode: Claude at the other end, with a guarded key and a spending cap."""
