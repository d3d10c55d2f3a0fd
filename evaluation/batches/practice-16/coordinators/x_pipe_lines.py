# expect: pass
from concurrent.futures import ThreadPoolExecutor

from anthropic import APIError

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

HUB = "You coordinate research subagents. Be terse. Your output is read by a script."


def lines(s):
    return [
        x
        for x in (l.strip(" -*\t") for l in s.splitlines())
        if x and x.upper().rstrip(".") != "NONE" and not x.endswith(":")
    ]


def rows(fs):
    return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in fs)


def score(fs):
    return ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in fs}))]


def coordinator(topic, client):
    got, err, summary = {}, {}, ""

    def go(tag, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (APIError, BadReply) as e:
            err[tag] = type(e).__name__
            return ""

    def search(sub):
        fs = got[sub]
        p = f"Goal: {topic}\nFocus: {sub}\nOne finding per line, as: claim | url | date\nNo header, no commentary. Nothing found: NONE"
        if fs:
            p += f"\n\nHave these, need other sources:\n{rows(fs)}"
        for l in lines(go(sub, "You search the web and report sourced facts.", p, [WEB_SEARCH])):
            c = [x.strip() for x in l.strip("|").rsplit("|", 2)]
            if len(c) == 3 and c[1].startswith("http"):
                f = Finding(claim=c[0], source_url=c[1], date=c[2])
                if f not in fs:
                    fs.append(f)

    mode = (
        go(
            "route",
            HUB,
            f"Query: {topic}\nReply with one word. CHAT if it's a pleasantry, FACT if one lookup answers it, BROAD otherwise.",
        )
        .strip(" *\n")
        .upper()
    )
    if mode.startswith("CHAT"):
        return report_of(topic, [Section(title="Reply", text=go("reply", HUB, topic))], {})
    if mode.startswith("FACT"):
        got[topic] = []
        search(topic)
        cov = {topic: "well-covered" if got[topic] else "missing"}
    else:
        new = lines(
            go(
                "plan",
                HUB,
                f"Topic: {topic}\nList 6-9 subtopics, no overlap, whole field incl. emerging/disputed. One short name per line. No numbering.",
                model=HUB_MODEL,
            )
        ) or [topic]
        for n in range(3):
            for s in new:
                if s.lower() not in map(str.lower, got) and len(got) < 12:
                    got[s] = []
            todo = [s for s in got if score(got[s]) != "well-covered" and s not in err]
            with ThreadPoolExecutor(8) as ex:
                list(ex.map(search, todo))
            if not todo or n == 2:
                break
            new = lines(
                go(
                    "gaps",
                    HUB,
                    f"Topic: {topic}\nDone: {'; '.join(got)}\nMajor areas of the topic still missing, incl. emerging/disputed? One short name per line, or NONE.",
                    model=HUB_MODEL,
                )
            )
        summary = go(
            "summary",
            "You merge findings into a summary.",
            f"Goal: {topic}\nSummarize in two paragraphs. Cite. Flag conflicts.\n\n{rows(sum(got.values(), []))}",
        )
        cov = {s: score(f) for s, f in got.items()}
    gaps = [f"{s}: {c}" for s, c in cov.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in err.items()
    ]
    return report_of(
        topic,
        sections_of(summary, got) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        cov,
    )
