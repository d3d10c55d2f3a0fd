"""Running a hand-in and marking it: the one way that `grade` and `class grade` share."""
