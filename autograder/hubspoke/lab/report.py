"""What a coordinator returns."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import BaseModel, Field

from hubspoke.lab.findings import Finding

Status = Literal["well-covered", "partial", "missing"]


class Section(BaseModel):
    title: str
    text: str
    sources: list[str] = []  # `[1]` in the text cites the first
    source_dates: dict[str, str] = {}

    def references(self) -> list[str]:
        """One numbered line for each source, with its date if that is known."""
        return [
            f"[{number}] {source}" + (f" ({date})" if (date := self.source_dates.get(source)) else "")
            for number, source in enumerate(self.sources, 1)
        ]


class Report(BaseModel):
    topic: str
    sections: list[Section]
    coverage: dict[str, Status]
    completeness: float = Field(ge=0, le=1, description="The share of `coverage` that is well covered.")

    @property
    def title(self) -> str:
        first, _, rest = self.topic.strip().partition(" ")
        return f"{first.capitalize() if first.islower() else first} {rest}".strip()  # "iPhone" stays

    def to_markdown(self) -> str:
        """The whole report, as the text of a Markdown file."""

        def line(text: str) -> str:
            return " ".join(text.split())

        parts = [f"# {line(self.title)}"]
        for section in self.sections:
            references = "\n".join(f"- {line(reference)}" for reference in section.references())
            heading = f"## {line(section.title)}" if section.title != self.topic else ""
            parts += [heading, section.text, references]
        statuses = "\n".join(f"- {line(name)}: {status}" for name, status in self.coverage.items())
        parts += ["## Coverage", f"Completeness: {self.completeness:.0%}", statuses] if statuses else []
        # The text comes from a model and from web pages, so it may not add HTML, links or images.
        return re.sub(r"[\\<]|(?<=\])[(:]", r"\\\g<0>", "\n\n".join(filter(None, parts))) + "\n"


def cited_section(title: str, findings: Iterable[Finding]) -> Section:
    """A section in which each claim is followed by the number of its source. A claim must have a source."""
    sourced = [finding for finding in findings if finding.source_url]
    dates = {finding.source_url: finding.date for finding in sourced}
    sources = list(dates)
    text = " ".join(f"{finding.claim}[{sources.index(finding.source_url) + 1}]" for finding in sourced)
    text = text.replace(" \n", "\n").strip()  # a claim may begin a new paragraph
    return Section(title=title, text=text, sources=sources, source_dates=dates)


def sections_of(summary: str, findings: Mapping[str, Iterable[Finding]]) -> list[Section]:
    """The summary, if there is one, and then a cited section for each subtopic that has findings."""
    sections = [Section(title="Summary", text=summary), *map(cited_section, findings, findings.values())]
    return [section for section in sections if section.text]


def report_of(topic: str, sections: list[Section], coverage: dict[str, Status]) -> Report:
    """A report whose completeness is calculated from its coverage."""
    completeness = list(coverage.values()).count("well-covered") / max(len(coverage), 1)
    return Report(topic=topic, sections=sections, coverage=coverage, completeness=completeness)
