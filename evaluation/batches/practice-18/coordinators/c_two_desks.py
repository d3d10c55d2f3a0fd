# expect: pass
"""Web desk + archive desk. The archive's findings never go back out to the web desk."""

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
    Budget,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CHIEF = (
    "You coordinate a team of research subagents. A good report spans the entire topic, "
    "backs each claim with a source and is open about what it could not establish."
)


class Triage(BaseModel):
    request_type: Literal["greeting", "single_fact", "broad_topic"]


class Overlooked(BaseModel):
    overlooked_areas: list[str]


class WriteUp(BaseModel):
    summary: str
    conflicts: list[str]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    retries, errors, web, archive = Budget(4), {}, {}, {}

    def delegate(label, system, brief, schema=None, tools=(), model=SPOKE_MODEL):
        while True:
            try:
                result = run_agent(new_agent(system, brief, list(tools), model), client, schema=schema)
            except (anthropic.APIError, BadReply, ValidationError) as e:
                errors[label] = type(e).__name__
                log.append({"task": label, "outcome": errors[label]})
                status = getattr(e, "status_code", 500)
                transient = (status >= 500 or status in (408, 409, 429)) and getattr(
                    e, "kind", ""
                ) != "permanent"
                if not (transient and retries.take()):
                    return None
            else:
                errors.pop(label, None)
                log.append({"task": label, "outcome": "ok"})
                return result

    def everything(name):
        return web.get(name, []) + archive.get(name, [])

    def status(name):
        urls = {f.source_url for f in everything(name) if f.source_url}
        return ["missing", "partial", "well-covered"][min(2, len(urls))]

    def work(name, with_archive=True):
        brief = f"The team is investigating: {topic}\nYour part: {name}\nGive each claim with its source URL and date."
        first = name not in web
        old = web.setdefault(name, [])
        extra = "" if first else "\nThe last search left this part short of sources. Look for different ones."
        if old:
            extra += "\nAlready on file:\n" + Findings(findings=old).model_dump_json()
        got = delegate(
            f"web: {name}",
            "You are a web search subagent. Never go beyond your sources.",
            brief + extra,
            Findings,
            [WEB_SEARCH],
        )
        old.extend(f for f in (got.findings if got else []) if f.source_url and f not in old)
        if first and with_archive:
            got = delegate(
                f"archive: {name}",
                "You are a document analysis subagent. Read the files with your tool.",
                brief,
                Findings,
                [DOCUMENTS_TOOL],
            )
            archive[name] = [f for f in (got.findings if got else []) if f.source_url and f not in old]

    triage = delegate("triage", CHIEF, f"Classify this request.\nRequest: {topic}", Triage)
    kind = triage.request_type if triage else "broad_topic"
    if kind == "greeting":
        return report_of(
            topic, [Section(title="Reply", text=delegate("reply", CHIEF, topic) or "Hello.")], {}
        )
    if kind == "single_fact":
        work(topic, with_archive=False)
        sections = sections_of("", web)
        coverage = {topic: "well-covered" if web[topic] else "missing"}
    else:
        plan = delegate(
            "plan",
            CHIEF,
            f"Topic: {topic}\nBreak it into 6 to 9 distinct, briefly named subtopics that "
            "cover all of it, emerging and disputed areas included.",
            Plan,
            model=HUB_MODEL,
        )
        todo = list(dict.fromkeys(plan.subtopics if plan and plan.subtopics else [topic]))[:12]
        for round_no in range(3):
            before = sum(len(everything(n)) for n in web)
            web_names = list(web) + [n for n in todo if n not in web]
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(work, todo))
            web = {n: web[n] for n in web_names}
            review = delegate(
                "review",
                CHIEF,
                f"Topic: {topic}\nResearched so far: {'; '.join(web)}\nWhich major areas "
                "of the topic has nobody been given? Count emerging and disputed ones too.",
                Overlooked,
                model=HUB_MODEL,
            )
            seen = {n.lower() for n in web}
            new = [
                n for n in dict.fromkeys(review.overlooked_areas if review else []) if n.lower() not in seen
            ]
            todo = [n for n in web if status(n) != "well-covered" and f"web: {n}" not in errors] + new[
                : 12 - len(web)
            ]
            if not todo or (round_no and before == sum(len(everything(n)) for n in web)):
                break
        coverage = {n: status(n) for n in [*web, *new]}
        merged = {n: everything(n) for n in web}
        evidence = "\n".join(f"{n}: {Findings(findings=f).model_dump_json()}" for n, f in merged.items() if f)
        text = evidence and delegate(
            "synthesis",
            "You are a synthesis subagent. Use only the findings supplied.",
            f"Goal: {topic}\nSummarise these findings and list where sources conflict.\n{evidence}",
            WriteUp,
        )
        sections = sections_of(text.summary if text else "", merged)
        if text and text.conflicts:
            sections.append(Section(title="Conflicts between sources", text="\n".join(text.conflicts)))
    notes = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"]
    notes += [f"The task '{k}' failed ({v})." for k, v in errors.items()]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
