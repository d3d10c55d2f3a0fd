"""Build a hub-and-spoke research coordinator, and have it checked."""
