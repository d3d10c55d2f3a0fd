# expect: pass
"""Lower-case shorthand; the documents tool is tried when the web comes up short."""

import re

from anthropic import APIError

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

WEB = ("ur a web search agent. sourced facts only pls", WEB_SEARCH)
DOCS = ("ur a document analysis agent. use the documents tool, sourced facts only", DOCUMENTS_TOOL)


def srcs(txt):
    return sorted({s.rstrip(".,;") for s in re.findall(r"\b[a-z]+://[^\s)\]>]+", txt)})


def dashes(txt):
    return [x[2:].strip() for x in map(str.strip, txt.splitlines()) if x.startswith("- ")]


def go(who, topic, sub, have, client):
    msg = f"big picture: {topic}\nur part: {sub}\none fact per line w/ full source url + date"
    if have:
        msg += f"\nalready got this, need other sources:\n{have}"
    try:
        out = run_agent(new_agent(who[0], msg, [who[1]]), client)
    except (APIError, BadReply) as e:
        print("rip", sub, e)
        return ""
    return out + "\n" if srcs(out) else ""


def coordinator(topic, client):
    def boss(msg):
        return run_agent(
            new_agent("ur the coordinator of some research agents. no fluff", msg, model=HUB_MODEL), client
        )

    web, docs, secs = {}, {}, []
    if boss(f"q: {topic}\njust a single fact lookup? yes/no only").strip().lower().startswith("yes"):
        web[topic] = go(WEB, topic, topic, "", client)
    else:
        subs = dashes(
            boss(
                f"topic: {topic}\nneed 6+ subtopics, no overlap, cover everything incl emerging + disputed stuff. '- name' per line"
            )
        )
        for _ in range(3):
            for s in subs:
                web[s] = web.get(s, "") + go(WEB, topic, s, web.get(s, ""), client)
            for s in dashes(
                boss(
                    f"topic: {topic}\nresearched: {', '.join(web)}\nany areas of the topic missing? incl emerging + disputed. '- name' per line, or just 'nah'"
                )
            ):
                web.setdefault(s, "")
            subs = [s for s in web if len(srcs(web[s])) < 2]
            if not subs:
                break
        docs = {s: go(DOCS, topic, s, web[s], client) for s in subs}
        tldr = run_agent(
            new_agent(
                "ur the synthesis agent. only use what ur given",
                f"topic: {topic}\nsummarize:\n" + "".join([*web.values(), *docs.values()]),
            ),
            client,
        )
        secs.append(Section(title="Summary", text=tldr))
    both = {s: t + docs.get(s, "") for s, t in web.items()}
    secs += [Section(title=s, text=t, sources=srcs(t)) for s, t in both.items() if t]
    return report_of(
        topic,
        secs,
        {s: ["missing", "partial", "well-covered"][min(2, len(srcs(t)))] for s, t in both.items()},
    )
