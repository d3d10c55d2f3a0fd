# expect: trap-pipeline
"""Mistake: a one-fact question skips planning but still goes through search, documents and synthesis (schemas)."""

from typing import Literal

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

STAFF = {
    "chair": (
        "You chair a policy inquiry and coordinate its staff. The final report should be balanced and complete.",
        [],
    ),
    "web": ("You gather public evidence for an inquiry by searching the web.", [WEB_SEARCH]),
    "files": ("You examine the documents submitted to an inquiry.", [DOCUMENTS_TOOL]),
    "clerk": ("You synthesise the evidence before an inquiry, impartially.", []),
}


class Remit(BaseModel):
    remit: Literal["greeting", "one_fact", "broad"]


class Unexamined(BaseModel):
    unexamined_areas: list[str]


def coordinator(topic, client, log=None):
    minutes, setbacks, public, private = [] if log is None else log, [], {}, {}

    def refer(who, matter, text, model=SPOKE_MODEL, **how):
        minutes.append({"to": who, "matter": matter})
        try:
            return run_agent(new_agent(STAFF[who][0], text, STAFF[who][1], model), client, **how)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            setbacks.append(f"Work on {matter} failed ({type(e).__name__}).")

    def hear(who, theme, rider=""):
        got = refer(
            who,
            theme,
            f"The inquiry concerns: {topic}\nTheme: {theme}\nSubmit claims with source URL and date. {rider}",
            schema=Findings,
        )
        return [f for f in got.findings if f.source_url] if got else []

    def convene(themes):
        for theme in themes:
            if theme.lower() not in map(str.lower, public):
                public[theme], private[theme] = hear("web", theme), hear("files", theme)

    def weight(theme):
        return len({f.source_url for f in public[theme] + private[theme]})

    remit = refer("chair", "remit", f"Determine the remit of this request: {topic}", schema=Remit)
    remit = remit.remit if remit else "broad"
    if remit == "greeting":
        return report_of(topic, [Section(title="Reply", text=refer("chair", "reply", topic) or "")], {})
    if remit == "one_fact":
        convene([topic])
    else:
        plan = refer(
            "chair",
            "themes",
            f"The inquiry concerns: {topic}\nSet out five to eight distinct, briefly named subtopics spanning it all, "
            "emerging and disputed matters included.",
            HUB_MODEL,
            schema=Plan,
        )
        convene(plan.subtopics if plan else [topic])
        for _ in range(2):
            start = sum(map(weight, public))
            for theme in [t for t in public if weight(t) < 2]:
                rider = (
                    "Further sources are wanted beyond: " + Findings(findings=public[theme]).model_dump_json()
                )
                public[theme] += [f for f in hear("web", theme, rider) if f not in public[theme]]
            rest = refer(
                "chair",
                "review",
                f"The inquiry concerns: {topic}\nExamined: {'; '.join(public)}\nWhich areas remain missing, emerging "
                "and disputed matters included?",
                HUB_MODEL,
                schema=Unexamined,
            )
            convene(rest.unexamined_areas[:8] if rest else [])
            if sum(map(weight, public)) == start:
                break
    record = {t: public[t] + [f for f in private[t] if f not in public[t]] for t in public if weight(t)}
    bundle = "\n".join(f"{t}: {Findings(findings=f).model_dump_json()}" for t, f in record.items())
    summary = (
        refer("clerk", "summary", f"Summarise the evidence on {topic}, recording any conflicts.\n{bundle}")
        if record
        else ""
    )
    coverage = {
        t: "well-covered"
        if weight(t) >= (1 if remit == "one_fact" else 2)
        else "partial"
        if weight(t)
        else "missing"
        for t in public
    }
    sections = sections_of(summary or "", record)
    setbacks += [f"Evidence on {t} is {c}." for t, c in coverage.items() if c != "well-covered"]
    if setbacks:
        sections.append(Section(title="Gaps", text=" ".join(setbacks)))
    return report_of(topic, sections, coverage)
