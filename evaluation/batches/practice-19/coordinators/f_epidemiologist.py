# expect: pass
"""An epidemiologist runs it as a scoping review, with a flat extraction table. Schemas."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, Field, ValidationError

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

PI = "You are the principal investigator coordinating a scoping review. Reviewers do the searching; you guard against selection bias."


class Protocol(BaseModel):
    needs_full_review: bool = Field(description="False when the question asks for one fact")
    domains: list[str] = Field(description="Short domain names; empty when no review is needed")


class Audit(BaseModel):
    omitted_domains: list[str]


class Row(BaseModel):
    result: str
    citation_url: str
    year: str


class Extraction(BaseModel):
    rows: list[Row]


def coordinator(topic, client):
    table, limitations = [], []

    def run(stage, schema, *args, **kw):
        try:
            return run_agent(new_agent(*args, **kw), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as err:
            limitations.append(f"{stage} failed: {type(err).__name__}.")

    rows = lambda d: [r for name, r in table if name == d]
    refs = lambda d: sorted({r.citation_url for r in rows(d)})
    show = lambda d: "\n".join(f"- {r.result} ({r.citation_url}, {r.year})" for r in rows(d))

    def extract(d):
        form = (
            f"Review question: {topic}\nDomain allocated to you: {d}\nSearch and extract one row per result."
        )
        if rows(d):
            form += (
                f"\nPreviously included (a single source, so please seek corroboration elsewhere):\n{show(d)}"
            )
        e = run(
            d,
            Extraction,
            "You are a reviewer who searches the literature and extracts data faithfully.",
            form,
            [WEB_SEARCH],
        )
        return [(d, r) for r in (e.rows if e else []) if r.citation_url and r not in rows(d)]

    def wave(ds):
        with ThreadPoolExecutor(5) as pool:
            batches = list(pool.map(extract, ds))
        table.extend(x for b in batches for x in b)

    p = run(
        "Protocol",
        Protocol,
        PI,
        f"Review question: {topic}\nDecide whether a full review is warranted. If so, stratify it into at least six mutually exclusive, collectively exhaustive domains, including novel and controversial ones.",
        model=HUB_MODEL,
    )
    if p and not p.needs_full_review:
        wave([topic])
        return report_of(
            topic,
            [
                Section(
                    title="Answer",
                    text=show(topic) or " ".join(["No evidence.", *limitations]),
                    sources=refs(topic),
                )
            ],
            {topic: "well-covered" if refs(topic) else "missing"},
        )
    domains = list(dict.fromkeys(p.domains if p and p.domains else [topic]))
    wave(domains)
    a = run(
        "Audit",
        Audit,
        PI,
        f"Review question: {topic}\nDomains searched: {', '.join(domains)}\nJudged against the question rather than the protocol, which domains were omitted? Include novel and controversial ones.",
        model=HUB_MODEL,
    )
    extra = [d for d in dict.fromkeys(a.omitted_domains if a else []) if d not in domains][:8]
    wave(extra)
    domains += extra
    wave([d for d in domains if len(refs(d)) < 2])
    grade = {d: {0: "missing", 1: "partial"}.get(len(refs(d)), "well-covered") for d in domains}
    text = run(
        "Synthesis",
        None,
        "You write narrative syntheses from extraction tables only.",
        f"Review question: {topic}\nSynthesise this evidence, reporting discordant estimates side by side.\n"
        + "\n".join(f"{d}\n{show(d)}" for d in domains if rows(d)),
    )
    out = [Section(title="Summary", text=text or "Not available.")] + [
        Section(title=d, text=show(d), sources=refs(d)) for d in domains if rows(d)
    ]
    limitations += [f"Evidence on {d} is {g}." for d, g in grade.items() if g != "well-covered"]
    return report_of(
        topic, out + ([Section(title="Gaps", text=" ".join(limitations))] if limitations else []), grade
    )
