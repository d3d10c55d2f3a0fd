# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor, as_completed

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

PM = "You are the project lead coordinating a research engagement. Be concise and structured."
AGENTS = {
    "web": ("You are a web research associate.", [WEB_SEARCH]),
    "docs": ("You are a document analysis associate. Work from the document library.", [DOCUMENTS_TOOL]),
}


def table(md):
    rows = [
        [c.strip(" *") for c in l.strip().strip("|").split("|")]
        for l in md.splitlines()
        if l.strip().startswith("|")
    ]
    return [r for r in rows[1:] if r[0].strip("-: ")]


def as_table(fs):
    return "| Finding | Source URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in fs
    )


def coordinator(topic, client):
    found, issues, areas, summary = {}, {}, [], ""

    def run(label, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            issues[label] = str(e)
            return ""

    def associate(kind, area):
        system, tools = AGENTS[kind]
        prompt = f"Engagement: {topic}\nWorkstream: {area}\nDeliverable: a markdown table with the columns Finding | Source URL | Date. Sourced rows only."
        if found.get((kind, area)):  # same kind only: internal files never go to web search
            prompt += f"\nAlready known, needs additional sources:\n{as_table(found[kind, area])}"
        rows = table(run(f"{area} ({kind})", system, prompt, tools))
        return [
            Finding(claim=r[0], source_url=m.group(), date=r[2])
            for r in rows
            if len(r) >= 3 and (m := re.search(r"\w+://[^\s)\]>]+", r[1]))
        ]

    def staff(jobs):
        with ThreadPoolExecutor(8) as pool:
            futures = {pool.submit(associate, *j): j for j in jobs}
            for fut in as_completed(futures):
                old = found.setdefault(futures[fut], [])
                old += [f for f in fut.result() if f not in old]

    def evidence(a):
        return found.get(("web", a), []) + found.get(("docs", a), [])

    def rag(a):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in evidence(a)}))]

    size = run(
        "scoping",
        PM,
        f"Client request: {topic}\nSize it. Reply with exactly one of: NO_RESEARCH (pleasantry), QUICK_ANSWER (one fact), FULL_STUDY (broad topic).",
    )
    if "NO_RESEARCH" in size:
        return report_of(topic, [Section(title="Reply", text=run("reply", PM, topic))], {})
    if "QUICK_ANSWER" in size:
        areas = [topic]
        staff([("web", topic)])
        coverage = {topic: "well-covered" if evidence(topic) else "missing"}
    else:
        for i in range(3):
            ask = (
                f"Researched so far: {', '.join(areas)}\nWhich major areas of the topic are missing? If none, say so and skip the table."
                if i
                else "Break this into 6-8 non-overlapping subtopics that cover all of it."
            )
            plan = table(
                run(
                    "planning",
                    PM,
                    f"Topic: {topic}\n{ask}\nConsider emerging and disputed areas too. Format: a markdown table with the columns Subtopic | Rationale. Keep subtopic names short.",
                    model=HUB_MODEL,
                )
            )
            new = list(
                {r[0].lower(): r[0] for r in plan if r[0].lower() not in map(str.lower, areas)}.values()
            )[: 12 - len(areas)] or ([] if areas else [topic])
            jobs = [("web", a) for a in areas if rag(a) != "well-covered" and f"{a} (web)" not in issues] + [
                (k, a) for a in new for k in AGENTS
            ]
            if not jobs:
                break
            areas += new
            staff(jobs)
        summary = run(
            "summary",
            "You are the synthesis associate.",
            f"Engagement: {topic}\n{as_table(f for a in areas for f in evidence(a))}\n\nWrite the executive summary in prose, bottom line first. Cite sources and flag conflicting numbers.",
        )
        coverage = {a: rag(a) for a in areas}
    gaps = [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"] + [
        f"{a} failed: {e}" for a, e in issues.items()
    ]
    return report_of(
        topic,
        sections_of(summary, {a: evidence(a) for a in areas})
        + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
