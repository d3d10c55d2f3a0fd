"""Changes that last only while a check runs. Importing `unittest.mock` for this would be slow."""

from collections.abc import MutableMapping
from contextlib import ExitStack
from typing import Any


class Patches(ExitStack):
    def attribute(self, owner: object, name: str, value: object) -> None:
        inherited = name not in vars(owner)
        before = getattr(owner, name)
        setattr(owner, name, value)
        if inherited and name in vars(owner):
            self.callback(delattr, owner, name)
        else:
            self.callback(setattr, owner, name, before)

    def item(self, mapping: MutableMapping[str, Any], key: str, value: object) -> None:
        if key in mapping:
            self.callback(mapping.__setitem__, key, mapping[key])
        else:
            self.callback(mapping.pop, key, None)
        mapping[key] = value
