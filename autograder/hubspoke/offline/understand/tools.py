"""What each tool on offer is for."""

import json
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from hubspoke.offline.blocks import Json
from hubspoke.offline.forms.schema import shape_of_schema
from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.text.meanings import cues_in

Purpose = Literal["server_search", "agent", "check", "search", "read", "output", "other"]
INPUT_ONLY = frozenset({"query", "url", "id", "count", "source_kind", "date"})


@dataclass(frozen=True, eq=False)
class Tool:
    name: str
    description: str
    purpose: Purpose
    shape: Shape
    most_uses: int | None = None

    @cached_property
    def form(self) -> Form:
        return Form("tool", self.shape, tool=self.name)

    @property
    def cues(self) -> frozenset[str]:
        return cues_in(f"{self.name}. {self.description}")


def tools_of(request: Json) -> tuple[Tool, ...]:
    if not request.get("tools") or (request.get("tool_choice") or {}).get("type") == "none":
        return ()
    return _tools(json.dumps(request["tools"]))


@lru_cache(maxsize=256)
def _tools(definitions: str) -> tuple[Tool, ...]:
    tools = []
    for given in json.loads(definitions):
        name, description = str(given.get("name", "")), str(given.get("description") or "")
        if str(given.get("type", "")).startswith("web_search"):
            uses = given.get("max_uses")
            tools.append(
                Tool(name, "", "server_search", Shape("object"), uses if isinstance(uses, int) else None)
            )
        elif isinstance(given.get("input_schema"), dict):
            shape = shape_of_schema(given["input_schema"])
            tools.append(Tool(name, description, _purpose(name, description, shape), shape))
    return tuple(tools)


def _purpose(name: str, description: str, shape: Shape) -> Purpose:
    """The name decides where it can. The description and the parameters settle the rest."""
    named, described = cues_in(name), cues_in(description.split(". ")[0])
    takes_a_query = bool(shape.heads & INPUT_ONLY) or len(shape.fields) <= 2
    takes_results = any(part.kind == "list" and part.head not in ("query", "url") for part in shape.fields)
    takes_a_brief = any(part.kind == "string" and part.head in ("brief", "agent") for part in shape.fields)
    if (
        "tool.output" in named
        and "tool.agent" not in named
        and not (takes_a_brief and "tool.agent" in described)
    ):
        return "output"
    has_no_brief = shape.fields and not any(
        part.kind == "string" and not part.options and part.head != "reason" for part in shape.parts
    )
    if has_no_brief:
        return "output"  # it records a choice, and so can send nobody and search for nothing
    if "tool.check" in named and "tool.agent" not in named:
        return "check"
    if "tool.agent" in named or name in ("Task", "task"):
        return "agent"
    if "tool.agent" in described and not ("tool.output" in described and takes_results and not takes_a_brief):
        return "agent"
    for cues in (named, described):
        if "tool.check" in cues:
            return "check"
        if "tool.read" in cues and shape.heads & {"url", "id"}:
            return "read"
        if cues & {"tool.search", "tool.read"} and takes_a_query and not takes_results:
            return "search"
    return (
        "output"
        if takes_results or "tool.output" in described or shape.heads & {"status", "route"}
        else "other"
    )
