"""Making the notebooks from the one source of each lesson."""
