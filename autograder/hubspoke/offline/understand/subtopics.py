"""The subtopics in a request: those that it assigns and those that it lists, under its own names for them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from hubspoke.offline.library import Library, Named
from hubspoke.offline.text.meanings import option_meaning
from hubspoke.offline.topic import Area
from hubspoke.offline.understand.clause import Clause, clause_of
from hubspoke.offline.understand.layout import Placed
from hubspoke.offline.understand.passage import Passage

LONGEST_NAME = 7
# How firmly a mention in each scope assigns its area.
FIRMNESS = {"mine": 6, "assigned": 6, "gap": 4, "": 3, "goal": 2, "material": 1, "elsewhere": 0, "example": 0}
NO_PART_OF_A_NAME = (
    "scope.",
    "object.",
    "you_are",
    "firm.",
    "loose.",
    "pronoun",
    "compares",
    "form.",
    "names_a_gap",
)
NAME_NOISE = re.compile(
    r"(?i)^(?:\W+|and\s|or\s|[a-z]{0,3}[-_]?\d+\b\W*)+|\s*\(.*|\s(?:\d+|well.covered|covered|partial|"
    r"missing)$|[\s\"'`*.?]+$"
)


@dataclass(frozen=True)
class Subtopic:
    """A part of a topic under the name that the request uses for it."""

    name: str
    area: Area | None
    facet: str = ""


def assigned_in(
    passages: Sequence[Passage], areas: frozenset[Area] | None, library: Library
) -> list[Subtopic]:
    """The first area that a brief names is often an exclusion or an earlier finding, so rank them all."""
    ranked = [
        (firmness, -order, part, mention.named)
        for order, passage in enumerate(passages)
        for part in passage.placed
        for mention in part.clause.mentions
        if (areas is None or mention.named.area in areas) and (firmness := _firmness(part, mention.scope))
    ]
    if not ranked:
        return []
    best = max(entry[:2] for entry in ranked)
    groups: dict[tuple[int, int], list[tuple[Placed, Named]]] = {}
    for firmness, order, part, named in ranked:
        if (firmness, order) == best:
            own = part.scope not in ("mine", "assigned", "gap") or bool(part.clause.commands)
            groups.setdefault((part.group, id(part.clause) if own else 0), []).append((part, named))
    # One area under a label of its own, beside the whole plan, is the assignment.
    single = [group for group in groups.values() if len({named.area for _, named in group}) == 1]
    chosen = single if single and best[0] > FIRMNESS[""] else groups.values()
    return _subtopics([entry for group in chosen for entry in group], library)


def labelled_areas(passage: Passage) -> set[Area]:
    return {
        mention.named.area
        for part in passage.placed
        for mention in part.clause.mentions
        if _firmness(part, mention.scope) > FIRMNESS["gap"] and not part.is_item
    }


def singled_out(passage: Passage) -> Area | None:
    """The one area that a synthesiser is told to write about, whatever else it was given."""
    firm = labelled_areas(passage)
    return firm.pop() if len(firm) == 1 else None


def listed_in(
    passages: Sequence[Passage], system: Passage, areas: frozenset[Area], library: Library
) -> list[Subtopic]:
    """Every subtopic that the request lists, in the library or not."""
    mentioned = [
        (part, mention.named)
        for passage in passages
        for part in passage.placed
        for mention in part.clause.mentions
        if mention.named.area in areas and "example" not in (part.scope, mention.scope)
    ]
    typed = [passage for passage in passages if passage is not system]  # its lists are of rules and steps
    strangers = [
        name for passage in typed for part in passage.placed for name in _strangers(part, areas, library)
    ]
    return _subtopics(mentioned, library) + [Subtopic(name, None) for name in dict.fromkeys(strangers)]


def stranger_assigned(passage: Passage) -> str:
    """An assignment that the topic has no area for."""
    for part in passage.placed:
        clause, label = part.clause, part.label
        if part.is_label or clause.topics or len(clause.words) > LONGEST_NAME or part.within == "quoted":
            continue
        if (
            label
            and part.scope in ("mine", "assigned")
            and "counts.parts" in label.cues
            and not clause.commands
        ):
            return clause.text
        verb = next((hit for hit in clause.hits if hit.meaning == "firm.research" and hit.start == 0), None)
        rest = " ".join(clause.text.split()[verb.end :]) if verb and clause.commands else ""
        if (
            rest
            and not any(
                hit.start > 0 and hit.meaning.startswith(("object.", "scope.", "points"))
                for hit in clause.hits
            )
            and not {"it", "this", "that", "the"}.intersection(clause.words)
            and not rest.endswith("ly")
        ):
            return rest
    return ""


def _firmness(part: Placed, own_scope: str) -> int:
    clause = part.clause
    if clause.said or clause.facts:
        return FIRMNESS["material"]
    if part.within == "quoted" or (
        part.scope in ("elsewhere", "example") and (part.is_item or not own_scope)
    ):
        return FIRMNESS[part.scope]
    firmness = FIRMNESS[own_scope or (clause.as_label if part.is_label else "") or part.scope]
    return (
        firmness - 1
        if firmness == FIRMNESS["mine"] and part.within in ("material", "elsewhere")
        else firmness
    )


def _subtopics(mentioned: list[tuple[Placed, Named]], library: Library) -> list[Subtopic]:
    spelt: dict[Area, dict[str, Subtopic]] = {}
    fallback: dict[Area, Subtopic] = {}
    for part, named in mentioned:
        names = spelt.setdefault(named.area, {})
        fallback.setdefault(named.area, Subtopic(named.facet or named.area.name, named.area, named.facet))
        for name in (name for meant, name in _names(part.clause, library) if meant == named):
            names.setdefault(named.facet or name.casefold(), Subtopic(name, named.area, named.facet))
    return [subtopic for area, names in spelt.items() for subtopic in (names.values() or [fallback[area]])]


@lru_cache(maxsize=4096)
def _names(clause: Clause, library: Library) -> list[tuple[Named, str]]:
    """The mentions that stand as names of their own, spelt as the request spells them."""
    if clause.said or clause.facts:
        return []
    return [
        (mention.named, item.text)
        for item in _items(clause, library)
        if not any(cue.startswith(NO_PART_OF_A_NAME) for cue in item.cues)
        for mention in item.mentions
    ]


def _items(clause: Clause, library: Library) -> Iterator[Clause]:
    for text in re.sub(r"\([^()]*\)", "", clause.text).split(","):
        item = clause_of(NAME_NOISE.sub("", text), library)
        if len({mention.named.area for mention in item.mentions}) > 1:
            yield from (clause_of(name.strip(), library) for name in item.text.split(" and "))
        elif 0 < len(item.words) <= LONGEST_NAME and not item.scopes:
            yield item


def _strangers(part: Placed, areas: frozenset[Area], library: Library) -> Iterator[str]:
    label = part.label
    if (
        not label
        or not {"counts.parts", "object.plan"} & label.cues
        or label.mentions
        or label.commands[:1] in (("plan",), ("route",))
    ):
        return
    in_a_list = (
        part.is_item or (part.clause.mentions and "," in part.clause.text) or part.clause.text.count(",") > 1
    )
    is_key = (part.is_label and part.clause.text.islower()) or part.clause.commands
    if in_a_list and not is_key and part.scope not in ("example", "goal") and not part.clause.is_material:
        for item in _items(part.clause, library):
            known = (
                any(mention.named.area in areas for mention in item.mentions) or item.topics or item.lookups
            )
            is_a_name = (
                item.text[0].isalpha() and not item.numbers and not option_meaning("status", item.text)
            )
            is_a_name = is_a_name and (
                item.text[0].isupper() or not item.cues & {"scope.elsewhere", "loose.any"}
            )
            if not known and not item.commands and "nothing" not in item.cues and is_a_name:
                yield item.text
