# expect: pass
# LABELLED LINES. NO FRILLS.
import re
from collections import deque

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

HQ = "You are the research coordinator. Task the subagents. Cover the whole objective. Keep to the format."


def lines(label, text):
    return [v.strip() for v in re.findall(rf"^\W*{label}:\s*(.+)$", text.replace("**", ""), re.M | re.I)]


def fmt(fs):
    return "\n\n".join(f"CLAIM: {f.claim}\nSOURCE: {f.source_url}\nDATE: {f.date}" for f in fs)


def parse(text):
    for block in re.split(r"(?=CLAIM:)", text)[1:]:
        url = re.search(r"https?://[^\s)\]>]+", " ".join(lines("SOURCE", block)))
        if url and lines("CLAIM", block):
            yield Finding(
                claim=lines("CLAIM", block)[0], source_url=url[0], date="".join(lines("DATE", block)[:1])
            )


def coordinator(topic, client):
    log, intel, sent = [], {}, {}

    def tx(unit, *a, **k):
        try:
            msg = run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            log.append(f"FAILED: {unit} ({type(e).__name__})")
            return ""
        log.append(f"OK: {unit}")
        return msg

    cls = "".join(
        lines(
            "CLASS",
            tx(
                "triage",
                HQ,
                f"REQUEST: {topic}\nClassify it. Reply with one line: CLASS: GREETING, CLASS: FACT or CLASS: BROAD.",
            ),
        )[:1]
    ).upper()
    if "GREETING" in cls:
        return report_of(topic, [Section(title="Reply", text="Acknowledged. Standing by.")], {})
    need = 1 if "FACT" in cls else 2

    def count(a):
        return len({f.source_url for f in intel[a]})

    def sweep(areas):
        queue = deque()
        for a in areas[:12]:
            if a.upper() not in [*map(str.upper, intel), "NONE"]:
                intel[a], sent[a] = [], 0
                queue.append(a)
        while queue:
            a = queue.popleft()
            order = f"OBJECTIVE: {topic}\nYOUR AREA: {a}\nSearch the web. Report each finding as three lines:\nCLAIM: <one sentence>\nSOURCE: <url>\nDATE: <date>"
            if sent[a]:
                order += f"\nSecond pass. Sources insufficient. Find new ones. ALREADY KNOWN:\n{fmt(intel[a]) or 'Nothing.'}"
            intel[a] += [
                f
                for f in parse(tx(a, "You are a search subagent. Sourced facts only.", order, [WEB_SEARCH]))
                if f not in intel[a]
            ]
            sent[a] += 1
            if count(a) < need and sent[a] < need:
                queue.append(a)

    bluf = ""
    if need == 1:
        sweep([topic])
    else:
        sweep(
            lines(
                "AREA",
                tx(
                    "plan",
                    HQ,
                    f"OBJECTIVE: {topic}\nDivide into 5 to 10 subtopics. No overlap. Full coverage. Include emerging and disputed areas. One per line as AREA: <short name>",
                    model=HUB_MODEL,
                ),
            )
            or [topic]
        )
        sweep(
            lines(
                "GAP",
                tx(
                    "review",
                    HQ,
                    f"OBJECTIVE: {topic}\nRESEARCHED: {'; '.join(intel)}\nCompare with the full objective. Identify major areas left out, emerging and disputed included. One per line as GAP: <short name>. If none, GAP: NONE",
                    model=HUB_MODEL,
                ),
            )
        )
        if any(intel.values()):
            bluf = tx(
                "summary",
                "You are a synthesis subagent. Bottom line first.",
                f"OBJECTIVE: {topic}\nSummarize the findings in prose. Cite. Flag conflicts.\n\n{fmt(sum(intel.values(), []))}",
            )
    cov = {a: "well-covered" if count(a) >= need else "partial" if count(a) else "missing" for a in intel}
    short = [f"{a}: {s}" for a, s in cov.items() if s != "well-covered"] + [
        x for x in log if x.startswith("FAILED")
    ]
    return report_of(
        topic,
        sections_of(bluf, intel) + ([Section(title="Gaps", text="\n".join(short))] if short else []),
        cov,
    )
