# expect: pass
import html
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

LEAD = "You are the lead researcher, coordinating specialist subagents toward a thorough, honest report."


def tags(name, text):
    return [html.unescape(t.strip()) for t in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S)]


def xml(fs):
    return "\n".join(
        f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
        for f in fs
    )


def coordinator(topic, client):
    log, kb = [], {}

    def ask(label, *a, **k):
        try:
            out, err = run_agent(new_agent(*a, **k), client), None
        except (anthropic.APIError, BadReply) as e:
            out, err = "", type(e).__name__
        log.append((label, err))
        return out

    def research(sub):
        p = f"<goal>{topic}</goal>\n<subtopic>{sub}</subtopic>\n"
        if sub in kb:
            p += f"<already_known>\n{xml(kb[sub])}\n</already_known>\nThat is not enough. Look for additional sources.\n"
        p += "Search the web on the subtopic. Wrap each result as <finding><claim>...</claim><url>...</url><date>...</date></finding>."
        have, added = kb.setdefault(sub, []), 0
        for chunk in tags("finding", ask(sub, "You are a meticulous web researcher.", p, [WEB_SEARCH])):
            c, u, d = ("".join(tags(t, chunk)[:1]) for t in ("claim", "url", "date"))
            if c and u.startswith("http") and (f := Finding(claim=c, source_url=u, date=d)) not in have:
                have.append(f)
                added += 1
        return added

    kind = "".join(
        tags(
            "type",
            ask(
                "route",
                LEAD,
                f"<query>{topic}</query>\nIs this a greeting, a fact question, or a broad topic? Put exactly one of greeting, fact, broad inside <type></type> tags.",
            ),
        )[-1:]
    ).lower()

    def level(s):
        n = len({f.source_url for f in kb[s]})
        return "missing" if not n else "partial" if n == 1 and kind != "fact" else "well-covered"

    summary = ""
    if kind == "greeting":
        summary = ask("reply", LEAD, topic)
    elif kind == "fact":
        research(topic)
    else:
        plan = ask(
            "plan",
            LEAD,
            f"<topic>{topic}</topic>\nDecompose the topic into 5-10 distinct subtopics covering its full breadth, including emerging and disputed areas. Put each short name in its own <subtopic> tag.",
            model=HUB_MODEL,
        )
        for s in dict.fromkeys(tags("subtopic", plan)[:12] or [topic]):
            research(s)
        for _ in range(2):
            review = ask(
                "review",
                LEAD,
                f"<topic>{topic}</topic>\n<researched>{', '.join(kb)}</researched>\nWhich major areas of the topic, including emerging and disputed ones, are absent? Put each short name in a <gap> tag. Output no tags if there are none.",
                model=HUB_MODEL,
            )
            if not sum(
                map(
                    research,
                    [s for s in kb if level(s) != "well-covered"]
                    + [g for g in tags("gap", review) if g and g.lower() not in map(str.lower, kb)][:8],
                )
            ):
                break
        if any(kb.values()):
            summary = ask(
                "synthesis",
                "You synthesize supplied findings.",
                f"<goal>{topic}</goal>\n<findings>\n{xml(sum(kb.values(), []))}\n</findings>\nWrite a cited prose summary, showing where sources conflict.",
            )
    cov = {s: level(s) for s in kb}
    gaps = [f"{s}: {v}" for s, v in cov.items() if v != "well-covered"] + [
        f"{s} failed: {e}" for s, e in log if e
    ]
    return report_of(
        topic, sections_of(summary, kb) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []), cov
    )
