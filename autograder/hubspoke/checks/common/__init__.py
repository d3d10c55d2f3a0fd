"""What the judges of several lessons share."""
