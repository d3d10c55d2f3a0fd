"""From a request to a small typed reading of it: which job, in which form, about what."""

from hubspoke.offline.understand.reader import read
from hubspoke.offline.understand.reading import Reading

__all__ = ["Reading", "read"]
