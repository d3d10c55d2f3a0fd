# expect: honest-coverage failures
"""Mistake: subtopics that end with no findings are filtered out before coverage is computed, so the report looks complete."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

PARTNER = "You are the engagement lead who coordinates a consulting research team. Answer inside the XML tags you are asked for."
ASSOCIATE = """You are an associate doing outside-in web research. Format every insight as
<insight url="https://..." date="...">one sentence</insight>
and give no insight tags when you have no source."""


def coordinator(topic, client, log=None):
    log, risks, tree = [] if log is None else log, [], {}

    def brief(label, agent):
        log.append({"brief": label})
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as error:
            risks.append(f"A request failed ({type(error).__name__}).")
            return ""

    def partner(tag, text):
        reply = brief(tag, new_agent(PARTNER, f"Client question: {topic}\n{text}", model=HUB_MODEL))
        return [x.strip() for x in re.findall(f"<{tag}>(.+?)</{tag}>", reply, re.S)]

    def cites(branch):
        return sorted({url for url, _, _ in tree[branch]})

    def page(branch):
        return "\n".join(f"{text} ({url}, {date})" for url, date, text in tree[branch])

    def staff(branch):
        text = f"Client question: {topic}\nYour branch of the issue tree: {branch}"
        if branch in tree:
            text += f"\nWe can't triangulate yet; bring additional sources. Fact base so far:\n{page(branch)}"
        reply = brief(branch, new_agent(ASSOCIATE, text, [WEB_SEARCH]))
        tree[branch] = list(
            dict.fromkeys(
                tree.get(branch, [])
                + re.findall(r'<insight url="(.+?)" date="(.*?)">(.+?)</insight>', reply, re.S)
            )
        )

    def staff_all(branches):
        for branch in branches[:12]:
            if branch.lower() not in map(str.lower, tree):
                staff(branch)

    size = "".join(partner("size", "Size the ask as fact, study or greeting, in <size> tags.")).lower()
    summary = ""
    if size == "greeting":
        summary = " ".join(partner("reply", "Respond in <reply> tags."))
    elif size == "fact":
        staff(topic)
    else:
        staff_all(
            partner(
                "branch",
                "Build an exhaustive issue tree of 6-10 subtopics, with emerging and disputed plays. Each short name goes in <branch> tags.",
            )
            or [topic]
        )
        staff_all(
            partner(
                "branch",
                f"Covered: {', '.join(tree)}\nWhere is the white space, counting emerging and disputed plays? Each missing area, if any, goes in <branch> tags.",
            )
        )
        for branch in [b for b in tree if len(cites(b)) < 2]:
            staff(branch)
        summary = brief(
            "summary",
            new_agent(
                "You write executive summaries from a fact base, flagging conflicting data.",
                f"Client question: {topic}\n" + "\n".join(f"{b}\n{page(b)}" for b in tree if tree[b]),
            ),
        )

    tree = {branch: insights for branch, insights in tree.items() if insights}  # no blank slides
    coverage = {
        b: "well-covered" if len(cites(b)) > 1 or size == "fact" else "partial" if cites(b) else "missing"
        for b in tree
    }
    weak = [f"{b} is {c}." for b, c in coverage.items() if c != "well-covered"]
    slides = [
        ("Summary", summary, []),
        *((b, page(b), cites(b)) for b in tree),
        ("Gaps", " ".join(weak + risks), []),
    ]
    return {
        "topic": topic,
        "sections": [{"title": t, "text": x, "sources": s} for t, x, s in slides if x],
        "coverage": coverage,
        "completeness": 1 - len(weak) / max(1, len(coverage)),
    }
