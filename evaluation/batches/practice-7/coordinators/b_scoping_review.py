# expect: pass
"""A public-health researcher: a scoping review protocol with extraction forms as schemas, and a document reviewer."""

from concurrent.futures import ThreadPoolExecutor
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

PI = "You are the principal investigator coordinating a scoping review. Reviewers extract the evidence; you define and appraise the scope."
ARMS = {
    "web": (
        "You are a reviewer searching the open web. Extract only what a retrieved source explicitly reports.",
        WEB_SEARCH,
    ),
    "documents": (
        "You are a reviewer analysing the document collection. Chart what the documents report, without inference.",
        DOCUMENTS_TOOL,
    ),
}
AUTHOR = "You write the narrative synthesis of a review, strictly from the extraction table supplied."


class Screening(BaseModel):
    design: Literal["no_question", "factual_lookup", "full_review"]


class Protocol(BaseModel):
    domains: list[str]


class Appraisal(BaseModel):
    omitted_domains: list[str]


class Row(BaseModel):
    result: str
    source_url: str
    date: str


class Extraction(BaseModel):
    rows: list[Row]


class Narrative(BaseModel):
    abstract: str
    discrepancies: list[str]


def tabulate(rows):
    return "\n".join(f"* {r.result} ({r.source_url}; {r.date})" for r in rows)


def coordinator(topic, client, log=None):
    audit = log if log is not None else []
    deviations, table, domains = {}, {}, []

    def perform(stage, agent, form=None):
        try:
            value = run_agent(agent, client, schema=form)
        except (anthropic.APIError, BadReply, ValidationError) as problem:
            deviations[stage] = f"{type(problem).__name__}, {problem}"
            audit.append({"stage": stage, "completed": False})
            return None
        deviations.pop(stage, None)
        audit.append({"stage": stage, "completed": True})
        return value

    def consult(stage, text, form=None, model=HUB_MODEL):
        return perform(stage, new_agent(PI, f"Review question: {topic}\n\n{text}", model=model), form)

    def extract(cell):
        arm, domain = cell
        role, tool = ARMS[arm]
        brief = f"Review question: {topic}\nDomain: {domain}\n\nComplete one row per reported result in this domain."
        if cell in table:  # each arm is shown its own rows only
            brief += f"\n\nThe evidence remains insufficient; identify additional sources.\nPreviously extracted:\n{tabulate(table[cell]) or 'nothing'}"
        form = perform(f"{arm} search, {domain}", new_agent(role, brief, [tool]), Extraction)
        kept = table.setdefault(cell, [])
        kept += [r for r in (form.rows if form else []) if r.source_url and r not in kept]

    def pooled(domain):
        return table.get(("web", domain), []) + table.get(("documents", domain), [])

    def references(domain):
        return list(dict.fromkeys(r.source_url for r in pooled(domain)))

    def admit(names):
        cells = []
        for name in names[:9]:
            if name.strip().casefold() not in [d.casefold() for d in domains]:
                domains.append(name.strip())
                cells += [(arm, name.strip()) for arm in ARMS]
        return cells

    def run_cells(cells):
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(extract, cells))

    screening = consult(
        "screening",
        "Which design is proportionate? A greeting contains no question, a single fact calls for a lookup, and a broad subject warrants a full review.",
        Screening,
        SPOKE_MODEL,
    )
    design = screening.design if screening else "full_review"
    sections = []
    if design == "no_question":
        reply = perform("reply", new_agent(PI, topic))
        sections.append(Section(title="Reply", text=reply or ""))
    elif design == "factual_lookup":
        domains.append(topic)
        extract(("web", topic))
    else:
        protocol = consult(
            "protocol",
            "Enumerate a minimum of five concisely named domains which jointly exhaust the question. Err towards inclusion where a domain is emerging or its eligibility is disputed.",
            Protocol,
        )
        run_cells(admit(protocol.domains if protocol and protocol.domains else [topic]))
        for _ in range(2):
            count = sum(map(len, table.values()))
            sparse = [("web", d) for d in domains if len(references(d)) < 2]
            appraisal = consult(
                "appraisal",
                f"Domains searched to date: {'; '.join(domains)}.\nWhich domains, if any, would a peer reviewer say have been omitted? Consider emerging and disputed ones as well.",
                Appraisal,
            )
            run_cells(sparse + admit(appraisal.omitted_domains if appraisal else []))
            if sum(map(len, table.values())) == count:
                break
        charted = "\n\n".join(f"{d}\n{tabulate(pooled(d))}" for d in domains if pooled(d))
        if charted:
            brief = f"Review question: {topic}\n\nExtraction table:\n{charted}\n\nPrepare an abstract. Record discrepancies between sources; do not pool estimates."
            narrative = perform("synthesis", new_agent(AUTHOR, brief), Narrative)
            if narrative:
                sections.append(Section(title="Summary", text=narrative.abstract))
                if narrative.discrepancies:
                    sections.append(
                        Section(title="Conflicts between sources", text="\n".join(narrative.discrepancies))
                    )

    coverage, limits = {}, []
    for d in domains:
        n = len(references(d))
        adequate = n >= (1 if design == "factual_lookup" else 2) and f"web search, {d}" not in deviations
        coverage[d] = "well-covered" if adequate else "partial" if n else "missing"
        if n:
            sections.append(Section(title=d, text=tabulate(pooled(d)), sources=references(d)))
        if not adequate:
            limits.append(f"{d}: {coverage[d]} (sources: {n}).")
    limits += [f"Not completed: {stage} ({why})." for stage, why in deviations.items()]
    if limits:
        sections.append(Section(title="Gaps", text="\n".join(limits)))
    return report_of(topic, sections, coverage)
