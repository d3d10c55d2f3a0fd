# expect: pass
"""A second-year student: plain text, one item per line, fields split on a pipe."""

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

HUB = "You are the coordinator. You divide research between subagents and check that nothing important is left out."


def get_names(text):
    names = []
    for line in (text or "").splitlines():
        line = re.sub(r"^\s*([-*•]|\d+[.)])\s+", "", line).strip(" *")
        if (
            line
            and not line.endswith(":")
            and not line.upper().startswith("NONE")
            and len(line.split()) <= 10
        ):
            names.append(line)
    return names


def get_facts(text):
    facts = []
    for line in (text or "").splitlines():
        parts = [p.strip() for p in line.strip().strip("|").split("|")]
        if len(parts) >= 3 and "://" in parts[-2]:
            facts.append(
                Finding(
                    claim=" ".join(parts[:-2]).lstrip("-* "), source_url=parts[-2].strip("<>"), date=parts[-1]
                )
            )
    return facts


def as_lines(facts):
    return "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in facts)


def rating(facts):
    n = len(set(f.source_url for f in facts))
    if n >= 2:
        return "well-covered"
    return "partial" if n == 1 else "missing"


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    errors = {}
    found = {}

    def send(name, system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            text = run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            errors[name] = str(e)
            log.append({"task": name, "result": "failed"})
            return None
        errors.pop(name, None)
        log.append({"task": name, "result": "ok"})
        return text

    def look_up(sub):
        known = found.setdefault(sub, [])
        prompt = f"I am researching {topic}. Please search for information about this part: {sub}\n"
        if known:
            prompt += (
                "I already have the following, but it is only one source so I need others:\n"
                + as_lines(known)
                + "\n"
            )
        prompt += (
            "Write one fact per line like this:\nfact | url | date\nIf you can't find anything, write NONE."
        )
        for fact in get_facts(
            send(sub, "You are a search subagent. Only use real search results.", prompt, [WEB_SEARCH])
        ):
            if fact not in known:
                known.append(fact)

    def look_up_new(text):
        for sub in get_names(text)[:10]:
            if sub.lower() not in [s.lower() for s in found]:
                look_up(sub)

    kind = send(
        "classify",
        HUB,
        f"Is this message a GREETING, a FACT question or a BROAD topic? Answer with one word.\n\nMessage: {topic}",
    )
    match = re.search("GREETING|FACT|BROAD", (kind or "").upper())
    kind = match.group() if match else "BROAD"

    if kind == "GREETING":
        sections, coverage = [Section(title="Reply", text=send("reply", HUB, topic) or "")], {}
    elif kind == "FACT":
        look_up(topic)
        sections, coverage = (
            list(sections_of("", found)),
            {topic: "well-covered" if found[topic] else "missing"},
        )
    else:
        look_up_new(
            send(
                "plan",
                HUB,
                f"List at least 6 subtopics that cover all of this topic: {topic}\nInclude emerging and disputed areas. Just the names, one per line, nothing else.",
                model=HUB_MODEL,
            )
        )
        if not found:
            look_up(topic)
        for i in range(2):
            before = sum(len(v) for v in found.values())
            for sub in list(found):
                if rating(found[sub]) != "well-covered":
                    look_up(sub)
            look_up_new(
                send(
                    "find gaps",
                    HUB,
                    f"My topic is {topic}. So far I have looked at: {', '.join(found)}.\nAre any areas of the topic missing, including emerging or disputed ones? Put one name on each line with no other text, or say NONE.",
                    model=HUB_MODEL,
                )
            )
            if sum(len(v) for v in found.values()) == before:
                break
        summary = ""
        if any(found.values()):
            everything = "\n\n".join(sub + "\n" + as_lines(found[sub]) for sub in found if found[sub])
            summary = (
                send(
                    "summary",
                    "You are a synthesis subagent and may only use what you are given.",
                    f"Please write a summary about {topic} from these findings. Mention it if two sources conflict.\n\n{everything}",
                )
                or ""
            )
        sections, coverage = list(sections_of(summary, found)), {sub: rating(found[sub]) for sub in found}

    gaps = [
        f"Not enough sources for {sub} ({c})."
        for sub, c in coverage.items()
        if c != "well-covered" and sub not in errors
    ]
    gaps += [f"{name} failed because: {why}" for name, why in errors.items()]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
