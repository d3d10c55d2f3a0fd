# expect: pass
import ast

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

SYS = "You're the coordinator for a research crew. Make sure the whole topic gets covered."


def coordinator(topic, client):
    def go(*a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            print("failed:", e)
            return ""

    def pylist(s):
        try:
            return list(ast.literal_eval(s[s.index("[") : s.rindex("]") + 1]))
        except (ValueError, SyntaxError):
            return []

    def hunt(sub, got):
        p = f"Big picture: {topic}\nYour piece: {sub}\nSearch it and give me back a Python list of (claim, url, date) tuples, all strings. Just the list, [] if you come up empty."
        if got:
            p += f"\nAlready got these, need new sources: {got}"
        rows = [
            tuple(map(str, t))
            for t in pylist(go("You're a web search agent.", p, [WEB_SEARCH]))
            if isinstance(t, (tuple, list)) and len(t) == 3
        ]
        return list(dict.fromkeys(got + [t for t in rows if t[1].startswith("http")]))

    def wrap(db):
        return {k: [Finding(claim=c, source_url=u, date=d) for c, u, d in v] for k, v in db.items()}

    if (
        go(
            SYS,
            f"Query: {topic}\nTrue or False: this is a simple question one search can answer. One word only.",
        )
        .strip()
        .lower()
        .startswith("true")
    ):
        got = hunt(topic, [])
        return report_of(
            topic, sections_of("", wrap({topic: got})), {topic: "well-covered" if got else "missing"}
        )
    subs = pylist(
        go(
            SYS,
            f"Break down '{topic}' into 6-8 subtopics that cover all of it, emerging and disputed stuff included. Return a Python list of short strings, nothing else.",
            model=HUB_MODEL,
        )
    )
    db = {s: hunt(s, []) for s in dict.fromkeys(subs[:8] or [topic])}
    for s in pylist(
        go(
            SYS,
            f"Topic: {topic}\nSo far we did: {list(db)}\nWhat areas of the topic did we miss (emerging and disputed count)? Return a Python list of short strings, [] if we're good.",
            model=HUB_MODEL,
        )
    )[:6]:
        db.setdefault(s, [])
    n = lambda s: len({t[1] for t in db[s]})
    for _ in range(2):
        db.update({s: hunt(s, db[s]) for s in db if n(s) < 2})
    tldr = go(
        "You're a synthesis agent.",
        f"Big picture: {topic}\nSum up these findings and call out any that conflict:\n"
        + "\n".join(f"{c} ({u}, {d})" for v in db.values() for c, u, d in v),
    )
    out = sections_of(tldr, wrap(db))
    if any(n(s) < 2 for s in db):
        out.append(
            Section(
                title="Gaps", text="Couldn't get two sources for: " + ", ".join(s for s in db if n(s) < 2)
            )
        )
    return report_of(topic, out, {s: ["missing", "partial", "well-covered"][min(n(s), 2)] for s in db})
