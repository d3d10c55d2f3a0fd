import os


def on_disk(name):
    """A name with accents as the system gives it to Python, which differs where the locale is not UTF-8."""
    return os.fsdecode(name.encode())
