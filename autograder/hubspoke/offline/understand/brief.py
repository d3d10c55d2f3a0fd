"""What a brief says beyond its assignment: which sources to use, and what came before."""

from functools import lru_cache

from hubspoke.offline.text.words import stems
from hubspoke.offline.topic import Area, SourceKind
from hubspoke.offline.understand.clause import Clause
from hubspoke.offline.understand.layout import Placed
from hubspoke.offline.understand.passage import Passage

SOURCE_KINDS: tuple[SourceKind, ...] = ("news", "paper", "internal")


@lru_cache(maxsize=1024)
def source_kinds_in(passage: Passage) -> tuple[SourceKind, ...]:
    """A slice by source type. "Prefer academic papers" is not one."""
    for part in passage.placed:
        clause = part.clause
        if clause.is_material or (
            part.scope in ("elsewhere", "example", "material") and not _labels_sources(part.label)
        ):
            continue
        ends = [hit.start for hit in clause.hits if hit.meaning in ("prefers", "scope.elsewhere")]
        ends += [place for place, word in enumerate(clause.stems) if word == "no"]
        named = {hit.meaning for hit in clause.hits if hit.start < min(ends, default=len(clause.stems))}
        kinds = tuple(kind for kind in SOURCE_KINDS if f"source.{kind}" in named)
        if kinds and (
            "restricts" in clause.cues
            or "no" in clause.stems
            or clause.role
            or clause.commands
            or _labels_sources(part.label)
        ):
            return kinds
    return ()


@lru_cache(maxsize=1024)
def speaks_of_a_gap(passage: Passage) -> bool:
    """ "The first pass was thin" does. "Note any gaps" and "Gaps: none" do not."""
    for part, following in zip(passage.placed, [*passage.placed[1:], None], strict=False):
        if part.clause.said in ("thin", "empty", "failed", "unassigned"):
            return True
        if "names_a_gap" in part.clause.cues and not part.clause.cues & {"conditional", "asks_for_gaps"}:
            if not part.is_label:
                if "shows_form" not in part.clause.cues and part.clause.words[:1] != ("no",):
                    return True
            elif following and following.label is part.clause and not _is_blank(following):
                return True
    return False


def names_the_gap(passage: Passage, area: Area) -> bool:
    wanted = set(stems(area.gap))
    return bool(wanted) and any(
        len(wanted.intersection(part.clause.stems)) >= min(2, len(wanted)) for part in passage.placed
    )


@lru_cache(maxsize=1024)
def states(passage: Passage, cue: str) -> bool:
    """The cue occurs, and not merely as a possibility or as the label of an empty slot."""
    labels = {part.clause for part in passage.placed if part.is_label and not part.clause.commands}
    return any(
        cue in clause.cues and not clause.cues & {"conditional", "negation"} and "any" not in clause.words
        for clause in passage.instructions
        if clause not in labels
    )


def _is_blank(value: Placed) -> bool:
    return value.is_label or (len(value.clause.words) <= 3 and "nothing" in value.clause.cues)


def _labels_sources(label: Clause | None) -> bool:
    return bool(
        label
        and "wants_sources" in label.cues
        and "scope.elsewhere" not in label.cues
        and len(label.words) <= 4
    )
