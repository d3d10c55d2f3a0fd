# expect: pass
# Finite state machine. Each state function returns the next state.
import re
from types import SimpleNamespace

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

SYS_HUB = "You are the research COORDINATOR. Follow the output format exactly."
SYS_WEB = "You are the SEARCH unit. Follow the output format exactly."
SYS_SYN = "You are the SYNTHESIS unit. Use the input findings only."
MAX_PASS = 3


def tx(m, tag, agent):
    try:
        return run_agent(agent, m.client)
    except (anthropic.APIError, BadReply) as e:
        m.faults.append("%s FAILED (%s)" % (tag, type(e).__name__))
        return ""


def nsrc(m, k):
    return len({f.source_url for f in m.tab[k]})


def rows(fs):
    return "".join("%s\t%s\t%s\n" % (f.source_url, f.date, f.claim) for f in fs)


def register(m, text):
    for ln in text.splitlines()[:12]:
        k = ln.strip(" -*`\t")
        if k and k.upper() != "END" and not k.endswith(":") and k.lower() not in [x.lower() for x in m.tab]:
            m.tab[k] = []


def s_route(m):
    r = tx(
        m,
        "ROUTE",
        new_agent(
            SYS_HUB,
            "QUERY: %s\nSelect one.\nA) single fact lookup\nB) broad research topic\nOUTPUT: the letter only."
            % m.topic,
        ),
    )
    if re.match(r"\W*A\b", r):
        m.need, m.tab = 1, {m.topic: []}
        return s_search
    return s_plan


def s_plan(m):
    register(
        m,
        tx(
            m,
            "PLAN",
            new_agent(
                SYS_HUB,
                "TOPIC: %s\nTASK: Divide into subtopics. Minimum 5. Cover the full topic, including emerging and disputed areas.\nOUTPUT: one short name per line. No numbering. No other text."
                % m.topic,
                model=HUB_MODEL,
            ),
        ),
    )
    m.tab = m.tab or {m.topic: []}
    return s_search


def s_search(m):
    added = 0
    for k in [k for k in m.tab if nsrc(m, k) < m.need]:
        p = "GOAL: %s\nSUBTOPIC: %s\n" % (m.topic, k)
        if m.tab[k]:
            p += "ALREADY KNOWN (do not repeat, get a second source):\n" + rows(m.tab[k])
        p += "OUTPUT: one finding per line, tab-separated, in this order: URL, date, claim. If zero results, output END."
        for u, d, c in re.findall(
            r"(https?://\S+)\t([^\t\n]*)\t([^\n]+)", tx(m, k, new_agent(SYS_WEB, p, [WEB_SEARCH]))
        ):
            f = Finding(claim=c.strip(), source_url=u, date=d)
            if f not in m.tab[k]:
                m.tab[k].append(f)
                added += 1
    m.passes += 1
    if m.need == 1:
        return None
    return s_synth if m.passes == MAX_PASS or (m.passes > 1 and not added) else s_check


def s_check(m):
    register(
        m,
        tx(
            m,
            "CHECK",
            new_agent(
                SYS_HUB,
                "TOPIC: %s\nRESEARCHED: %s\nTASK: Name major areas of the topic that are missing, including emerging and disputed areas.\nOUTPUT: one short name per line, no other text. If none, output END."
                % (m.topic, ", ".join(m.tab)),
                model=HUB_MODEL,
            ),
        ),
    )
    return s_search


def s_synth(m):
    data = "".join("# %s\n%s" % (k, rows(v)) for k, v in m.tab.items() if v)
    if data:
        m.summary = tx(
            m,
            "SYNTH",
            new_agent(
                SYS_SYN,
                "GOAL: %s\nFINDINGS:\n%sTASK: Summarize. State conflicts between sources." % (m.topic, data),
            ),
        )


def coordinator(topic, client):
    m = SimpleNamespace(topic=topic, client=client, tab={}, faults=[], need=2, passes=0, summary="")
    state = s_route
    while state:
        state = state(m)
    cov = {k: "well-covered" if nsrc(m, k) >= m.need else "partial" if m.tab[k] else "missing" for k in m.tab}
    out = sections_of(m.summary, m.tab)
    gaps = ["%s: %s" % kv for kv in cov.items() if kv[1] != "well-covered"] + m.faults
    if gaps:
        out.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, out, cov)
