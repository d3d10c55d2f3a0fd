"""The shape of a topic file, and the defaults that turn one into a Topic. See docs/topics.md."""

import datetime
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from hubspoke.offline.library.topic import Area, Document, Fact, Lookup, Prominence, SourceKind, Topic
from hubspoke.offline.library.words import words
from hubspoke.offline.library.yaml_file import AnyCase, Entry, Place

MIN_FACT_WORDS = 8


def address(publisher: str, title: str) -> str:
    """An address under .example, a domain that is reserved and so can never be anyone's."""
    host, page = ("-".join(re.findall(r"[a-z0-9]+", text.lower())) for text in (publisher, title))
    return f"https://{host or 'library'}.example/{page or 'document'}"


def _has_words(text: str) -> str:
    if not words(text):
        raise ValueError("this needs at least one word")
    return text


def _name(text: str) -> str:
    if mark := re.search(r"[,;:()\[\]{}]", text):
        raise ValueError(f"remove the {mark[0]!r}, which would split this name where a plan lists it")
    return text


def _sentence(text: str) -> str:
    if len(words(text)) < MIN_FACT_WORDS:
        raise ValueError(
            f"{text!r} is too short to recognise in a prompt: use {MIN_FACT_WORDS} words or more"
        )
    return text


def _date(text: str) -> str:
    try:
        return datetime.date.fromisoformat(text).isoformat()
    except ValueError:
        raise ValueError(f"{text!r} is not a date in the form 2025-03-31") from None


def _url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s<>\"]+", text):
        raise ValueError(f"{text!r} is not an address that starts with https:// and has no spaces")
    return text


Text = Annotated[str, AfterValidator(_has_words)]
Name = Annotated[Text, AfterValidator(_name)]


class FactEntry(Entry):
    text: Annotated[str, AfterValidator(_sentence)]
    measure: str = ""
    value: str = ""

    @model_validator(mode="after")
    def _figure(self) -> "FactEntry":
        if bool(self.measure) != bool(self.value):
            raise ValueError("give both measure and value, or neither")
        if self.value not in self.text:
            raise ValueError(f"the value {self.value!r} is not in the fact's text")
        return self


def _bare_sentence(value: Any) -> Any:
    if isinstance(value, dict) and len(value) == 1 and "text" not in value:
        raise ValueError("give a sentence, with quotes round it if it holds a colon")
    return {"text": value} if isinstance(value, str) else value


Sentence = Annotated[FactEntry, BeforeValidator(_bare_sentence)]


class SourceEntry(Entry):
    title: Text
    date: Annotated[str, AfterValidator(_date)]
    kind: AnyCase[SourceKind] = "paper"
    publisher: Text = "Course library"
    url: Annotated[str, AfterValidator(_url)] = ""

    def document(self) -> Document:
        url = self.url or address(self.publisher, self.title)
        return Document(self.title, self.kind, self.publisher, self.date, url)


class DocumentEntry(SourceEntry):
    facts: list[Sentence] = Field(min_length=1)


class AreaEntry(Entry):
    name: Name
    prominence: AnyCase[Prominence] = "wider"
    aliases: list[Text] = Field(default_factory=list)
    scope: str = ""
    facets: list[Name] = Field(default_factory=list)
    gap: str = ""
    drift: str = ""
    documents: list[DocumentEntry] = Field(min_length=1)

    def area(self, prominence: Prominence) -> Area:
        name = self.name
        sources = [(entry.document(), entry.facts) for entry in self.documents]
        return Area(
            name=name,
            prominence=prominence,
            aliases=tuple(self.aliases),
            scope=self.scope or f"How things stand with {name} and what is changing",
            facets=tuple(self.facets or (f"{name} {side}" for side in ("basics", "in practice", "outlook"))),
            gap=self.gap or "dated firsthand case histories",
            drift=self.drift
            or f"{name} can mean many things, so here is a dictionary definition of the term.",
            facts=tuple(Fact(f.text, source, f.measure, f.value) for source, facts in sources for f in facts),
        )


class LookupEntry(Entry):
    question: Text
    phrases: list[Text] = Field(default_factory=list)
    answer: Sentence
    document: SourceEntry

    def lookup(self) -> Lookup:
        fact = Fact(self.answer.text, self.document.document(), self.answer.measure, self.answer.value)
        return Lookup(self.question, tuple(self.phrases or [self.question.rstrip("?")]), fact)


class TopicEntry(Entry):
    format: Literal["1"] = "1"
    name: Text
    aliases: list[Text] = Field(default_factory=list)
    areas_stand_alone: bool = False
    areas: list[AreaEntry] = Field(min_length=2, max_length=12)
    lookups: list[LookupEntry] = Field(default_factory=list)

    def sources(self) -> Iterator[tuple[Place, SourceEntry]]:
        for i, area in enumerate(self.areas):
            for j, document in enumerate(area.documents):
                yield ("areas", i, "documents", j), document
        for i, lookup in enumerate(self.lookups):
            yield ("lookups", i, "document"), lookup.document

    def facts(self) -> Iterator[tuple[Place, FactEntry]]:
        for at, source in self.sources():
            if isinstance(source, DocumentEntry):
                yield from (((*at, "facts", i), fact) for i, fact in enumerate(source.facts))
        for i, lookup in enumerate(self.lookups):
            yield ("lookups", i, "answer"), lookup.answer

    def topic(self) -> Topic:
        # A plan that asks for no breadth gets the obvious areas, so there must be some.
        obvious = [area for area in self.areas if area.prominence == "obvious"]
        obvious = obvious or [area for area in self.areas if "prominence" not in area.model_fields_set][:2]
        return Topic(
            name=self.name,
            aliases=tuple(self.aliases),
            areas=tuple(a.area("obvious" if a in obvious else a.prominence) for a in self.areas),
            lookups=tuple(entry.lookup() for entry in self.lookups),
            areas_stand_alone=self.areas_stand_alone,
        )
