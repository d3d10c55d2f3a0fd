# expect: pass
from collections import Counter, deque

import anthropic
from pydantic import BaseModel, Field

from hubspoke.lab import (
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

CONTROL = "Role: research coordinator. Objective: full topic coverage at the lowest cost. Never hide a gap."


class Sizing(BaseModel):
    searchers_needed: int = Field(description="1 for a single fact, 5 or more for a broad topic")


class Row(BaseModel):
    area: str
    researched: bool


class Checklist(BaseModel):
    areas: list[Row]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    retries, searches = Budget(3), Budget(22)

    def rpc(job, system, prompt, schema=None, tools=(), model=SPOKE_MODEL):
        while True:
            try:
                out = run_agent(new_agent(system, prompt, list(tools), model), client, schema=schema)
                log.append({"job": job, "status": "ok"})
                return out
            except (anthropic.APIError, BadReply, ValueError) as e:
                log.append({"job": job, "status": type(e).__name__})
                if not (isinstance(e, anthropic.APIConnectionError) and retries.take()):
                    return None

    found, tries, queue = {}, Counter(), deque()
    depth = lambda name: len({f.source_url for f in found[name] if f.source_url})

    def enqueue(names):
        for name in names:
            if name.lower() not in {n.lower() for n in found}:
                found[name] = []
                queue.append(name)

    def drain(slo, max_tries):
        while queue and searches.take():
            name = queue.popleft()
            tries[name] += 1
            prompt = f"GOAL: {topic}\nTASK: research {name}\nOUTPUT: findings with source URL and date"
            if found[name]:
                prompt += f"\nKNOWN: {Findings(findings=found[name]).model_dump_json()}\nGAP: only one source, need another"
            out = rpc(name, "Role: web search worker. Sourced facts only.", prompt, Findings, [WEB_SEARCH])
            if out:
                found[name] += [f for f in out.findings if f not in found[name]]
            if depth(name) < slo and tries[name] < max_tries:
                queue.append(name)

    size = rpc("sizing", CONTROL, f"How many search subagents does this query need?\nQUERY: {topic}", Sizing)
    slo, summary = (1 if size and size.searchers_needed <= 1 else 2), ""
    if slo == 1:
        enqueue([topic])
        drain(1, 1)
    else:
        plan = rpc(
            "plan",
            CONTROL,
            f"TOPIC: {topic}\nShard into 5-10 non-overlapping subtopics. Cover everything, including emerging and disputed areas.",
            Plan,
            model=HUB_MODEL,
        )
        enqueue(plan.subtopics[:12] if plan else [topic])
        drain(2, 2)
        audit = rpc(
            "audit",
            CONTROL,
            f"TOPIC: {topic}\nRESEARCHED: {', '.join(found)}\nList every major area of the topic, including emerging and disputed, and mark whether we researched it.",
            Checklist,
            model=HUB_MODEL,
        )
        enqueue([r.area for r in audit.areas if not r.researched] if audit else [])
        drain(2, 2)
        dump = "\n".join(f"{n}: {f.claim} ({f.source_url}, {f.date})" for n in found for f in found[n])
        if dump:
            summary = (
                rpc(
                    "synthesis",
                    "Role: synthesis worker.",
                    f"GOAL: {topic}\nTASK: summarise, flag conflicting numbers\nFINDINGS:\n{dump}",
                )
                or ""
            )
    coverage = {n: "well-covered" if depth(n) >= slo else "partial" if depth(n) else "missing" for n in found}
    alerts = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"]
    alerts += sorted({f"{r['job']} failed: {r['status']}" for r in log if r["status"] != "ok"})
    return report_of(
        topic,
        sections_of(summary, found) + ([Section(title="Gaps", text="\n".join(alerts))] if alerts else []),
        coverage,
    )
