# expect: pass
import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You coordinate researchers. Be brief. Follow the requested format exactly."


def coordinator(topic, client):
    f, err = {}, {}

    def say(key, system, prompt, tools=(), model=SPOKE_MODEL):
        err.pop(key, None)
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            err[key] = type(e).__name__
            return ""

    def names(prompt):
        lines = re.findall(r"^\s*\d+[.)]\s+(.+)$", say("planning", HUB, prompt, model=HUB_MODEL), re.M)
        uniq = {s.strip("* .").lower(): s.strip("* .") for s in lines}
        return [s for k, s in uniq.items() if k != "none" and k not in map(str.lower, f)][: 12 - len(f)]

    rows = lambda s: "\n".join(f"{x.claim} | {x.source_url} | {x.date}" for x in f[s])
    n = lambda s: len({x.source_url for x in f[s]})

    def look(s):
        p = f"Goal: {topic}\nSubtopic: {s}\nOne finding per line: claim | url | date\nNo other text. Nothing found: NONE."
        if s in f:
            p += f"\nNeed more sources. Already have:\n{rows(s)}"
        have = f.setdefault(s, [])
        size = len(have)
        for c, u, d in re.findall(
            r"^(.+?)\|\s*(https?://[^\s|]+)\s*\|(.*)$", say(s, "You search the web.", p, [WEB_SEARCH]), re.M
        ):
            x = Finding(claim=c.strip("-*| "), source_url=u, date=d.strip("| "))
            if x not in have:
                have.append(x)
        return len(have) - size

    kind = (
        say(
            "triage",
            HUB,
            f"Query: {topic}\nOne word: CHAT (greeting), FACT (single fact) or BROAD (needs research).",
        )
        .strip("*` \n")
        .upper()
    )
    if kind.startswith("CHAT"):
        return report_of(topic, [Section(title="Reply", text=say("reply", HUB, topic))], {})
    fact, text = kind.startswith("FACT"), ""
    if fact:
        look(topic)
    else:
        for s in names(
            f"Topic: {topic}\nNumbered list of 5-10 subtopics, names only. Cover everything, including emerging and disputed areas."
        ) or [topic]:
            look(s)
        for _ in range(2):
            new = names(
                f"Topic: {topic}\nDone: {', '.join(f)}\nMajor areas missing, including emerging and disputed? Numbered list, names only, or NONE."
            )
            if not sum([look(s) for s in [s for s in f if n(s) < 2] + new]):
                break
        if any(f.values()):
            text = say(
                "synthesis",
                "You synthesize findings.",
                f"Goal: {topic}\nShort summary. Flag conflicts.\n" + "\n".join(map(rows, f)),
            )
    cov = {s: "well-covered" if n(s) >= 2 - fact else "partial" if n(s) else "missing" for s in f}
    gaps = [f"{s}: {v}" for s, v in cov.items() if v != "well-covered"] + [
        f"{k} failed: {v}" for k, v in err.items()
    ]
    return report_of(
        topic, sections_of(text, f) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []), cov
    )
