"""Client tools that read the course's library. They work the same offline and live."""

import json
from collections.abc import Mapping
from typing import Any

from anthropic.types import ToolParam, ToolResultBlockParam, ToolUseBlock

from hubspoke.lab.client import Client, model_of, scenario_of, trace_of
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Fact, Lookup, SourceKind
from hubspoke.offline.model.read.reader import search_terms
from hubspoke.offline.scenario import ON_FILE, PUBLIC, Scenario, found_on


def _tool(name: str, description: str, parameter: str, meaning: str) -> ToolParam:
    properties = {parameter: {"type": "string", "description": meaning}}
    schema: dict[str, object] = {"type": "object", "properties": properties, "required": [parameter]}
    return {"name": name, "description": description, "input_schema": schema}


QUERY = "A subject, and the wider topic that it belongs to."
SEARCH_TOOL = _tool("search_web", "Search news and published papers.", "query", QUERY)
DOCUMENTS_TOOL = _tool("search_documents", "Search papers and internal documents on file.", "query", QUERY)
FACT_CHECK_TOOL = _tool(
    "check_fact", "Check one claim against the sources.", "claim", "The claim, word for word."
)
SHELVES = {"search_web": PUBLIC, "search_documents": ON_FILE}


def run_tool(block: ToolUseBlock | Mapping[str, Any], client: Client) -> ToolResultBlockParam:
    """Carry out one `tool_use` block. The answer is the `tool_result` block to send back."""
    use = block if isinstance(block, Mapping) else block.model_dump()
    name, text = use["name"], " ".join(map(str, use["input"].values()))
    if name not in (*SHELVES, "check_fact"):
        problem = (
            f"There is no tool called {name!r}. The course's tools are {', '.join(SHELVES)} and check_fact."
        )
        return {"type": "tool_result", "tool_use_id": use["id"], "content": problem, "is_error": True}
    if relay := getattr(model_of(client), "relay_tool", None):  # in marking, the judge has the sources
        return relay(use)  # type: ignore[no-any-return]
    scenario = scenario_of(client)
    facts = _searched(text, SHELVES[name], scenario) if name in SHELVES else _checked(text, scenario)
    trace_of(client).note_tool_run(use["id"], name, facts)
    return {"type": "tool_result", "tool_use_id": use["id"], "content": _as_documents(facts)}


def _searched(query: str, shelf: tuple[SourceKind, ...], scenario: Scenario) -> list[Fact]:
    library = scenario.library
    named = matches(query, library)
    if lookups := named.of(Lookup):
        return [lookups[0].fact]
    topic = named.topic
    areas = [a for a in named.areas if library.topic_of[a] is topic or library.topic_of[a].areas_stand_alone]
    if topic and not named.areas:
        areas = [area for area in topic.areas if area.prominence == "obvious"]
    kinds, targeted = search_terms(query, areas, library)
    return [
        fact for area in areas for fact in found_on(area, scenario, kinds or shelf, targeted=area in targeted)
    ]


def _checked(claim: str, scenario: Scenario) -> list[Fact]:
    return matches(claim, scenario.library).facts


def _as_documents(facts: list[Fact]) -> str:
    documents = [
        {
            "title": document.title,
            "url": document.url,
            "date": document.date,
            "kind": document.kind,
            "text": " ".join(fact.text for fact in facts if fact.document is document),
        }
        for document in dict.fromkeys(fact.document for fact in facts)
    ]
    return json.dumps(documents, ensure_ascii=False)
