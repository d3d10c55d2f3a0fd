# expect: hub
"""Mistake: the coordinator's own calls are sent with no system prompt; only the subagents have one (text)."""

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


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    facts, bad = {}, []

    def attempt(name, action):
        log.append({"name": name})
        try:
            return action()
        except (anthropic.APIError, BadReply) as e:
            bad.append(f"{name} failed, {type(e).__name__}")
            return ""

    def think(name, text, model=HUB_MODEL):
        def send():
            reply = client.messages.create(
                model=model, max_tokens=4000, messages=[{"role": "user", "content": text}]
            )
            return "".join(b.text for b in reply.content if b.type == "text")

        return attempt(name, send)

    def listing(found):
        return "\n".join(f"CLAIM={f.claim} URL={f.source_url} DATE={f.date}" for f in found)

    def search(part):
        text = f"The subject is {topic}, and your part is {part}. Write every fact on one line: CLAIM=... URL=... DATE=..."
        if part in facts:
            text += f"\nIt misses sources, search others than:\n{listing(facts[part])}"
        reply = attempt(
            part,
            lambda: run_agent(
                new_agent("You are subagent for the web research.", text, [WEB_SEARCH]), client
            ),
        )
        known = facts.setdefault(part, [])
        new = [
            Finding(claim=c, source_url=u, date=d)
            for c, u, d in re.findall(r"CLAIM=(.+?)\s+URL=(http\S+)\s+DATE=(.*)", reply)
        ]
        new = [f for f in new if f not in known]
        known += new
        return len(new)

    def parts(name, text):
        found = [p.strip(" *") for p in re.findall(r"(?m)^\s*- (.+)", think(name, text))]
        return [p for p in dict.fromkeys(found) if p.lower() not in map(str.lower, facts)][:8]

    def count(part):
        return len({f.source_url for f in facts[part]})

    kind, resume = (
        think(
            "kind",
            f"Respond by one word, greeting, fact or broad. What type is this demand: {topic}",
            SPOKE_MODEL,
        ).lower(),
        "",
    )
    if "greeting" in kind:
        return report_of(topic, [Section(title="Reply", text=think("reply", topic))], {})
    if "fact" in kind and "broad" not in kind:
        coverage = {topic: "well-covered" if search(topic) else "missing"}
    else:
        for part in parts(
            "plan",
            f"Topic: {topic}\nDivide it in 6 to 8 distinct subtopics which cover the totality, also emerging and disputed areas. "
            "Only short names, in list with dashes.",
        ) or [topic]:
            search(part)
        for _ in range(2):
            others = parts(
                "control",
                f"Topic: {topic}\nAlready treated: {', '.join(facts)}\nWhich areas are missing, also emerging and disputed? "
                "Only short names with dashes, or say nothing is missing.",
            )
            if not sum(map(search, [p for p in facts if count(p) < 2] + others)):
                break
        coverage = {
            p: "missing" if count(p) == 0 else "partial" if count(p) == 1 else "well-covered" for p in facts
        }
        if any(facts.values()):
            text = f"Make the synthesis on {topic} and signal the conflicts.\n" + "\n".join(
                f"{p}\n{listing(f)}" for p, f in facts.items()
            )
            resume = attempt(
                "synthesis",
                lambda: run_agent(new_agent("You are subagent for the synthesis of findings.", text), client),
            )
    sections = sections_of(resume, {p: f for p, f in facts.items() if f})
    bad += [f"{p} is {c}" for p, c in coverage.items() if c != "well-covered"]
    if bad:
        sections.append(Section(title="Gaps", text="\n".join(bad)))
    return report_of(topic, sections, coverage)
