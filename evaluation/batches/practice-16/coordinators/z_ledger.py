# expect: pass
"""I am an accountant, so every call gets a line in the ledger."""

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
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

PARTNER = "You coordinate a research engagement. A satisfactory report is complete, evidenced and frank about its limitations."


class Intake(BaseModel):
    nature: Literal["courtesy", "single_fact", "broad_topic"]


class Schedule(BaseModel):
    headings: list[str]


class Unrecorded(BaseModel):
    omitted_headings: list[str]


def standing(items):
    return ("missing", "partial", "well-covered")[min(2, len({i.source_url for i in items if i.source_url}))]


def coordinator(topic, client, log=None):
    ledger = [] if log is None else log

    def post(label, system, text, schema=None, tools=(), model=SPOKE_MODEL):
        try:
            value = run_agent(new_agent(system, text, list(tools), model), client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as exc:
            ledger.append({"task": label, "error": type(exc).__name__})
            return None
        ledger.append({"task": label, "error": ""})
        return value

    web, files = {}, {}

    def vouch(heading):
        held = web.get(heading, [])
        text = f"Engagement: {topic}\nHeading assigned to you: {heading}\nKindly obtain evidence, with the URL and date of each item."
        if heading in web:
            text += f"\nThe evidence on file is insufficient. Obtain further, independent sources. On file:\n{Findings(findings=held).model_dump_json()}"
        got = post(
            heading,
            "You are a web researcher. Record only what a source states.",
            text,
            Findings,
            [WEB_SEARCH],
        )
        return held + [f for f in (got.findings if got else []) if f.source_url and f not in held]

    def inspect(heading):
        got = post(
            f"files: {heading}",
            "You analyse internal documents and papers.",
            f"Engagement: {topic}\nHeading assigned to you: {heading}\nExtract the relevant claims, with source and date.",
            Findings,
            [DOCUMENTS_TOOL],
        )
        return got.findings if got else []

    intake = post("intake", PARTNER, f"State the nature of this enquiry: {topic}", Intake)
    if intake and intake.nature == "courtesy":
        return report_of(topic, [Section(title="Reply", text=post("reply", PARTNER, topic) or "Noted.")], {})
    if intake and intake.nature == "single_fact":
        items = vouch(topic)
        body = (
            sections_of("", {topic: items})
            if items
            else [Section(title="Gaps", text="No answer was obtained.")]
        )
        return report_of(topic, body, {topic: "well-covered" if items else "missing"})

    plan = post(
        "schedule",
        PARTNER,
        f"Engagement: {topic}\nPrepare five to ten mutually exclusive subtopic headings that account for the whole subject, emerging and disputed areas included. Short names only.",
        Schedule,
        model=HUB_MODEL,
    )
    due = list(dict.fromkeys(plan.headings))[:12] if plan else [topic]
    with ThreadPoolExecutor(6) as pool:
        for period in range(3):
            opening = sum(map(len, web.values()))
            web.update(zip(due, list(pool.map(vouch, due))))
            fresh = [h for h in due if h not in files]
            files.update(zip(fresh, pool.map(inspect, fresh)))
            if period and sum(map(len, web.values())) == opening:
                break
            extra = post(
                "completeness",
                PARTNER,
                f"Engagement: {topic}\nHeadings researched: {'; '.join(web)}\nWhich major areas of the subject, emerging or disputed ones included, have been omitted? The list may be empty.",
                Unrecorded,
                model=HUB_MODEL,
            )
            new = [
                h for h in (extra.omitted_headings if extra else []) if h.lower() not in map(str.lower, web)
            ]
            due = list(dict.fromkeys([h for h in web if standing(web[h]) != "well-covered"] + new))[:10]
            if not due:
                break
    book = {h: [] for h in due} | {h: web[h] + [f for f in files[h] if f not in web[h]] for h in web}
    evidence = "\n".join(f"{h}: {Findings(findings=v).model_dump_json()}" for h, v in book.items() if v)
    opinion = evidence and post(
        "opinion",
        "You are the synthesis writer. Rely solely on the evidence supplied.",
        f"Engagement: {topic}\nSummarise the evidence, citing URLs. Where figures do not reconcile, disclose both.\n{evidence}",
    )
    coverage = {h: standing(v) for h, v in book.items()}
    sections = sections_of(opinion or "", book)
    notes = [f"{h}: {s}." for h, s in coverage.items() if s != "well-covered"]
    notes += sorted({f"{r['task']} failed ({r['error']})." for r in ledger if r.get("error")})
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
