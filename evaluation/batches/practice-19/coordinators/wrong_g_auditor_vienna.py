# expect: trap-pipeline
"""Mistake: there is no selection step. A one-fact question gets the plan, the searches and the synthesis too."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Fields(BaseModel):
    audit_fields: list[str]


class Omitted(BaseModel):
    omitted_fields: list[str]


PARTNER = "You are the lead auditor and coordinate the research. Completeness is the first duty."


def coordinator(topic, client):
    papers = {}
    vouchers = lambda a: len({f.source_url for f in papers.get(a, [])})

    def examine(a):
        order = f"Mandate: {topic}\nField to examine: {a}\nEach finding requires URL and date."
        if a in papers:
            order += f"\nAlready on file: {Findings(findings=papers[a]).model_dump_json()}\nFurther sources are missing."
        file = papers.setdefault(a, [])
        try:
            file += [
                f
                for f in run_agent(
                    new_agent("You obtain evidence by web search.", order, [WEB_SEARCH]),
                    client,
                    schema=Findings,
                ).findings
                if f not in file
            ]
        except (anthropic.APIError, BadReply, ValidationError):
            pass

    for a in dict.fromkeys(
        run_agent(
            new_agent(
                PARTNER,
                f"Divide completely into at least five subtopics, including emerging and disputed: {topic}",
                model=HUB_MODEL,
            ),
            client,
            schema=Fields,
        ).audit_fields
        or [topic]
    ):
        examine(a)
    for _ in range(2):
        more = run_agent(
            new_agent(
                PARTNER,
                f"Topic: {topic}\nExamined: {', '.join(papers)}\nWhich areas of the topic were omitted, including emerging and disputed?",
                model=HUB_MODEL,
            ),
            client,
            schema=Omitted,
        ).omitted_fields
        open_items = [a for a in dict.fromkeys([*papers, *more]) if vouchers(a) < 2]
        if not open_items:
            break
        for a in open_items:
            examine(a)
    opinion = run_agent(
        new_agent(
            "You summarise the working papers.",
            f"Mandate: {topic}\n" + Findings(findings=sum(papers.values(), [])).model_dump_json(),
        ),
        client,
    )
    return report_of(
        topic,
        sections_of(opinion, papers),
        {a: ("missing", "partial", "well-covered")[min(2, vouchers(a))] for a in papers},
    )
