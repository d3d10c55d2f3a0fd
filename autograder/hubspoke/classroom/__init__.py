"""Running a class: everything that builds on nbgrader."""
