"""A request, as the model understood it."""

from dataclasses import dataclass
from functools import cached_property

from hubspoke.offline.forms.shape import Form
from hubspoke.offline.library import Library
from hubspoke.offline.text.meanings import cues_in
from hubspoke.offline.topic import Area, Fact, Lookup, SourceKind, Topic
from hubspoke.offline.understand.brief import source_kinds_in, states
from hubspoke.offline.understand.evidence import Evidence
from hubspoke.offline.understand.job import HUB_JOBS, Job
from hubspoke.offline.understand.passage import Passage
from hubspoke.offline.understand.product import claim_in
from hubspoke.offline.understand.request import Turns
from hubspoke.offline.understand.subject import areas_of, subject_in
from hubspoke.offline.understand.subtopics import Subtopic, listed_in
from hubspoke.offline.understand.tools import Tool


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    job: Job
    form: Form
    role: str  # who it was told it is: "hub", a job, "worker" or ""
    topic: Topic | None
    lookup: Lookup | None
    states_goal: bool
    assigned: tuple[Subtopic, ...]
    evidence: Evidence
    tools: tuple[Tool, ...]
    must_call_a_tool: bool
    turns: Turns
    user: Passage  # the turn that says what this call is for
    system: Passage
    phase: Passage  # the part of the system prompt that applies to this call
    passages: tuple[Passage, ...]  # everything in the request, most telling first
    library: Library
    is_foreign: bool = False
    product: str = ""  # what is asked for in place of the job's usual result

    def __repr__(self) -> str:
        return f"Reading({self.job}, as {self.form.style}, {[subtopic.name for subtopic in self.assigned]})"

    @property
    def areas(self) -> tuple[Area, ...]:
        return tuple(dict.fromkeys(subtopic.area for subtopic in self.assigned if subtopic.area))

    @property
    def held(self) -> tuple[Fact, ...]:
        return tuple(self.evidence.facts)

    @property
    def is_hub(self) -> bool:
        return self.job in HUB_JOBS or (self.role == "hub" and self.job not in ("research", "analyse"))

    @cached_property
    def cues(self) -> frozenset[str]:
        """Those of the instructions, and of the descriptions in the form."""
        described = (
            (part.cues | (cues_in(part.name) & {"fringe"}) for part in self.form.shape.parts)
            if self.form.shape
            else ()
        )
        offered = (tool.cues for tool in self.tools if tool.name == self.form.tool)
        return self.user.cues.union(self.system.cues, *described, *offered)

    @cached_property
    def listed(self) -> list[Subtopic]:
        return listed_in(self.passages, self.system, areas_of(self.topic), self.library)

    @cached_property
    def subject(self) -> str:
        if self.lookup:
            return self.lookup.question
        return self.topic.name if self.topic and self.states_goal else subject_in(self.user)

    @property
    def claim_to_check(self) -> str:
        return claim_in(self.user)

    @cached_property
    def source_kinds(self) -> tuple[SourceKind, ...]:
        return source_kinds_in(self.user) or source_kinds_in(self.system)

    @property
    def can_search(self) -> bool:
        return bool(self.tools_for("server_search", "search"))

    @property
    def wants_material(self) -> bool:
        """It speaks of findings that it has been, or should have been, given."""
        return states(self.user, "refers_to_material") or states(self.phase, "refers_to_material")

    @property
    def has_nothing_to_write_up(self) -> bool:
        return not self.evidence and self.role != "synthesise" and not self.wants_material

    def tools_for(self, *purposes: str) -> list[Tool]:
        return [tool for tool in self.tools if tool.purpose in purposes]
