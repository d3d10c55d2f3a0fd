"""`check`, `carry_over` and `bring_in` in a learner's notebook, and what they show and keep."""
