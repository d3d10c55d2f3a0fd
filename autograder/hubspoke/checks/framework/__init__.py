"""From an answer to its results: what a judge is given, what it raises, and how that is worded."""
