"""Calling the learner's code safely: muted, within a budget, and stopped if it hangs."""
