"""The outline of the course, and the files that it is made of."""
