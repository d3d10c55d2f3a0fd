"""The briefs in a trace: what each subagent was asked, and by which kind of agent it was answered."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from hubspoke.offline.conversations import Conversation
from hubspoke.offline.topic import Area
from hubspoke.offline.trace import Call
from hubspoke.offline.understand import Reading
from hubspoke.offline.understand.brief import speaks_of_a_gap

WORK = ("research", "analyse", "synthesise")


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
    def areas(self) -> tuple[Area, ...]:
        """A slice by source type with no areas named takes in all that it reports on."""
        if self.reading.areas or not self.reading.source_kinds:
            return self.reading.areas
        return tuple(
            dict.fromkeys(filter(None, map(self.reading.library.area_of.get, self.conversation.stated)))
        )

    @property
    def gathers(self) -> bool:
        """It looks for findings, and does not only work on those that it was given."""
        return self.reading.job == "research" or (self.reading.job == "analyse" and self.has_sources)

    @property
    def has_sources(self) -> bool:
        return self.reading.can_search

    @property
    def follows_up(self) -> bool:
        holds_its_own = self.reading.job == "research" and any(map(self.reading.evidence.about, self.areas))
        return holds_its_own or speaks_of_a_gap(self.reading.user)

    @cached_property
    def agent(self) -> Hashable:
        """The same for two briefs to the same kind of subagent, whatever topic they are about."""
        reading = self.reading
        standing = [clause for clause in reading.system.instructions if clause.role or clause.commands]
        standing += [clause for clause in reading.user.instructions if clause.role]
        tools = frozenset(tool.name for tool in reading.tools)
        return reading.job, tools, reading.source_kinds, frozenset(clause.stems[:12] for clause in standing)


def briefs_in(conversations: Iterable[Conversation]) -> list[Brief]:
    briefs = []
    for conversation in conversations:
        turns = 0
        for call in conversation.calls:
            if (reading := call.reading) and len(reading.turns.said) > turns:
                is_new_task = not turns or reading.user.text == reading.turns.said[-1].replace("\r\n", "\n")
                turns = len(reading.turns.said)
                if (
                    is_new_task
                    and reading.job in WORK
                    and not (conversation.is_hub and reading.job == "synthesise")
                ):
                    briefs.append(Brief(call, reading, conversation))
    return sorted(briefs, key=lambda brief: brief.number)


def names(areas: Iterable[Area]) -> str:
    return ", ".join(dict.fromkeys(area.name for area in areas))
