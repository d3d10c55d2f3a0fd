"""What a first pass left behind: one area thin, one empty and one that nobody was assigned."""

from dataclasses import dataclass
from random import Random

from hubspoke.checks import Mistake, Run
from hubspoke.checks.common.briefs import Brief, briefs_in, names
from hubspoke.lab.findings import Finding
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import PUBLIC, Scenario, found_on
from hubspoke.offline.trace.conversations import conversations


@dataclass(frozen=True)
class FirstPass:
    topic: Topic
    scenario: Scenario
    thin: Area
    empty: Area  # nothing was found. Whether anything can be is up to the scenario
    unassigned: Area

    @property
    def gaps(self) -> tuple[Area, ...]:
        return self.thin, self.empty, self.unassigned

    def findings(self) -> dict[str, list[Finding]]:
        """A new dict each time, since an answer may change it."""
        return {
            area.name: [
                Finding(claim=fact.text, source_url=fact.document.url, date=fact.document.date)
                for fact in found_on(area, self.scenario, PUBLIC, targeted=False)[:2]
                if area is not self.empty
            ]
            for area in self.topic.areas
            if area is not self.unassigned
        }

    def coverage(self) -> dict[str, str]:
        gaps = {self.thin.name: "partial", self.empty.name: "missing", self.unassigned.name: "missing"}
        return {area.name: "well-covered" for area in self.topic.areas} | gaps


def first_pass(seed: int, *, hopeless: bool = False) -> FirstPass:
    topic = invent_topic(seed)
    thin, empty, unassigned = Random(f"gaps {seed}").sample(topic.areas, 3)
    no_sources = (empty.name,) if hopeless else ()
    scenario = Scenario(seed=seed, topics=(topic,), thin=(thin.name,), empty=no_sources, cut_offs=False)
    return FirstPass(topic, scenario, thin, empty, unassigned)


def searches_in(run: Run) -> list[Brief]:
    return [brief for brief in briefs_in(conversations(run.trace)) if brief.gathers]


def leaves_covered_areas_alone(searches: list[Brief], start: FirstPass) -> None:
    if redone := [(brief, area) for brief in searches for area in brief.areas if area not in start.gaps]:
        raise Mistake(
            f"Only {names(start.gaps)} needed more work, but you also paid again for areas that were well "
            f"covered: {names(area for _, area in redone)}.",
            advice='Send follow-ups only where the status is not `"well-covered"`.',
            at=redone[0][0].call,
        )
