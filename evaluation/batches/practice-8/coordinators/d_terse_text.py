# expect: pass
"""A minimalist without schemas: lower-case prompts, and any line with a URL is a finding."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

URL = re.compile(r"https?://[^\s<>()\[\]]*[\w/]")


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    notes, oops, out = {}, [], []

    def call(what, *args, **kw):
        try:
            text = run_agent(new_agent(*args, **kw), client)
        except (anthropic.APIError, BadReply) as e:
            text = ""
            oops.append(f"{what}: call failed ({type(e).__name__})")
        log.append({"what": what, "ok": bool(text)})
        return text

    boss = lambda what, q: call(
        what, "you're the coordinator of some research agents. be brief.", q, model=HUB_MODEL
    )
    urls = lambda k: sorted(set(URL.findall("\n".join(notes[k]))))

    def look(k):
        again = (
            "\nnot enough sources yet, find different ones. have:\n" + "\n".join(notes[k] or ["nothing"])
            if k in notes
            else ""
        )
        text = call(
            k,
            "you search the web.",
            f"big picture: {topic}\nyour bit: {k}\none fact per line, url and date on the same line.{again}",
            [WEB_SEARCH],
        )
        notes[k] = list(dict.fromkeys(notes.get(k, []) + [x for x in text.splitlines() if URL.search(x)]))

    def each(text):
        for k in [x.strip("-*. ") for x in text.splitlines()][:12]:
            if k and k[-1] != ":" and k.lower() not in ["none", *map(str.lower, notes)]:
                look(k)

    kind = boss("route", f"{topic}\n\n^ chitchat, fact or broad? one word").lower().strip("* \n")
    fact = kind.startswith("fact")
    if kind.startswith("chit"):
        out.append(("Reply", boss("reply", topic), []))
    elif fact:
        look(topic)
    else:
        each(
            boss(
                "plan",
                f"{topic}\n\nsplit into 6-10 subtopics, whole field, fringe and emerging too. bare names, one per line, nothing else",
            )
        )
        each(
            boss(
                "review",
                f"topic: {topic}\ngot: {', '.join(notes)}\n\nmajor areas missing? fringe and emerging count. bare names, one per line, or just 'none'",
            )
        )
        for k in [k for k in notes if len(urls(k)) < 2] if notes else [topic]:
            look(k)
        if pile := "\n".join(f"{k}: {x}" for k in notes for x in notes[k]):
            out.append(
                (
                    "Summary",
                    call(
                        "summary",
                        "you merge notes.",
                        f"big picture: {topic}\n\n{pile}\n\nsummarize. mention conflicts.",
                    ),
                    [],
                )
            )
    cov = {k: ["missing", "partial", "well-covered"][min(2, len(urls(k)) * (1 + fact))] for k in notes}
    weak = [f"{k}: {v}" for k, v in cov.items() if v != "well-covered"]
    out += [(k, "\n".join(notes[k]), urls(k)) for k in notes] + [("Gaps", "\n".join(weak + oops), [])]
    return dict(
        topic=topic,
        sections=[dict(title=t, text=x, sources=s) for t, x, s in out if x],
        coverage=cov,
        completeness=1 - len(weak) / max(len(cov), 1),
    )
