# expect: failures
"""Mistake: nothing catches a subagent's error, so one failing search ends the run and loses the rest (text, bullets)."""

import re
from concurrent.futures import ThreadPoolExecutor

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, new_agent, report_of, run_agent

SYS = "You coordinate research subagents. Be brief."


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    res = {}

    def q(system, prompt, tools=(), model=SPOKE_MODEL):
        log.append({"prompt": prompt[:60]})
        return run_agent(new_agent(system, prompt, list(tools), model), client)

    def links(k):
        return sorted({u.rstrip(".,") for u in re.findall(r"https?://[^\s)\]>]+", "\n".join(res[k]))})

    def find(k):
        p = f"Topic: {topic}. Find facts on: {k}. One bullet per fact, URL and date in the same bullet."
        if res[k]:
            p += " Need other sources than these:\n" + "\n".join(res[k])
        new = [
            x
            for x in q("You search the web and cite everything.", p, [WEB_SEARCH]).splitlines()
            if "http" in x and x not in res[k]
        ]
        res[k] += new
        return len(new)

    def batch(text):
        for k in re.findall(r"^[-*] +(.+)", text, re.M)[:12]:
            if k.lower() not in [r.lower() for r in res]:
                res[k] = []
        with ThreadPoolExecutor(8) as ex:
            return sum(ex.map(find, [k for k in res if len(links(k)) < 2]))

    t = (
        q(SYS, f"Reply SIMPLE (one fact), COMPLEX (broad topic) or HELLO (small talk): {topic}")
        .strip("* \n")
        .upper()
    )
    if t.startswith("HELLO"):
        return report_of(topic, [Section(title="Reply", text=q(SYS, topic))], {})
    out = []
    if t.startswith("SIMPLE"):
        res[topic] = []
        cov = {topic: "well-covered" if find(topic) else "missing"}
    else:
        batch(
            q(
                SYS,
                f"Bullet list of every subtopic of {topic} (5 to 10, emerging + disputed too). Names only.",
                model=HUB_MODEL,
            )
        )
        for _ in range(2):
            if not batch(
                q(
                    SYS,
                    f"Topic: {topic}. Have: {', '.join(res)}. Bullet list of missing areas (emerging + disputed too), names only. Say DONE if none.",
                    model=HUB_MODEL,
                )
            ):
                break
        cov = {k: ["missing", "partial", "well-covered"][min(2, len(links(k)))] for k in res}
        out.append(
            Section(
                title="Summary",
                text=q(
                    "You synthesize notes. Nothing but the notes.",
                    f"Topic: {topic}. Summarize, note conflicts.\n" + "\n".join(sum(res.values(), [])),
                ),
            )
        )
    out += [Section(title=k, text="\n".join(v), sources=links(k)) for k, v in res.items() if v]
    if gaps := [f"{k}: {c}" for k, c in cov.items() if c != "well-covered"]:
        out.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, out, cov)
