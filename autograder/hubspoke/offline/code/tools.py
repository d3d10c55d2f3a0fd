"""Which of the tools on offer list, read, edit or delegate, whatever they are called."""

from dataclasses import dataclass

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.code.words import WORDS, meanings
from hubspoke.offline.model.decisions import Decider
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.read.tools import tools_in
from hubspoke.offline.model.reading import Tool

FILE_ROLES = frozenset({"list", "search", "read", "edit", "write"})
BLANKS: dict[str, object] = {"boolean": False, "integer": 0, "number": 0, "list": [], "object": {}, "map": {}}


@dataclass(frozen=True)
class WantedCall:
    """A tool call that the model wants to make."""

    name: str
    input: Json


@dataclass(frozen=True)
class CodeTool:
    tool: Tool
    description: str
    required: tuple[str, ...]

    def field(self, meaning: str) -> Shape | None:
        return next((field for field in self.tool.shape.fields if meaning_of(field.name) == meaning), None)

    def use(self, **values: str) -> WantedCall:
        """`values` go by meaning. A required parameter that has none gets the first of them, or a blank."""
        given: Json = {}
        for meaning, value in values.items():
            if value and (field := self.field(meaning)):
                given[field.name] = [value] if field.kind == "list" else value
        for field in self.tool.shape.fields:
            if field.name in self.required and field.name not in given:
                text = "." if meaning_of(field.name) == "path" else next(iter(values.values()), "")
                given[field.name] = field.options[0] if field.options else BLANKS.get(field.kind, text)
        return WantedCall(self.tool.name, given)


def tools_of(request: Json) -> tuple[Tool, ...]:
    return tuple(tool for tool, _ in tools_in(request, Decider()))


def code_tools(request: Json) -> dict[str, list[CodeTool]]:
    schemas = {given.get("name"): given.get("input_schema") or {} for given in request.get("tools") or ()}
    found: dict[str, list[CodeTool]] = {}
    for tool, description in tools_in(request, Decider()):
        if role := _role(tool):
            found.setdefault(role, []).append(
                CodeTool(tool, description, tuple(schemas[tool.name].get("required") or ()))
            )
    return found


def role_named(name: str) -> str:
    named = () if meanings("not_tools", name) else meanings("tools", name)
    return next((role for role in WORDS["tools"] if role in named), "")


def meaning_of(parameter: str) -> str:
    named = meanings("parameters", parameter)
    return next((meaning for meaning in WORDS["parameters"] if meaning in named), "")


def value_in(given: Json, meaning: str) -> str:
    value = next((value for name, value in given.items() if meaning_of(name) == meaning), "")
    return " ".join(map(str, value)) if isinstance(value, list) else str(value)


def _role(tool: Tool) -> str:
    if meanings("not_tools", tool.name):
        return ""
    role = role_named(tool.name) or ("delegate" if tool.purpose == "agent" else "")
    takes = {meaning_of(field.name) for field in tool.shape.fields}
    if role in ("read", "edit", "write") and "path" not in takes:
        return ""
    return "" if role in ("delegate", "message") and not takes else role
