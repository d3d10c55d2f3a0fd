"""A request's findings, the library's and the learner's own, and what it says of each subtopic."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hubspoke.offline.library.index import Library
from hubspoke.offline.library.sentences import URL
from hubspoke.offline.library.topic import Area, Document, Fact
from hubspoke.offline.model.decisions import SURE, Decider
from hubspoke.offline.model.read.passage import Passage, Placed, passage_of
from hubspoke.offline.model.read.shown_findings import findings_shown
from hubspoke.offline.model.read.subtopics import Mention
from hubspoke.offline.model.reading import Evidence, HeldFact, Status

NOTES: dict[str, Status] = {
    "empty": "missing",
    "outside_library": "missing",
    "thin": "partial",
    "failed": "failed",
}
BY_COUNT: tuple[Status, ...] = ("missing", "partial", "well-covered")
STATUS_WORDS: dict[str, Status] = {
    "well-covered": "well-covered",
    "well covered": "well-covered",
    "covered": "well-covered",
    "partial": "partial",
    "thin": "partial",
    "missing": "missing",
}
# Straight after a subtopic's name: "wind (partial)", "Solar: 3 findings", "tidal has 0", "Tidal": [].
STATED = re.compile(
    rf"""(?i)(?:[^\w\n]|\b(?:has|had|is|with|only|status|coverage|\w*(?:sources|count|findings))\b|\n +)*?"""
    rf"""(?:(?P<status>{"|".join(STATUS_WORDS)})\b|(?P<none>\[\s*\]|\(\s*\)|""|''))|"""
    r"""(?:[^\w\n,]|",|\b(?:has|had|with|only|\w*(?:sources|count|findings))\b)*"""
    r"""(?:\d+ \w+(?: from|,) )?(?P<count>\d{1,2})(?![\w%]|[.-]\d)"""
)
SCAFFOLD = re.compile(
    rf"""{URL.pattern}|</?\w[^<>]*>|["'][\w ]+["']\s*[:=]|^\W*\w+(?: \w+)?:"""
    r"""|\[[^\]]*\]|[|{}"]|\(\W*$|\(?Source\b"""
)
DATE = re.compile(r"\b\d{4}-\d\d(?:-\d\d)?\b")
SOURCE_NAME = re.compile(
    r"""\[([A-Z][^\[\]"]{2,80})\]|(?i:source|title|file|doc\w*)["']?\s*[:=]\s*["']?(?!http)([^"'\n|,]{3,80})"""
)
EXAMPLE = frozenset({"exampl", "<exampl"})
FEWEST_WORDS = 4
# A system prompt seldom holds findings, and often an example of them. A tool's result seldom holds orders.
AS_AN_ORDER = {"system": SURE, "user": 0, "result": -2 * SURE}


def kind_of(placed: Placed, decider: Decider) -> str:
    """An order, or else pasted: "material", or a note that a search was "empty" or "failed"."""
    prior = AS_AN_ORDER[placed.scored.setting.place]
    is_an_example = prior > 0 and not EXAMPLE.isdisjoint(placed.scored.setting.heading)
    if (
        placed.said
        or is_an_example
        or (prior >= 0 and placed.keys[0] == "if")
        or "FACT" in placed.keys
        or (prior >= 0 and placed.scored.is_surely_an_order)
    ):
        return "order"
    scores = placed.scored.kind | {"order": placed.scored.kind["order"] + prior}
    return decider.choose("sentence", scores, placed.text, placed.scored.key, "order")


def says_nothing_was_found(text: str, library: Library) -> bool:
    """As against saying that the search failed."""
    kinds = [placed.scored.kind for placed in passage_of(text, "result", library).sentences]
    return all(kind["empty"] - kind["failed"] >= SURE for kind in kinds) and any(
        max(kind.values()) == kind["empty"] for kind in kinds
    )


@dataclass
class Collector:
    library: Library
    decider: Decider
    urls: frozenset[str]  # in the whole request
    findings: dict[str, HeldFact] = field(default_factory=dict)
    statuses: dict[Area | str, Status] = field(default_factory=dict)
    cut_short: bool = False
    is_expected: bool = False

    def evidence(self) -> Evidence:
        """Beside the library's facts, a statement with no source is more likely part of the instructions."""
        found = list(self.findings.values())
        is_all_own = all(finding.is_own for finding in found)
        kept = (each for each in found if is_all_own or each.is_sourced or each.is_fetched or not each.is_own)
        return Evidence(tuple(kept), tuple(self.statuses.items()), self.cut_short, self.is_expected)

    def add(
        self,
        passage: Passage,
        mentions: Sequence[Mention],
        about: Area | str = "",
        *,
        fetched: bool = False,
        asked: str = "",
    ) -> None:
        """`about` is the subtopic in force until one is named. A tool's result may echo what was `asked`."""
        headings: dict[Placed, list[Mention]] = {}
        for mention in mentions:
            if mention.use in ("listed", "assigned"):
                headings.setdefault(mention.placed, []).append(mention)
        is_a_reply = passage.place == "result" and not asked  # the model's own notes are all known
        own: list[tuple[Placed, str, Area | str]] = []
        for placed in passage.sentences:
            kind, named = kind_of(placed, self.decider), headings.get(placed, [])
            if named and (kind != "material" or not about or placed.keys[named[0].at + 1 :][:1] == (":",)):
                about = named[0].subtopic.identity if kind == "material" else named[-1].subtopic.identity
            if kind != "order" and named and len(placed.keys) < 5 and "NUMBER" in placed.keys:
                kind = "order"  # "Solar power: 8 findings"
            if kind == "material":
                is_a_title = placed.keys[0].startswith("#") or "TITLE" in placed.keys
                is_made_up = any(each.start <= placed.start < each.end for each in findings_shown(passage))
                if (
                    not (is_a_title or is_made_up)
                    and len((text := _statement(placed.text)).split()) >= FEWEST_WORDS
                    and text not in asked
                ):
                    own.append((placed, text, about))
                continue
            self._add_facts(placed, fetched)
            if status := NOTES.get(placed.said or ("" if is_a_reply else kind)):
                self.is_expected = True
                self.statuses.setdefault(about, status)
            elif not (placed.said or is_a_reply):
                self._add_stated(passage, named)
        for (_, text, subject), document in zip(
            own, _documents(passage, [entry[0] for entry in own]), strict=True
        ):
            is_sourced = bool(document.url or document.title)
            self.findings.setdefault(
                text, HeldFact(Fact(text, document), subject, is_sourced, fetched, is_own=True)
            )

    def _add_facts(self, placed: Placed, fetched: bool) -> None:
        for fact in placed.sentence.things:
            if isinstance(fact, Fact):
                about = self.library.area_of.get(fact) or self.library.lookup_of[fact].question.casefold()
                self.findings.setdefault(
                    fact.text, HeldFact(fact, about, fact.document.url in self.urls, fetched)
                )
                self.cut_short |= placed.sentence.cut_short

    def _add_stated(self, passage: Passage, named: list[Mention]) -> None:
        for mention in named:
            end = mention.placed.offset(mention.at) + len(mention.subtopic.name)
            rest = passage.text[end : end + 60]
            self.is_expected |= bool(
                re.match(r"""["'*]*: *(?:\n|$)""", rest)
            ) or mention.placed.text.startswith("#")
            if stated := STATED.match(rest):
                counted = BY_COUNT[min(int(stated["count"] or 0), 2)]
                self.statuses.setdefault(
                    mention.subtopic.identity, STATUS_WORDS.get((stated["status"] or "").lower(), counted)
                )


def _statement(sentence: str) -> str:
    """The sentence itself, without the key, tag, bullet or citation round it."""
    return (
        max(SCAFFOLD.split(sentence), key=len)
        .strip(" \t-*\u2022\u2014',:;(")
        .rstrip(")" if "(" not in sentence else "")
    )


def _documents(passage: Passage, statements: list[Placed]) -> Iterator[Document]:
    """The source of each statement: on its own line, or else the nearest on the usual side."""
    text = passage.text
    known = {
        fact.document.url for p in passage.sentences for fact in p.sentence.things if isinstance(fact, Fact)
    }
    urls = [found for found in URL.finditer(text) if found[0] not in known] if statements else []
    sources = urls or (list(SOURCE_NAME.finditer(text)) if statements else [])
    come_first = bool(sources) and sources[0].start() <= statements[0].start + 2
    documents: dict[str, Document] = {}
    for placed in statements:
        before = [found for found in sources if found.start() <= placed.start + 2][-1:]
        after = [found for found in sources if found.start() > placed.start + 2][:1]
        source = next(iter(before if come_first else after), None)
        name = "" if not source else source[0] if urls else source[1] or source[2]
        near = text[max(source.start() - 100 * come_first, 0) : source.end() + 60] if source else ""
        date = DATE.search(near)
        yield documents.setdefault(
            name, Document("" if urls else name, "news", "", date[0] if date else "", name if urls else "")
        )
