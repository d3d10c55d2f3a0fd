"""Assertions for your own tests of a coordinator. See docs/testing.md."""

from typing import TYPE_CHECKING, Any

from hubspoke.course.importing import name_from

if TYPE_CHECKING:
    from hubspoke.testing.assertions import assert_bounded_refinement, assert_isolated, assert_no_direct_links

__all__ = ["assert_bounded_refinement", "assert_isolated", "assert_no_direct_links"]


# Imported on first use, because pytest loads this package's fixtures for every project that it tests.
def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return name_from("hubspoke.testing.assertions", name)
