"""Assertions for your own tests of a coordinator. See docs/testing.md."""

from hubspoke.course.importing import lazy_names

# Imported on first use, because pytest loads this package's fixtures for every project that it tests.
__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)
