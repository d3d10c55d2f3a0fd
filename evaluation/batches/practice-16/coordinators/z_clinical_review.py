# expect: pass
"""Run like a scoping review: protocol, searches, appraisal, narrative."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

PI = "You are the principal investigator coordinating a scoping review. Omitting a domain is the gravest error."


class Protocol(BaseModel):
    design: Literal["no_search_needed", "fact_check", "full_review"]
    domains: list[str]


class Extract(BaseModel):
    result: str
    citation_url: str
    publication_date: str


class Extraction(BaseModel):
    extracts: list[Extract]


class Appraisal(BaseModel):
    domains_not_searched: list[str]


class Narrative(BaseModel):
    abstract: str
    conflicting_evidence: list[str]


@dataclass
class Domain:
    name: str
    extracts: list = field(default_factory=list)
    searches: int = 0

    @property
    def refs(self):
        return list(dict.fromkeys(e.citation_url for e in self.extracts))

    def table(self):
        return "\n".join(f"{e.result} ({e.citation_url}, {e.publication_date})" for e in self.extracts)


def coordinator(topic, client):
    audit = []

    def order(step, schema, *args, **kw):
        try:
            result = run_agent(new_agent(*args, **kw), client, schema=schema)
            audit.append((step, "completed"))
            return result
        except (anthropic.APIError, BadReply, ValidationError) as event:
            audit.append((step, f"failed with {type(event).__name__}"))

    def search(d):
        text = f"Review question: {topic}\nDomain: {d.name}\nSearch and extract each result with its URL and publication date."
        if d.searches:
            text += f"\nSupplementary search: the yield was too low. Identify further sources. Previously extracted:\n{d.table() or 'nil'}"
        d.searches += 1
        got = order(
            d.name,
            Extraction,
            "You are an information specialist performing web searches.",
            text,
            [WEB_SEARCH],
        )
        new = [e for e in (got.extracts if got else []) if e.citation_url and e not in d.extracts]
        d.extracts += new
        return len(new)

    p = order(
        "protocol",
        Protocol,
        PI,
        f"Review question: {topic}\nChoose the design. For a full review, list 5-10 distinct, briefly named domains that cover the entire question, including emerging and contested ones. Otherwise leave domains empty.",
        model=HUB_MODEL,
    )
    design = p.design if p else "full_review"
    if design == "no_search_needed":
        return report_of(topic, [Section(title="Reply", text="Thank you. No search was needed.")], {})
    full = design == "full_review"
    domains = [Domain(n) for n in dict.fromkeys(p.domains[:12] if full and p and p.domains else [topic])]
    with ThreadPoolExecutor(5) as pool:
        list(pool.map(search, domains))
        for _ in range(2 if full else 0):
            names = [d.name for d in domains]
            a = order(
                "appraisal",
                Appraisal,
                PI,
                f"Review question: {topic}\nDomains searched: {'; '.join(names)}\nAppraise scope against the question itself. Which important domains, emerging and contested included, are missing?",
                model=HUB_MODEL,
            )
            domains += [
                Domain(n)
                for n in dict.fromkeys(a.domains_not_searched if a else [])
                if n.lower() not in map(str.lower, names)
            ][:8]
            if not sum(pool.map(search, [d for d in domains if len(d.refs) < 2])):
                break
    sections = [Section(title=d.name, text=d.table(), sources=d.refs) for d in domains if d.refs]
    if full and sections:
        n = order(
            "narrative",
            Narrative,
            "You write narrative syntheses from extracted data only.",
            f"Review question: {topic}\nSynthesise these findings.\n"
            + "\n\n".join(f"{s.title}\n{s.text}" for s in sections),
        )
        if n:
            sections.insert(0, Section(title="Summary", text=n.abstract))
            if n.conflicting_evidence:
                sections.append(Section(title="Conflicting evidence", text="\n".join(n.conflicting_evidence)))
    grade = {
        d.name: "missing" if not d.refs else "partial" if full and len(d.refs) == 1 else "well-covered"
        for d in domains
    }
    limits = [f"{k}: {v}" for k, v in [*grade.items(), *audit] if v not in ("well-covered", "completed")]
    if limits:
        sections.append(Section(title="Gaps", text="\n".join(limits)))
    return report_of(topic, sections, grade)
