"""What lessons import: the client, tools, report types, figures and widgets.

The names are in __init__.pyi. Each is imported on first use, so a lesson pays only for what it uses.
"""

from hubspoke.course.importing import lazy_names

__getattr__, __dir__, __all__ = lazy_names(__name__, __file__)
