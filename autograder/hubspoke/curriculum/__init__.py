"""One folder for each lesson, with its outline and hints, its questions and its judges."""
