# expect: pass
from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

SYS = "You are coordinator of the research team. You must obtain a report which is complete and with sources."


class TypeOfQuestion(BaseModel):
    type: Literal["greeting", "one_fact", "comparison", "large_subject"]


class Axes(BaseModel):
    research_axes: list[str]


class Verification(BaseModel):
    forgotten_axes: list[str]


class Synthese(BaseModel):
    resume: str
    contradictions: list[str]


def note(liste):
    nb = len(set(f.source_url for f in liste if f.source_url))
    return {0: "missing", 1: "partial"}.get(nb, "well-covered")


def coordinator(topic, client):
    problems = []

    def appel(agent, schema=None):
        try:
            return run_agent(agent, client, schema=schema)
        except (anthropic.APIError, BadReply, ValueError) as e:
            problems.append("Technical problem: " + str(e))

    def search(axe, old):
        txt = (
            "The general subject is: "
            + topic
            + "\nYou work only on the axis: "
            + axe
            + "\nGive the informations with for each one the URL and the date."
        )
        if old:
            txt += (
                "\nWe know already this, it misses a second source:\n"
                + Findings(findings=old).model_dump_json()
            )
        r = appel(new_agent("You are agent of web research. Do not invent.", txt, [WEB_SEARCH]), Findings)
        return old + [f for f in (r.findings if r else []) if f not in old]

    t = appel(new_agent(SYS, "Of which type is this question?\nQuestion: " + topic), TypeOfQuestion)
    t = t.type if t else "large_subject"
    if t == "greeting":
        return report_of(topic, [Section(title="Answer", text=appel(new_agent(SYS, topic)) or "Hello.")], {})
    resume = ""
    if t == "one_fact":
        data = {topic: search(topic, [])}
        coverage = {topic: "well-covered" if data[topic] else "missing"}
    else:
        r = appel(
            new_agent(
                SYS,
                "Subject: "
                + topic
                + "\nCut this subject in minimum 5 axes of research (short names), for cover all the subject, also the emerging or controversial domains.",
                model=HUB_MODEL,
            ),
            Axes,
        )
        data = {a: search(a, []) for a in dict.fromkeys(r.research_axes[:12] if r else [topic])}
        for i in range(2):
            v = appel(
                new_agent(
                    SYS,
                    "Subject: "
                    + topic
                    + "\nWe have treated: "
                    + ", ".join(data)
                    + "\nIs there some axes of the subject that we forgot (also emerging or controversial)?",
                    model=HUB_MODEL,
                ),
                Verification,
            )
            for a in v.forgotten_axes[:6] if v else []:
                if a.lower() not in [k.lower() for k in data]:
                    data[a] = []
            before = sum(len(x) for x in data.values())
            for a in data:
                if note(data[a]) != "well-covered":
                    data[a] = search(a, data[a])
            if sum(len(x) for x in data.values()) == before:
                break
        coverage = {a: note(x) for a, x in data.items()}
        tout = "\n".join(a + " : " + Findings(findings=x).model_dump_json() for a, x in data.items())
        s = appel(
            new_agent(
                "You are agent of synthesis.",
                "Subject: "
                + topic
                + "\nMake the synthesis of these results and signal the contradictions.\n"
                + tout,
            ),
            Synthese,
        )
        if s:
            resume = " ".join([s.resume] + s.contradictions)
    sections = sections_of(resume, data)
    lacks = [a + " is " + c + "." for a, c in coverage.items() if c != "well-covered"] + sorted(set(problems))
    if lacks:
        sections.append(Section(title="Gaps", text=" ".join(lacks)))
    return report_of(topic, sections, coverage)
