"""Tools for working on code. They act on a copy held in memory, so no path can reach a real file."""

import posixpath
import re
import threading
from collections.abc import Mapping
from typing import Any

from anthropic.types import ToolResultBlockParam, ToolUseBlock

from hubspoke.lab.tools import tool, tool_error, tool_result
from hubspoke.offline.code.codebase import Change, codebase

PATH = "A path from the top of the repository."
PARAMETERS = {
    "list_files": ("List every file in the repository.", {}),
    "read_file": ("Read one file.", {"path": PATH}),
    "search_code": ("Find the lines that hold some text.", {"text": "The text, letter for letter."}),
    "edit_file": (
        "Replace one piece of text in a file.",
        {"path": PATH, "old": "Text that is in the file once.", "new": "What to put in its place."},
    ),
    "write_file": ("Create or overwrite a file.", {"path": PATH, "content": "The whole text."}),
    "run_tests": ("Run the tests.", {}),
}
CODE_TOOLS = {name: tool(name, description, **takes) for name, (description, takes) in PARAMETERS.items()}
READ_ONLY = ("list_files", "read_file", "search_code")
EDITING = tuple(CODE_TOOLS)
TEST = re.compile(r"^def (test_\w+)", re.MULTILINE)


class _Refused(Exception):
    """The message goes back to the model."""


class Workspace:
    """A scratch copy of the made-up repository. Threads may share it."""

    def __init__(self, seed: int = 0) -> None:
        self.codebase = codebase(seed)
        self.files = dict(self.codebase.files)
        self.log: list[tuple[str, str]] = []  # the tool and the path of each call that was carried out
        self._lock = threading.RLock()

    def __repr__(self) -> str:
        return f"<Workspace: {len(self.files)} files, {len(self.changed)} changed>"

    @property
    def changed(self) -> list[str]:
        with self._lock:
            return [path for path, text in self.files.items() if text != self.codebase.files.get(path)]

    def has(self, change: Change) -> bool:
        return change.new in self.files.get(change.path, "")

    def failing_tests(self) -> list[str]:
        """Simulated: no code is run. A test fails until the changes that it needs are in."""
        return [
            name
            for name in self._tests()
            if not all(self.has(self.codebase.change(id)) for id in self.codebase.tests.get(name, ()))
        ]

    def run(self, block: ToolUseBlock | Mapping[str, Any]) -> ToolResultBlockParam:
        """Carry out one `tool_use` block. The answer is the `tool_result` block to send back."""
        use = block if isinstance(block, Mapping) else block.model_dump()
        try:
            with self._lock:
                return tool_result(use["id"], self._carry_out(use["name"], use["input"]))
        except _Refused as why:
            return tool_error(use["id"], str(why))

    def _carry_out(self, name: str, given: Mapping[str, Any]) -> str:
        if name not in PARAMETERS:
            raise _Refused(f"The workspace has no tool called {name}. It has {', '.join(PARAMETERS)}.")
        arguments: dict[str, Any] = {key: given.get(key) for key in PARAMETERS[name][1]}
        if lacking := [key for key, value in arguments.items() if not isinstance(value, str)]:
            raise _Refused(f"{name} needs text for: {', '.join(lacking)}.")
        if "path" in arguments:
            arguments["path"] = _inside(arguments["path"])
        content: str = getattr(self, f"_{name}")(**arguments)
        self.log.append((name, arguments.get("path", "")))
        return content

    def _list_files(self) -> str:
        return "\n".join(self.files)

    def _read_file(self, path: str) -> str:
        if path not in self.files:
            raise _Refused(f"There is no file {path}.")
        return self.files[path]

    def _search_code(self, text: str) -> str:
        found = [
            f"{path}:{number}: {line}"
            for path, content in self.files.items()
            for number, line in enumerate(content.splitlines(), 1)
            if text in line
        ]
        return "\n".join(found) or "No line holds that text."

    def _edit_file(self, path: str, old: str, new: str) -> str:
        content = self._read_file(path)
        if (count := content.count(old)) != 1:
            raise _Refused(f"The old text is in {path} {count} times. It must be there once.")
        return self._write_file(path, content.replace(old, new))

    def _write_file(self, path: str, content: str) -> str:
        self.files[path] = content
        return f"Saved {path}."

    def _run_tests(self) -> str:
        failing = self.failing_tests()
        summary = f"{len(self._tests()) - len(failing)} passed, {len(failing)} failed (simulated)."
        return " ".join([summary, *(f"{name} fails." for name in failing)])

    def _tests(self) -> list[str]:
        with self._lock:
            texts = [text for path, text in self.files.items() if path.startswith("tests/")]
        return [name for text in texts for name in TEST.findall(text)]


def _inside(path: str) -> str:
    plain = posixpath.normpath(path.replace("\\", "/"))
    if plain.split("/")[0] in ("", ".", "..", "~") or ":" in plain:
        raise _Refused(f"{path} is not a file inside the repository.")
    return plain
