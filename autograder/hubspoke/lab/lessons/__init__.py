"""What only one lesson needs: its cases, its measurements and its figures."""
