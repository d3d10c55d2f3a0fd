"""What each tool on offer is for, and what has been done with it so far."""

import json
from dataclasses import replace

from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.turns import Turns
from hubspoke.offline.library.index import Library
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.model.decisions import Decider, among, likeliest
from hubspoke.offline.model.forms.schema import shape_of_schema
from hubspoke.offline.model.forms.shape import Shape
from hubspoke.offline.model.read.names import FAMILIES, name_scores
from hubspoke.offline.model.read.slots import Matcher, fit, lists_subtopics, plain_slots, swapped
from hubspoke.offline.model.reading import Tool, ToolStep

TAKE_A_TASK = ("search", "read", "check", "agent")


def tools_in(request: Json, decider: Decider) -> list[tuple[Tool, str]]:
    """Each tool with its description. Its input is not yet matched to any record."""
    if (request.get("tool_choice") or {}).get("type") == "none":
        return []
    tools = []
    for given in request.get("tools") or ():
        name, description = str(given.get("name", "")), str(given.get("description") or "")
        if str(given.get("type", "")).startswith("web_search"):
            uses = given.get("max_uses")
            tools.append(
                (
                    Tool(
                        name,
                        "server_search",
                        Shape("object"),
                        most_uses=uses if isinstance(uses, int) else None,
                    ),
                    "",
                )
            )
        elif isinstance(given.get("input_schema"), dict):
            shape = shape_of_schema(given["input_schema"])
            shape = shape if shape.fields else Shape("object")
            scores = name_scores("tool", name, description, *parameters([part.name for part in shape.fields]))
            scores = among(scores, _possible_purposes(shape, "tool_choice" in request) or scores)
            purpose = decider.choose("tool", scores, name, (name, description))
            tools.append((Tool(name, purpose, shape), description))
    return tools


def _possible_purposes(shape: Shape, is_chosen: bool) -> tuple[str, ...]:
    """As far as its parameters tell. Empty when they do not."""
    slots = plain_slots(shape)
    if not shape.fields:
        return "agent", "wait", "finish", "other"
    if any(part.item and part.item.fields for part in shape.fields):  # it takes many things at once
        return ("output", "agent") if {"claim", "url"} <= slots else ("output", "agent", "other")
    if lists_subtopics(shape):
        return "output", "agent", "search", "finish"
    if [part.kind for part in shape.fields] == ["list"]:
        return (*TAKE_A_TASK, "output", "wait", "finish", "other")
    is_a_question = slots == {"query"} and shape.fields[0].name.isalpha()
    return (*TAKE_A_TASK, "other") if is_a_question and not is_chosen else ()


def with_a_way_to_delegate(tools: list[Tool], raw: list[tuple[Tool, str]], matcher: Matcher) -> list[Tool]:
    """If no agent can be told its task, then the tool that takes the subtopics is what starts the work."""
    if any(
        tool.purpose == "agent" and tool.shape.fields and not _is_for_lookups(tool, said)
        for tool, said in raw
    ):
        return tools
    return [
        replace(matched(replace(given, purpose="agent"), said, matcher), agents=(("", "searcher"),))
        if lists_subtopics(given.shape) and given.purpose == "output"
        else tool
        for tool, (given, said) in zip(tools, raw, strict=True)
    ]


def _is_for_lookups(tool: Tool, description: str) -> bool:
    return likeliest(name_scores("option", tool.name, description)) == "lookup"


def parameters(names: list[str]) -> list[str]:
    return [f"takes {name.lower()}" for name in names[:8]] or ["takes nothing"]


def matched(tool: Tool, description: str, matcher: Matcher) -> Tool:
    """The tool with a slot for each parameter, and with the agents that it reaches."""
    if tool.purpose == "server_search":
        return tool
    job = "task" if tool.purpose in TAKE_A_TASK else matcher.job
    if job == "delegate":
        has_a_list = any(part.kind in ("list", "map", "boolean") for part in tool.shape.parts)
        job = max(("synthesise", *("plan", "review") * has_a_list), key=lambda each: fit(tool.shape, each))
    glossary = replace(matcher.glossary, preface=(description,))
    shape = Matcher(job, matcher.decider, glossary).of_schema(tool.shape)
    if job != "task":
        return replace(tool, shape=shape, job=job)
    for part in shape.fields if tool.purpose == "agent" else ():
        if part.options and part.slot in ("topic", "area", "name"):  # a fixed searcher for each subject
            shape = swapped(
                shape, part, replace(part, slot="agent", meanings=("searcher",) * len(part.options))
            )
    choice = next((part for part in shape.parts if part.slot == "agent" and part.kind != "list"), None)
    if choice:
        agents = tuple(zip(map(str, choice.options), choice.meanings, strict=True)) or (
            ("search", "searcher"),
        )
    else:
        roles = ("searcher", "analyst") if {"area"} <= shape.slots <= {"area", "gap"} else FAMILIES["agent"]
        scores = among(name_scores("option", tool.name, description), roles)
        agents = (("", "lookup" if _is_for_lookups(tool, description) else likeliest(scores)),)
    return replace(tool, shape=_with_a_task(shape, tool.purpose), agents=agents)


def steps_in(turns: Turns, tools: list[Tool], library: Library) -> tuple[ToolStep, ...]:
    agents = {name for tool in tools for name, _ in tool.agents}
    steps = []
    for number, exchange in enumerate(turns.exchanges):
        given = json.dumps({key: value for key, value in exchange.input.items() if "exclu" not in key})
        named = frozenset(name for name in agents if f'"{name}"' in given)
        is_recent = number >= len(turns.exchanges) - len(turns.recent)
        steps.append(
            ToolStep(exchange.tool, named, tuple(matches(given, library).areas), exchange.is_error, is_recent)
        )
    return tuple(steps)


def _with_a_task(shape: Shape, purpose: str) -> Shape:
    """Whatever its parameters are called, one of them has to say what is wanted."""
    wanted = {"search": "query", "check": "claim", "read": "url"}.get(purpose, "brief")
    texts = [
        part for part in shape.fields if part.kind == "string" and not part.options and part.slot != "agent"
    ]
    if not texts or {part.slot for part in shape.parts} & {
        wanted,
        *(["area"] if len(texts) > 1 or any(p.kind == "list" for p in shape.fields) else []),
    }:
        return shape
    main = next(
        (part for slot in ("query", "scope", "text") for part in texts if part.slot == slot), texts[0]
    )
    slot = "area" if main.slot == "area" and purpose == "agent" else wanted
    return replace(
        shape, fields=tuple(replace(part, slot=slot) if part is main else part for part in shape.fields)
    )
