"""Client tools, and those that read the course's library. They work the same offline and live."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from anthropic import Anthropic
from anthropic.types import MessageParam, ToolParam, ToolResultBlockParam, ToolUseBlock

from hubspoke.lab.client import Client, model_of, scenario_of, trace_of
from hubspoke.offline.library.sentences import matches
from hubspoke.offline.library.topic import Fact, Lookup, SourceKind
from hubspoke.offline.model.read.reader import search_terms
from hubspoke.offline.scenario import ON_FILE, PUBLIC, Scenario, found_on

MOST_TURNS = 12


def tool(name: str, description: str, /, **parameters: str) -> ToolParam:
    """A tool whose parameters, each given with its meaning, are all text and all required."""
    properties = {key: {"type": "string", "description": meaning} for key, meaning in parameters.items()}
    schema: dict[str, object] = {"type": "object", "properties": properties, "required": list(parameters)}
    return {"name": name, "description": description, "input_schema": schema}


def tool_result(use_id: str, content: str) -> ToolResultBlockParam:
    return {"type": "tool_result", "tool_use_id": use_id, "content": content}


def tool_error(use_id: str, content: str) -> ToolResultBlockParam:
    return {**tool_result(use_id, content), "is_error": True}


def tool_loop(
    prompt: str, client: Anthropic, use_tool: Callable[[ToolUseBlock], ToolResultBlockParam], **request: Any
) -> str:
    """The text of the last reply. Unlike `run_agent`, it returns one that was cut off, too."""
    messages: list[MessageParam] = [{"role": "user", "content": prompt}]
    for _ in range(MOST_TURNS):
        reply = client.messages.create(messages=messages, **request)
        if reply.stop_reason != "tool_use":
            return "".join(block.text for block in reply.content if block.type == "text")
        results = [use_tool(block) for block in reply.content if block.type == "tool_use"]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    raise RuntimeError(f"The agent was still calling tools after {MOST_TURNS} turns.")


QUERY = "A subject, and the wider topic that it belongs to."
SEARCH_TOOL = tool("search_web", "Search news and published papers.", query=QUERY)
DOCUMENTS_TOOL = tool("search_documents", "Search papers and internal documents on file.", query=QUERY)
FACT_CHECK_TOOL = tool(
    "check_fact", "Check one claim against the sources.", claim="The claim, word for word."
)
SOURCE_KINDS = {"search_web": PUBLIC, "search_documents": ON_FILE}


def run_tool(block: ToolUseBlock | Mapping[str, Any], client: Client) -> ToolResultBlockParam:
    """Carry out one `tool_use` block. The answer is the `tool_result` block to send back."""
    use = block if isinstance(block, Mapping) else block.model_dump()
    name, text = use["name"], " ".join(map(str, use["input"].values()))
    if name not in (*SOURCE_KINDS, "check_fact"):
        known = f"The course's tools are {', '.join(SOURCE_KINDS)} and check_fact."
        return tool_error(use["id"], f"There is no tool called {name!r}. {known}")
    if relay := getattr(model_of(client), "relay_tool", None):  # in marking, the judge has the sources
        return relay(use)  # type: ignore[no-any-return]
    scenario = scenario_of(client)
    offered = SOURCE_KINDS.get(name)
    facts = _searched(text, offered, scenario) if offered else matches(text, scenario.library).facts
    trace_of(client).note_tool_run(use["id"], name, facts)
    return tool_result(use["id"], _as_documents(facts))


def _searched(query: str, offered: tuple[SourceKind, ...], scenario: Scenario) -> list[Fact]:
    library = scenario.library
    named = matches(query, library)
    if lookups := named.of(Lookup):
        return [lookups[0].fact]
    topic = named.topic
    areas = [a for a in named.areas if library.topic_of[a] is topic or library.topic_of[a].areas_stand_alone]
    if topic and not named.areas:
        areas = [area for area in topic.areas if area.prominence == "obvious"]
    asked_for, targeted = search_terms(query, areas, library)
    kinds = asked_for or offered
    return [fact for area in areas for fact in found_on(area, scenario, kinds, targeted=area in targeted)]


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
