"""Build a hub-and-spoke research coordinator, and have it checked."""

from hubspoke.course import binder
from hubspoke.course.importing import lazy_names

# Those in __init__.pyi. Each is imported on first use, so that the command line starts without `anthropic`.
__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)

binder.say_that_it_forgets()  # here, because every lesson imports this, once
