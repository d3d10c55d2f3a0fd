"""Taking work away: all of it as one file, or the coordinator as a script."""
