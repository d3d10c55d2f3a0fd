# expect: pass
"""Sans-IO: the logic is a generator that yields requests, and one driver performs them."""

import ast
import re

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

HUB = "You coordinate research subagents. Your replies are read by ast.literal_eval, so keep to the requested literal."


def literal(text):
    for m in re.finditer(r"\[", text):
        for end in reversed([e.end() for e in re.finditer(r"\]", text) if e.end() > m.start()]):
            try:
                value = ast.literal_eval(text[m.start() : end])
            except (ValueError, SyntaxError, TypeError):
                continue
            if isinstance(value, list) and all(isinstance(v, (str, tuple, list)) for v in value):
                return value
    return []


def search(topic, key, db):
    prompt = f"Overall question: {topic}\nYour slice: {key}\nSearch the web and return a Python list of (claim, url, date) tuples of strings, or [] if you find nothing."
    if key in db:
        prompt += f"\nWe need other sources in addition to these known findings: {db[key]!r}"
    rows = db.setdefault(key, [])
    reply = yield key, new_agent("You are a web research subagent.", prompt, [WEB_SEARCH])
    new = [
        tuple(map(str, r))
        for r in literal(reply)
        if not isinstance(r, str) and len(r) == 3 and str(r[1]).startswith("http")
    ]
    new = [r for r in new if r not in rows]
    rows += new
    return len(new)


def names(label, prompt, db):
    reply = yield label, new_agent(HUB, prompt + " Return a Python list of short strings.", model=HUB_MODEL)
    return list(
        {
            n.lower(): n for n in literal(reply) if isinstance(n, str) and n.lower() not in map(str.lower, db)
        }.values()
    )[:12]


def logic(topic, db):
    reply = yield (
        "select",
        new_agent(
            HUB,
            f"Query: {topic}\nWhich subagents does it need, out of 'search' and 'synthesis'? A greeting needs none, one fact needs only search, a broad topic needs both. Return a Python list.",
        ),
    )
    if "[]" in reply:
        return "Glad to help.", 1
    if literal(reply) == ["search"]:
        yield from search(topic, topic, db)
        return "", 1
    for key in (
        yield from names(
            "plan",
            f"Topic: {topic}\nEnumerate 5-10 distinct subtopics spanning all of it, including emerging and disputed areas.",
            db,
        )
    ) or [topic]:
        yield from search(topic, key, db)
    for _ in range(2):
        extra = yield from names(
            "review",
            f"Topic: {topic}\nResearched: {list(db)!r}\nWhich major areas of the topic are missing, including emerging and disputed ones? Possibly none.",
            db,
        )
        gain = 0
        for key in [k for k, v in db.items() if len({r[1] for r in v}) < 2] + extra:
            gain += yield from search(topic, key, db)
        if not gain:
            break
    if not any(db.values()):
        return "", 2
    return (
        yield (
            "synthesis",
            new_agent(
                "You are a synthesis subagent.",
                f"Topic: {topic}\nSummarise these findings in prose, citing URLs and noting conflicts.\n{db!r}",
            ),
        )
    ), 2


def coordinator(topic, client):
    db, log, reply = {}, [], None
    program = logic(topic, db)
    while True:
        try:
            label, agent = program.send(reply)
        except StopIteration as done:
            summary, need = done.value
            break
        try:
            reply, error = run_agent(agent, client), None
        except (anthropic.APIError, BadReply) as e:
            reply, error = "", type(e).__name__
        log.append((label, error))
    cov = {
        k: "well-covered" if len({r[1] for r in v}) >= need else "partial" if v else "missing"
        for k, v in db.items()
    }
    sections = sections_of(
        summary, {k: [Finding(claim=c, source_url=u, date=d) for c, u, d in v] for k, v in db.items()}
    )
    if gaps := [f"{k}: {s}" for k, s in cov.items() if s != "well-covered"] + [
        f"{k} failed: {e}" for k, e in log if e
    ]:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, cov)
