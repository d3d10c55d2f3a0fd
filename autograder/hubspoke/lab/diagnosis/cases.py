"""A case, drawn from a seed: a working system with one fault planted in it, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from string import ascii_uppercase

from anthropic import Anthropic

from hubspoke.lab.diagnosis.catalogue import FIXES, KINDS, NOTHING, SYMPTOMS, FaultKind, Fix
from hubspoke.lab.diagnosis.run import Omission, SystemRun, World, run_system
from hubspoke.lab.diagnosis.system import Design
from hubspoke.lab.report import Report
from hubspoke.offline.api.faults import Fault
from hubspoke.offline.library.topic import Area, Topic
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.topic_file import built_in_topics
from hubspoke.offline.trace import Trace

OPTIONS = 5
LATE = 4  # the areas from this place on are those that a limit cuts off
RED_HERRINGS = 0.3  # how often each kind of harmless trouble is added


@dataclass(frozen=True, eq=False, repr=False)
class Case:
    """A learner is shown the complaint, the report, the trace and the fixes. The system runs on first use."""

    complaint: str
    fixes: dict[str, Fix]  # by letter
    kind: FaultKind
    area: Area
    topic: Topic
    design: Design
    world: World

    @cached_property
    def run(self) -> SystemRun:
        return run_system(self.design, self.world)

    @property
    def report(self) -> Report:
        return self.run.report

    @property
    def trace(self) -> Trace:
        return self.run.trace

    def connect(self) -> Anthropic:
        """A fresh client for the same sources and models, on which to replay a call."""
        return self.world.connect()

    def __repr__(self) -> str:
        return f"<Case: {self.complaint}>"


def draw_case(seed: int | str, among: Sequence[FaultKind] = ()) -> Case:
    """The same seed always gives the same case. An instructor's own topics play no part."""
    random = Random(f"case {seed}")
    kinds = among or list(KINDS.values())
    (kind,) = random.choices(kinds, [each.weight for each in kinds])
    # "Tidal power" says what it is about, so a brief without the goal would do no harm.
    needs_goal = "goal_in_every_brief" in kind.plant
    topic = random.choice([t for t in built_in_topics() if not (needs_goal and t.areas_stand_alone)])
    return plant(kind, topic, seed)


def plant(kind: FaultKind, topic: Topic, seed: int | str, area: Area | None = None) -> Case:
    random = Random(f"plant {seed}")
    area = area or random.choice(_open_to(kind, topic))
    design = Design().changed(kind.plant)
    complaint = random.choice(SYMPTOMS[kind.symptom].complaints).format(area=f"“{area.name}”")
    fixes = dict(zip(ascii_uppercase, _on_offer(kind, random), strict=False))
    return Case(complaint, fixes, kind, area, topic, design, _world(kind, topic, area, design, random))


def _open_to(kind: FaultKind, topic: Topic) -> Sequence[Area]:
    unobvious = [area for area in topic.areas if area.prominence != "obvious"]
    return {"any": topic.areas, "late": topic.areas[LATE:], "unobvious": unobvious}[kind.area]


def _on_offer(kind: FaultKind, random: Random) -> list[Fix]:
    """The wrong fixes are right in other cases with this symptom, about as often as they are offered."""
    names = list(dict.fromkeys([kind.fix, NOTHING]))
    rivals = [each for each in KINDS.values() if each.symptom == kind.symptom]
    while len(names) < OPTIONS - 1:
        rivals = [each for each in rivals if each.fix not in names]
        names.append(random.choices(rivals, [each.weight for each in rivals])[0].fix)
    names.append(random.choice([name for name in SYMPTOMS[kind.symptom].remedies if name not in names]))
    random.shuffle(names)
    return [FIXES[name] for name in names]


def _world(kind: FaultKind, topic: Topic, area: Area, design: Design, random: Random) -> World:
    if kind.world == "lookup":
        return World(random.choice(topic.lookups).question, Scenario())

    thin = [area.name] if kind.world == "thin" else []
    outages = [area.name] if kind.world == "outage" else []
    # Trouble elsewhere that the system handles well, so that the loudest call is seldom the guilty one.
    others = [other.name for other in topic.areas if other is not area]
    if not thin and random.random() < RED_HERRINGS:
        thin.append(random.choice(others))
    if not outages and random.random() < RED_HERRINGS:
        outages.append(random.choice(others))
    attempts = 2 if kind.world == "outage" else 1
    scenario = Scenario(
        thin=tuple(thin),
        empty=(area.name,) if kind.world == "empty" else (),
        faults=tuple(Fault("overloaded", job="research", area=name, attempts=attempts) for name in outages),
        tempted=True,
    )
    overlooked = {"drops": area.facts, "skims": area.facts[1:]}.get(kind.world)
    omission = Omission(getattr(design, kind.component).system, overlooked) if overlooked else None
    return World(topic.name, scenario, omission)
