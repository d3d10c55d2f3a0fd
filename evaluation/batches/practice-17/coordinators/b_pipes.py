# expect: pass
# Kept as simple as I could. Everything is one-per-line.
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

BOSS = "You coordinate a small research team. You split up the work and make sure nothing gets forgotten."


def numbered(text):
    return [m.strip(" *.") for m in re.findall(r"^\s*\d+[.)]\s+(.+)$", text or "", re.M)]


def coordinator(topic, client):
    problems = []

    def ask(label, *args, **kw):
        try:
            return run_agent(new_agent(*args, **kw), client)
        except (anthropic.APIError, BadReply) as e:
            problems.append(f"{label} failed ({type(e).__name__}).")
            return ""

    def search(sub, have=()):
        p = f"We're researching: {topic}\nYour bit is: {sub}\n"
        if have:
            p += "We already have this, so find other sources:\n"
            p += "".join(f"{f.claim} | {f.source_url} | {f.date}\n" for f in have)
        p += "Give me one fact per line, like this:\nclaim | url | date\nIf you can't find anything just say NONE."
        out = list(have)
        for line in ask(
            sub, "You look things up on the web and never make up a source.", p, [WEB_SEARCH]
        ).splitlines():
            bits = [b.strip() for b in line.strip("|-* ").split("|")]
            if len(bits) == 3 and bits[1].startswith("http"):
                f = Finding(claim=bits[0], source_url=bits[1], date=bits[2])
                if f not in out:
                    out.append(f)
        return out

    kind = ask(
        "Routing",
        BOSS,
        f"Is this a simple factual question or a broad research topic? Answer SIMPLE or BROAD, one word.\n\n{topic}",
    )
    if kind.strip(" *\n").upper().startswith("SIMPLE"):
        got = search(topic)
        secs = (
            sections_of("", {topic: got})
            if got
            else [Section(title="Gaps", text=" ".join(problems) or "No source found.")]
        )
        return report_of(topic, secs, {topic: "well-covered" if got else "missing"})

    todo = numbered(
        ask(
            "Planning",
            BOSS,
            f"Break this topic into 5-9 subtopics that cover all of it, including emerging and disputed areas: {topic}\nNumbered list, short names only.",
            model=HUB_MODEL,
        )
    ) or [topic]
    notes = {}
    n = lambda s: len({f.source_url for f in notes[s]})
    for rnd in range(3):
        todo = list(dict.fromkeys(todo))[:12]
        before = sum(map(len, notes.values()))
        with ThreadPoolExecutor(6) as pool:
            notes.update(zip(todo, list(pool.map(lambda s: search(s, notes.get(s, ())), todo))))
        extra = numbered(
            ask(
                "Review",
                BOSS,
                f"Topic: {topic}\nResearched so far: {'; '.join(notes)}\nWhich major areas of the topic are missing, counting emerging and disputed ones? Numbered list of short names, or NONE.",
                model=HUB_MODEL,
            )
        )
        fresh = [e for e in extra if e.lower() not in map(str.lower, notes) and e.upper() != "NONE"]
        for e in fresh:
            notes[e] = []
        todo = [s for s in notes if n(s) < 2]
        if not todo or (not fresh and sum(map(len, notes.values())) == before):
            break

    dump = "\n".join(f"[{s}] {f.claim} | {f.source_url} | {f.date}" for s in notes for f in notes[s])
    summary = dump and ask(
        "Synthesis",
        "You combine research notes into a summary. Use only the notes.",
        f"We're researching: {topic}\nSummarise these findings and point out where sources disagree.\n\n{dump}",
    )
    cov = {s: ["missing", "partial", "well-covered"][min(n(s), 2)] for s in notes}
    secs = sections_of(summary, notes)
    gaps = [f"{s}: {c}." for s, c in cov.items() if c != "well-covered"] + sorted(set(problems))
    if gaps:
        secs.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, secs, cov)
