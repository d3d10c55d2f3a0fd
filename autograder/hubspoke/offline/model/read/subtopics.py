"""What a request is about: its topic or question, and what it says of each subtopic that it names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from hubspoke.offline.library.index import GENERAL, Library, Named
from hubspoke.offline.library.topic import Area, Lookup, Topic
from hubspoke.offline.model.classifier import head
from hubspoke.offline.model.decisions import Decider, among
from hubspoke.offline.model.read import features
from hubspoke.offline.model.read.passage import FAINT, Passage, Placed
from hubspoke.offline.model.reading import Subtopic

USES = ("listed", "assigned", "required", "excluded", "example")
JOINING = frozenset([*",/&\"'", "and"])
ANSWERED = re.compile(r"""[^\n]{0,100}["'?] ?[-=]> ?\S""")  # a worked example
LONGEST_NAME = 6
ID = re.compile(r"""(?<![\w.-])([A-Za-z]{0,3}[-_]?\d{1,2})[^\w\n]+(?:\w+["']\W+)?$""")


class Mention(NamedTuple):
    subtopic: Subtopic
    use: str
    placed: Placed
    at: int
    head: tuple[Placed, int] | None = None  # where the first of its list stands


def goal_in(passages: Sequence[Passage], decider: Decider) -> Topic | Lookup | None:
    """The passages come most telling first. A lookup outranks the topic that it belongs to."""
    meant: list[tuple[bool, int, int, Topic | Lookup]] = []
    for rank, passage in enumerate(passages):
        for placed, at, thing in _things(passage):
            if isinstance(thing, Topic | Lookup):
                scores = among(placed.scored.names.get(at, {"input": 1, "example": 0}), ("input", "example"))
                if ANSWERED.match(passage.text, placed.offset(at)):
                    scores["example"] += FAINT
                elif not rank and placed in passage.sentences[-2:]:  # examples come before the real thing
                    scores["input"] += FAINT // 2
                if decider.choose("goal", scores, placed.text, (placed.scored.key, at)) == "input":
                    meant.append(
                        (isinstance(thing, Lookup), -rank, scores["input"] - scores["example"], thing)
                    )
    return max(meant, key=lambda entry: (entry[1], entry[0], entry[2]))[3] if meant else None


def mentions_in(passage: Passage, decider: Decider) -> list[Mention]:
    found: list[Mention] = []
    heads = _list_heads(passage) if any("AREA" in placed.keys for placed in passage.sentences) else {}
    for placed, at, thing in _things(passage):
        if isinstance(thing, Named):
            use, (read, place) = "listed", heads.get((placed, at), (placed, at))
            if scores := read.scored.names.get(place):  # there are none inside the model's own notes
                use = decider.choose(
                    "area", among(scores, USES), read.text, (read.scored.key, place), "listed"
                )
            given = ID.search(passage.text[max(placed.offset(at) - 40, 0) : placed.offset(at)])
            name = _name_at(placed, at) or thing.facet or thing.area.name
            subtopic = Subtopic(name, thing.area, thing.facet, given[1] if given else "")
            found.append(Mention(subtopic, use, placed, at, (read, place)))
    return found


def _list_heads(passage: Passage) -> dict[tuple[Placed, int], tuple[Placed, int]]:
    """For each name, the first of the list that it is in: what leads up to that is said of them all."""
    heads: dict[tuple[Placed, int], tuple[Placed, int]] = {}
    for pattern, run in groupby(passage.sentences, _wording):
        places = [(p, at) for p in run if p.sentence.things for at, key in enumerate(p.keys) if key == "AREA"]
        for number, (placed, at) in enumerate(places):
            other, before = places[number - 1]
            is_joined = other is placed and before < at and _only_joins(placed.keys[before + 1 : at])
            heads[placed, at] = (
                heads[other, before] if number and (is_joined or pattern == ["AREA"]) else (placed, at)
            )
    return heads


def _only_joins(between: Sequence[str]) -> bool:
    """A list goes on past an entry of one word that the library does not know."""
    is_an_entry = len(between) > 2 and between[0] == "," and between[1].islower()
    return JOINING.issuperset(between[2:] if is_an_entry else between)


def implied_topic(mentions: Sequence[Mention], facts: Sequence[object], library: Library) -> Topic | None:
    """Facts give their topic away, and so do areas such as "tidal". "Fees" alone does not."""
    named = [library.topic_of[m.subtopic.area] for m in mentions if m.subtopic.area and m.use != "example"]
    topics = [topic for fact in facts if (topic := library.topic_of.get(fact))]  # type: ignore[call-overload]
    topics += [topic for topic in named if topic.areas_stand_alone]
    return Counter(topics).most_common(1)[0][0] if topics else None


def belongs(mention: Mention, topic: Topic | None) -> bool:
    return not topic or mention.subtopic.area in (*topic.areas, *GENERAL.areas)


def subtopics(mentions: Sequence[Mention], *uses: str) -> tuple[Subtopic, ...]:
    """Each once, under the name that stands most plainly as one."""
    found: dict[object, Subtopic] = {}
    chosen = [mention for mention in mentions if mention.use in uses]
    alone = {mention.subtopic.identity for mention in chosen if _is_an_entry(mention)}
    for mention in chosen:
        if _is_an_entry(mention) or mention.subtopic.identity not in alone:
            found.setdefault((mention.subtopic.identity, mention.subtopic.facet), mention.subtopic)
    return tuple(found.values())


def assignment(mentions: Sequence[Mention]) -> tuple[Subtopic, ...]:
    """Beside a name that is far more plainly assigned, the others are only context."""
    rows = {tuple(_wording(m.placed)) for m in mentions if m.use == "listed" and m.placed.keys[0][0] == "<"}
    assigned = (m for m in mentions if m.use == "assigned" and tuple(_wording(m.placed)) not in rows)
    leads = {mention: _lead_as_assigned(mention) for mention in assigned}
    if not leads:
        return ()
    best = max(leads, key=leads.__getitem__)
    least = min(leads[best] // 2, FAINT // 2)
    kept = (
        m for m in leads if leads[m] >= least or not m.head or _wording(m.placed) == _wording(best.placed)
    )
    return subtopics(list(kept), "assigned")


def _wording(placed: Placed) -> list[str]:
    return [key for key in placed.keys if key[-1].isalpha() and key != "NUMBER"]


def _lead_as_assigned(mention: Mention) -> int:
    placed, at = mention.head or (mention.placed, mention.at)
    scores = placed.scored.names.get(at)
    return scores["assigned"] - max(scores[use] for use in USES if use != "assigned") if scores else -FAINT


def likeliest_assignment(mentions: Sequence[Mention]) -> tuple[Subtopic, ...]:
    """A researcher is sent after something, so the area that comes nearest to being assigned is."""
    named = [
        mention for mention in mentions if mention.use == "listed" or _lead_as_assigned(mention) > -FAINT // 2
    ]
    best = max(named, key=_lead_as_assigned, default=None)
    alike = (
        m for m in mentions if best and (m.head == best.head or (m.placed, m.use) == (best.placed, best.use))
    )
    return subtopics(list(alike), *USES)


def spans_in(sentences: Sequence[Placed], label: str) -> list[tuple[int, Placed, int, int]]:
    """The runs of words that look most like the query, or like an unknown subtopic: best first."""
    spans: list[tuple[int, Placed, int, int]] = []
    for placed in sentences:
        total, first, best = 0, 0, None
        for at, scores in enumerate(placed.scored.subjects):
            if total <= 0:
                total, first = 0, at
                spans += [best] if best and best[0] > 0 else []
                best = None if best and best[0] > 0 else best
            total += scores[label] - max(score for other, score in scores.items() if other != label)
            if not best or total > best[0]:
                best = (total, placed, first, at)
        spans += [best] if best else []
    return sorted(spans, key=lambda span: -span[0])


def strangers_in(sentences: Sequence[Placed], use: str, topic: Topic | None = None) -> list[Mention]:
    spans = [span for span in spans_in(sentences, use) if span[0] > 0]
    return [
        Mention(Subtopic(name, _area_in(placed, first, last, topic)), use, placed, first)
        for _, placed, first, last in sorted(spans, key=lambda span: span[1].offset(span[2]))
        if (name := placed.sentence.typed(first, last).strip("\"'`*.,: "))
    ]


def _area_in(placed: Placed, first: int, last: int, topic: Topic | None) -> Area | None:
    """One of the topic's own, which was taken for a mere example."""
    things = (thing for token in placed.sentence.tokens[first : last + 1] for thing in token.things)
    areas = (thing.area for thing in things if isinstance(thing, Named))
    return next((area for area in areas if topic and area in topic.areas), None)


def query_in(sentences: Sequence[Placed], decider: Decider) -> tuple[str, str]:
    """The user's query, for one that the library does not know, and the effort that it needs."""
    if not (spans := spans_in(sentences, "input")):
        return "", "broad"
    _, placed, first, last = spans[0]
    first, last = _piece_round(placed, first, last)
    query, keys = placed.sentence.typed(first, last).strip("\"'`* "), placed.keys[first : last + 1]
    return query, decider.choose("effort", head("effort").scores(features.phrasing(keys)), query, keys)


def _piece_round(placed: Placed, first: int, last: int) -> tuple[int, int]:
    """A query that stands between quotes or tags, after a label or alone is all of what stands there."""
    edges = [at for at, key in enumerate(placed.keys) if key in (":", "=", '"') or key[0] == "<"]
    start = max((at + 1 for at in edges if at < first), default=0)
    end = min((at - 1 for at in edges if at > last), default=len(placed.keys) - 1)
    leads = [scores["input"] - scores["none"] for scores in placed.scored.subjects[start : end + 1]]
    return (start, end) if start > 0 or min(leads) > -FAINT // 2 else (first, last)


def _things(passage: Passage) -> Iterator[tuple[Placed, int, object]]:
    for placed in passage.sentences:
        if placed.sentence.things:
            yield from (
                (placed, at, thing)
                for at, token in enumerate(placed.sentence.tokens)
                for thing in token.things
            )


def _is_an_entry(mention: Mention) -> bool:
    return bool(_entry_at(mention.placed, mention.at))


def _name_at(placed: Placed, at: int) -> str:
    entry = _entry_at(placed, at)
    return placed.sentence.typed(*entry) if entry else ""


def _entry_at(placed: Placed, at: int) -> tuple[int, int] | None:
    """The words round a name, if they stand between marks as one entry of a list: "- PV and solar heat"."""
    tokens, cases = placed.sentence.tokens, placed.scored.setting.cases
    if at >= len(cases) or cases[at] == "p" or placed.keys[at] == "NOTE":
        return None
    first = cases.rfind("p", 0, at) + 1
    last = (cases + "p").find("p", at) - 1
    keys = placed.keys[first : last + 1]
    areas = {
        thing.area for token in tokens[first : last + 1] for thing in token.things if isinstance(thing, Named)
    }
    is_set_off = first > 0 and placed.keys[first - 1] in "\"'-*]##" and len(keys) <= LONGEST_NAME
    if len(keys) <= 2 - (first == 0 and at > 0) or (is_set_off and len(areas) == 1):
        return (
            (first, last)
            if all(key == "AREA" or key.islower() for key in keys) and keys[0] not in ("and", "or")
            else (at, at)
        )
    return (at, at) if first == at and placed.keys[at + 1] == "NUMBER" else None
