# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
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

HUB = "You are the coordinator of a research team. A good report covers the whole topic and is honest about gaps."


def ask(client, *args, **kwargs):
    try:
        return run_agent(new_agent(*args, **kwargs), client)
    except (anthropic.APIError, BadReply):
        return None


def bullets(text):
    return list(dict.fromkeys(x.strip(" *") for x in re.findall(r"^\s*- (.+)$", text or "", re.M)))


def search(topic, sub, known, client):
    brief = f"Research goal: {topic}\nYour subtopic: {sub}\nGive one finding per line, like this:\nclaim | source URL | date"
    if known:
        brief += "\nWe have only one source, please find others. Already known:\n" + "\n".join(
            f"{f.claim} ({f.source_url})" for f in known
        )
    reply = ask(
        client, "You are a web search subagent. Report only what your sources say.", brief, [WEB_SEARCH]
    )
    if reply is None:
        return None
    found = []
    for line in reply.splitlines():
        parts = [p.strip() for p in line.strip("-| ").split("|")]
        if len(parts) == 3 and parts[1].startswith("http"):
            found.append(Finding(claim=parts[0], source_url=parts[1], date=parts[2]))
    return found


def rate(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found}))]


def coordinator(topic, client):
    kind = (
        (
            ask(
                client,
                HUB,
                f"Is this query a greeting, a single fact, or a broad topic? Answer with one word: GREETING, FACT or BROAD.\nQuery: {topic}",
            )
            or ""
        )
        .strip("* \n")
        .upper()
    )
    if kind.startswith("GREETING"):
        return report_of(topic, [Section(title="Reply", text=ask(client, HUB, topic) or "Hello!")], {})
    if kind.startswith("FACT"):
        found = search(topic, topic, [], client) or []
        return report_of(
            topic, sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"}
        )
    plan = bullets(
        ask(
            client,
            HUB,
            f"Topic: {topic}\nDivide it into 6 to 8 distinct subtopics that cover all of it, including emerging and disputed areas. Short names only, one per line, each starting with '- '.",
            model=HUB_MODEL,
        )
    )
    findings, failed = {s: [] for s in plan[:8] or [topic]}, set()
    for turn in range(3):
        todo = [s for s in findings if rate(findings[s]) != "well-covered"]
        with ThreadPoolExecutor(6) as pool:
            results = list(pool.map(lambda s: search(topic, s, findings[s], client), todo))
        for s, new in zip(todo, results):
            (failed.add if new is None else failed.discard)(s)
            findings[s] += [f for f in new or [] if f not in findings[s]]
        if turn == 0:
            review = ask(
                client,
                HUB,
                f"Topic: {topic}\nResearched so far: {', '.join(findings)}\nWhich major areas of the topic are missing, including emerging and disputed ones? Short names, one per line, starting with '- '. If nothing is missing write NONE.",
                model=HUB_MODEL,
            )
            for s in bullets(review)[:6]:
                if s.upper() != "NONE":
                    findings.setdefault(s, [])
    evidence = "\n".join(f"{s}: {f.claim} ({f.source_url}, {f.date})" for s in findings for f in findings[s])
    summary = ask(
        client,
        "You are a synthesis subagent. Use only the findings you are given.",
        f"Research goal: {topic}\nSummarise these findings and point out conflicts between sources.\n<findings>\n{evidence}\n</findings>",
    )
    coverage = {s: rate(f) for s, f in findings.items()}
    sections = sections_of(summary or "", findings)
    gaps = [
        f"{s}: {'the search failed' if s in failed else 'too few sources'}."
        for s in coverage
        if coverage[s] != "well-covered"
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
