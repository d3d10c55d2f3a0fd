"""The one way in which a file's bytes become text, or YAML's data."""

import json
from pathlib import Path
from typing import Any

import yaml

# PyYAML can be built without its fast loaders. The first makes only text, so 007 and "no" stay as they are.
TEXT_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_TYPED_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def unicode_text(data: bytes, errors: str = "strict") -> str:
    """UTF-8, 16 or 32, told apart by the first bytes."""
    return data.decode(json.detect_encoding(data), errors)


def decoded(data: bytes) -> str:
    """The text of a file that a person saved: Unicode, or else Windows' Western encoding."""
    try:
        return unicode_text(data)
    except UnicodeDecodeError:
        is_unmarked = json.detect_encoding(data) == "utf-8"
        return data.decode("windows-1252", "replace") if is_unmarked else unicode_text(data, "replace")


def yaml_in(path: Path, *, typed: bool = False) -> Any:
    """One of the package's own data files. Unless it is `typed`, every value is text."""
    return yaml.load(path.read_bytes(), _TYPED_LOADER if typed else TEXT_LOADER)
