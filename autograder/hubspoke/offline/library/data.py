"""The offline model's own data files."""

from pathlib import Path
from typing import Any

from hubspoke.decoding import yaml_in


def data_beside(module_file: str, name: str) -> dict[str, Any]:
    loaded: dict[str, Any] = yaml_in(Path(module_file).with_name(f"{name}.yaml"))
    return loaded
