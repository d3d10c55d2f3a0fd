"""`check` and `carry_over` in a learner's notebook, and what they show and keep."""
