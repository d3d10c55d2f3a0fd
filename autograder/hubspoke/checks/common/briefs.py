"""The briefs in a trace: what each subagent was asked, and by which kind of agent it was answered."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from hubspoke.offline.library.sentences import sentence_of, split
from hubspoke.offline.library.topic import Area
from hubspoke.offline.model.reading import FINDINGS_JOBS, Reading
from hubspoke.offline.trace import Call
from hubspoke.offline.trace.conversations import Conversation


@dataclass(frozen=True, eq=False)
class Brief:
    """A call that gives a subagent something to do. Tool turns and retries are not briefs."""

    call: Call
    reading: Reading
    conversation: Conversation

    @property
    def number(self) -> int:
        return self.call.number

    @property
    def text(self) -> str:
        return self.call.turns.said[-1]

    @property
    def areas(self) -> tuple[Area, ...]:
        """A slice by source type with no areas named takes in all that it reports on."""
        if self.reading.areas or not self.reading.source_kinds:
            return self.reading.areas
        area_of = self.call.library.area_of if self.call.library else {}
        return tuple(dict.fromkeys(filter(None, map(area_of.get, self.conversation.stated))))

    @property
    def gathers(self) -> bool:
        """It looks for findings, and does not only work on those that it was given."""
        return self.reading.job == "research" or (self.reading.job == "analyse" and self.has_sources)

    @property
    def has_sources(self) -> bool:
        return self.reading.can_search

    @property
    def follows_up(self) -> bool:
        holds_its_own = self.reading.job == "research" and any(map(self.reading.held_on, self.areas))
        return holds_its_own or "gap" in self.reading.wishes

    @cached_property
    def agent(self) -> Hashable:
        """The same for two briefs to the same kind of subagent, whatever topic they are about."""
        reading, library = self.reading, self.call.library
        opening = next((sentence for _, sentence in split(self.call.turns.system)), "")
        standing = sentence_of(opening, library).keys[:12] if library else ()
        return (
            reading.job,
            reading.role,
            frozenset(t.name for t in reading.tools),
            reading.source_kinds,
            standing,
        )


def briefs_in(conversations: Iterable[Conversation]) -> list[Brief]:
    briefs = []
    for conversation in conversations:
        turns = 0
        for call in conversation.calls:
            if (reading := call.reading) and len(call.turns.said) > turns:
                is_new_task = not turns or not reading.is_repeat
                turns = len(call.turns.said)
                if (
                    is_new_task
                    and reading.job in FINDINGS_JOBS
                    and not (conversation.is_hub and reading.job == "synthesise")
                ):
                    briefs.append(Brief(call, reading, conversation))
    return sorted(briefs, key=lambda brief: brief.number)


def names(areas: Iterable[Area]) -> str:
    return ", ".join(dict.fromkeys(area.name for area in areas))


def calls_on(calls: Iterable[Call], area: Area) -> list[Call]:
    return [call for call in calls if call.reading and area in call.reading.areas]
