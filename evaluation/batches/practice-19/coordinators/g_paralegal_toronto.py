# expect: pass
"""Noor, 31, paralegal. Web plus document review; the files never reach web search."""

from collections import defaultdict
from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)


class Intake(BaseModel):
    matter_type: Literal["discrete factual question", "open-ended research"]


class Issues(BaseModel):
    issues: list[str]


class Deficiencies(BaseModel):
    issues_not_addressed: list[str]


class Authority(BaseModel):
    proposition: str
    citation_url: str
    dated: str


class Book(BaseModel):
    authorities: list[Authority]


class Memo(BaseModel):
    overview: str
    conflicts: list[str]


STAFF = {
    "web": ("You are a clerk who researches public web sources.", [WEB_SEARCH]),
    "files": ("You are a clerk who reviews the documents on file.", [DOCUMENTS_TOOL]),
}
COUNSEL = "You are supervising counsel, coordinating research clerks. Every issue shall be canvassed and every proposition cited."


class Matter:
    def __init__(self, topic, client):
        self.topic, self.client, self.book, self.failed = topic, client, defaultdict(list), set()

    def ask(self, agent, schema):
        try:
            return run_agent(agent, self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError):
            return None

    def counsel(self, text, schema):
        return self.ask(new_agent(COUNSEL, f"RE: {self.topic}\n\n{text}", model=HUB_MODEL), schema)

    def cite(self, issue, clerks=STAFF):
        return "\n".join(
            f"{a.proposition} See {a.citation_url} ({a.dated})." for c in clerks for a in self.book[issue, c]
        )

    def urls(self, issue):
        return sorted({a.citation_url for c in STAFF for a in self.book[issue, c]})

    def instruct(self, clerk, issue, supplementary=False):
        text = f"RE: {self.topic}\nIssue assigned: {issue}\nProvide each proposition with its citation URL and date."
        if supplementary:
            text += f"\nThe following is already on record:\n{self.cite(issue, [clerk]) or 'Nil.'}\nCorroboration from additional sources is outstanding."
        got = self.ask(new_agent(STAFF[clerk][0], text, STAFF[clerk][1]), Book)
        if got is None:
            self.failed.add(issue)
        else:
            self.book[issue, clerk] += [
                a for a in got.authorities if a.citation_url and a not in self.book[issue, clerk]
            ]

    def section(self, issue):
        return Section(
            title=issue,
            text=self.cite(issue)
            or ("The search failed." if issue in self.failed else "No sources located."),
            sources=self.urls(issue),
        )


def coordinator(topic, client):
    m = Matter(topic, client)
    intake = m.counsel("Classify the matter.", Intake)
    if intake and intake.matter_type.startswith("discrete"):
        m.instruct("web", topic)
        return report_of(topic, [m.section(topic)], {topic: "well-covered" if m.urls(topic) else "missing"})
    plan = m.counsel(
        "Enumerate no fewer than five distinct subtopics which together exhaust the subject, including without limitation novel and contested ones. Short headings.",
        Issues,
    )
    issues = []

    def open_issues(names):
        for n in names:
            if n.lower() not in [i.lower() for i in issues]:
                issues.append(n)
                for clerk in STAFF:
                    m.instruct(clerk, n)

    open_issues(plan.issues if plan else [topic])
    review = m.counsel(
        f"Addressed to date: {'; '.join(issues)}. Identify any area of the subject, novel or contested included, not addressed.",
        Deficiencies,
    )
    open_issues(review.issues_not_addressed if review else [])
    for i in issues:
        if len(m.urls(i)) < 2:
            m.instruct("web", i, True)
    memo = m.ask(
        new_agent(
            "You draft memoranda solely from the record supplied.",
            f"RE: {topic}\nDraft an overview and note conflicting sources.\n"
            + "\n".join(map(m.cite, issues)),
        ),
        Memo,
    )
    head = [Section(title="Overview", text="\n".join([memo.overview, *memo.conflicts]))] if memo else []
    return report_of(
        topic,
        head + [m.section(i) for i in issues],
        {i: ("missing", "partial", "well-covered")[min(len(m.urls(i)), 2)] for i in issues},
    )
