# expect: pass
# recursive version bc why not
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

LINK = re.compile(r"\]\((https?://[^)\s]+)\)")
ME = "you're the coordinator for a bunch of research agents. keep answers short, no preamble"


def bullets(s):
    return [b.strip() for b in re.findall(r"^\s*[-*•] +(.+)", s, re.M)]


def links(lines):
    return list(dict.fromkeys(LINK.findall("\n".join(lines))))


def coordinator(topic, client):
    oops = set()

    def go(tag, *a, **k):
        try:
            return run_agent(new_agent(*a, **k), client)
        except (anthropic.APIError, BadReply) as e:
            oops.add(f"{tag} failed: {type(e).__name__}")
            return ""

    def dig(sub, had):
        msg = f"hey, big picture we're looking into {topic}. can you dig into {sub}?\nbullet points pls, one fact each, and end every bullet with a markdown link to the source plus the date, like [title](url) (date). no bullets if you come up empty"
        if had:
            msg += "\n\nalready got these so find something from another source:\n" + "\n".join(
                "- " + h for h in had
            )
        return had + [
            b
            for b in bullets(
                go(sub, "you're a web search agent. only say stuff you can link to", msg, [WEB_SEARCH])
            )
            if LINK.search(b) and b not in had
        ]

    def names(tag, msg):
        return [
            b.strip("*. ")
            for b in bullets(go(tag, ME, msg, model=HUB_MODEL))
            if b.lower().strip(".") not in ("none", "nothing")
        ]

    def loop(pile, depth):
        weak = [s for s in pile if len(links(pile[s])) < 2]
        with ThreadPoolExecutor(8) as ex:
            new = {**pile, **dict(zip(weak, ex.map(dig, weak, [pile[s] for s in weak])))}
        if depth == 2 or (depth and new == pile):
            return new
        more = names(
            "review",
            f"topic is {topic}. so far we did: {', '.join(new)}. any big areas we missed? new/controversial ones count. bullet list of just the names, or say 'all good'",
        )
        return loop({**new, **{m: [] for m in more[:6] if m.lower() not in map(str.lower, new)}}, depth + 1)

    quick = (
        go(
            "routing",
            ME,
            f'"{topic}"\n\nis that a quick one-fact question or a deep research topic? say "quick" or "deep"',
        )
        .lower()
        .strip(' "*')
        .startswith("quick")
    )
    if quick:
        pile = {topic: dig(topic, [])}
    else:
        subs = names(
            "plan",
            f"split {topic} into subtopics, like 6-9, covering the whole thing incl. new/controversial areas. bullet list, just the names",
        )
        pile = loop({s: [] for s in subs[:12] or [topic]}, 0)

    out = [
        {"title": s, "text": "\n".join("- " + b for b in bs), "sources": links(bs)}
        for s, bs in pile.items()
        if bs
    ]
    if out and not quick:
        everything = "\n\n".join(f"{s['title']}\n{s['text']}" for s in out)
        tldr = go(
            "summary",
            "you're the synthesis agent, stick to the notes you get",
            f"write a tl;dr on {topic} from these findings. if sources clash, say so\n\n{everything}",
        )
        out.insert(0, {"title": "Summary", "text": tldr or "(no summary)", "sources": []})
    cov = {
        s: "missing" if not bs else "well-covered" if quick or len(links(bs)) > 1 else "partial"
        for s, bs in pile.items()
    }
    bad = [f"{s} is {c}" for s, c in cov.items() if c != "well-covered"]
    if bad or oops:
        out.append({"title": "Gaps", "text": "; ".join(bad + sorted(oops)), "sources": []})
    return {
        "topic": topic,
        "sections": out,
        "coverage": cov,
        "completeness": (len(cov) - len(bad)) / len(cov),
    }
