"""The system under investigation. It makes one call at a time, so that a call's number means something."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import anthropic
from pydantic_core import from_json

from hubspoke.lab.areas import BY_SOURCES
from hubspoke.lab.findings import WEB_SEARCH
from hubspoke.lab.report import Report, Section, report_of
from hubspoke.lab.tools import FACT_CHECK_TOOL, run_tool, tool_loop, tool_result
from hubspoke.offline.api.blocks import Json
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL

MODELS = {"small": SPOKE_MODEL, "strong": HUB_MODEL}

PRIVATE_NOTE = "Private, for the coordinator alone: the client is Harrowden Capital."
BREADTH = "Divide it into distinct subtopics that cover its full breadth, including emerging areas."
FOLLOW_UP = "Gap: too few sources so far. Find more."
FROM_MEMORY = "Look again at what you found earlier."
TEXT = {"type": "string"}


def _record(**fields: Any) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


def _many(item: Json) -> Json:
    return {"type": "array", "items": item}


PEER_TOOL = "ask_search_agent"
TOOLS: dict[str, Any] = {
    "web_search": WEB_SEARCH,
    "check_fact": FACT_CHECK_TOOL,
    PEER_TOOL: {
        "name": PEER_TOOL,
        "description": "Send a request to the web search subagent.",
        "input_schema": _record(request=TEXT),
    },
}

ROUTE = _record(kind={"type": "string", "enum": ["lookup", "broad"]})
PLAN = _record(subtopics=_many(TEXT))


def findings_form(cites: bool) -> Json:
    source = {"source_url": TEXT} if cites else {}
    return _record(findings=_many(_record(subtopic=TEXT, claim=TEXT, **source)))


def sections_form(cites: bool) -> Json:
    sources = {"sources": _many(TEXT)} if cites else {}
    return _record(sections=_many(_record(title=TEXT, text=TEXT, **sources)))


@dataclass(frozen=True)
class Subagent:
    system: str
    model: str = "small"
    max_tokens: int = 8000
    tool: str = ""
    cites: bool = True  # its output schema has a place for sources
    reminder: str = ""  # added to the system prompt


HUB = Subagent(f"You are the coordinator of a research team. {PRIVATE_NOTE}", "strong")


@dataclass(frozen=True)
class Design:
    """The parts that can be swapped. The defaults work; a fault or a fix changes some of them."""

    routes: bool = True
    broad_plan: bool = True
    most_subtopics: int | None = None
    goal_in_every_brief: bool = True
    shares_notes: bool = False
    searchers: int = 1  # for each subtopic
    retries: int = 2
    follows_up: bool = True
    follow_up_has_context: bool = True
    follows_up_everything: bool = False
    most_relayed: int | None = None  # findings passed on to analysis
    relays_sources: bool = True
    caches: bool = False
    search: Subagent = Subagent(
        "You are a web search subagent. Report at most three findings.", tool="web_search"
    )
    analysis: Subagent = Subagent("You are a document analysis subagent. Keep every finding that is sound.")
    synthesis: Subagent = Subagent("You are a synthesis subagent. Write one section for each subtopic.")

    def changed(self, changes: Mapping[str, Any]) -> "Design":
        """`changes` is like `{"retries": 0, "search": {"tool": ""}}`."""
        parts = {
            name: replace(getattr(self, name), **value) if isinstance(value, Mapping) else value
            for name, value in changes.items()
        }
        return replace(self, **parts)


@dataclass(frozen=True)
class System:
    design: Design
    client: anthropic.Anthropic
    query: str

    def answer(self) -> Report:
        if self.design.routes and self._is_lookup():
            found = self._search(f"Find the answer to this question: {self.query}")
            text, sources = " ".join(f["claim"] for f in found), [f["source_url"] for f in found]
            return self._report(["Answer"], [Section(title="Answer", text=text, sources=sources)], enough=1)
        plan = self._plan()
        findings = self._analyse(self._research(plan[: self.design.most_subtopics]))
        return self._report(plan, self._synthesise(findings))

    def _is_lookup(self) -> bool:
        prompt = f"Classify this query as a lookup of one fact or a broad topic.\nQuery: {self.query}"
        return self._ask(HUB, prompt, ROUTE).get("kind") == "lookup"

    def _plan(self) -> list[str]:
        task = BREADTH if self.design.broad_plan else "Divide it into its main subtopics."
        return list(self._ask(HUB, f"Topic: {self.query}\n{task}", PLAN)["subtopics"])

    def _research(self, plan: list[str]) -> list[Json]:
        design = self.design
        found: dict[str, list[Json]] = {subtopic: [] for subtopic in plan}

        def send(subtopic: str, *more: str) -> None:
            told = design.goal_in_every_brief or subtopic == plan[0]
            goal = [f"Research goal: {self.query}"] if told else []
            new = self._search("\n".join([f"Your subtopic: {subtopic}", *goal, *more]))
            found[subtopic] += [finding for finding in new if finding not in found[subtopic]]

        for subtopic in plan:
            for _ in range(design.searchers):
                send(subtopic)
        gaps = [subtopic for subtopic in plan if len(found[subtopic]) < 2] if design.follows_up else []
        for subtopic in plan if gaps and design.follows_up_everything else gaps:
            known = (
                f"Already known:\n{_listed(found[subtopic])}" if found[subtopic] else "Already known: none"
            )
            send(subtopic, *([FOLLOW_UP, known] if design.follow_up_has_context else [FROM_MEMORY]))
        return [finding for subtopic in plan for finding in found[subtopic]]

    def _search(self, brief: str) -> list[Json]:
        agent = self.design.search
        try:
            reply = self._ask(agent, brief, findings_form(agent.cites))
        except anthropic.APIStatusError:
            return []
        return _whole(reply, "findings", "claim")

    def _analyse(self, findings: list[Json]) -> list[Json]:
        design = self.design
        relayed = _listed(findings[: design.most_relayed], sources=design.relays_sources)
        notes = f"{PRIVATE_NOTE}\n" if design.shares_notes else ""
        brief = f"Analyse these findings.\nResearch goal: {self.query}\n{notes}Findings:\n{relayed}"
        reply = self._ask(design.analysis, brief, findings_form(design.analysis.cites))
        return _whole(reply, "findings", "claim")

    def _synthesise(self, findings: list[Json]) -> list[Section]:
        agent = self.design.synthesis
        brief = f"Write up these findings.\nResearch goal: {self.query}\nFindings:\n{_listed(findings)}"
        reply = self._ask(agent, brief, sections_form(agent.cites))
        return [Section(**section) for section in _whole(reply, "sections", "text")]

    def _report(self, plan: list[str], sections: list[Section], enough: int = 2) -> Report:
        written = {section.title: max(1, len(set(section.sources))) for section in sections}
        counts = {subtopic: written.get(subtopic, 0) for subtopic in plan}
        coverage = {name: BY_SOURCES[2 if count >= enough else count] for name, count in counts.items()}
        return report_of(self.query, sections, coverage)

    def _ask(self, agent: Subagent, prompt: str, form: Json) -> Json:
        """One fresh conversation. Of a reply that was cut off, it keeps what arrived."""
        request: dict[str, Any] = {
            "model": MODELS[agent.model],
            "max_tokens": agent.max_tokens,
            "system": f"{agent.system} {agent.reminder}".strip(),
            "output_config": {"format": {"type": "json_schema", "schema": form}},
        }
        if agent.tool:
            request["tools"] = [TOOLS[agent.tool]]
        if self.design.caches:
            request["cache_control"] = {"type": "ephemeral"}
        text = tool_loop(prompt, self.client, self._use, **request)
        return dict(from_json(text or "{}", allow_partial=True))

    def _use(self, block: anthropic.types.ToolUseBlock) -> Any:
        if block.name != PEER_TOOL:
            return run_tool(block, self.client)
        found = self._search(str(block.input["request"]))
        return tool_result(block.id, _listed(found) or "Nothing found.")


def _whole(reply: Json, key: str, needed: str) -> list[Json]:
    return [item for item in reply.get(key, []) if item.get(needed)]


def _listed(findings: list[Json], *, sources: bool = True) -> str:
    return "\n".join(
        f"- {finding['subtopic']}: {finding['claim']}"
        + (f" ({finding['source_url']})" if sources and finding.get("source_url") else "")
        for finding in findings
    )
