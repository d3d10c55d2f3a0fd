# expect: hub
"""Mistake: the coordinator's own calls are sent with no system prompt at all (text, tab-separated)."""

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


def items(text):
    return [m.strip(" *") for m in re.findall(r"(?m)^\s*\d+\.\s+(.*)$", text)]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    obs, fails = {}, {}

    def tried(name, fn):
        try:
            out = fn()
            fails.pop(name, None)
        except (anthropic.APIError, BadReply) as exc:
            out, fails[name] = "", str(exc)
        log.append({"name": name, "fail": fails.get(name)})
        return out

    def think(name, q, model=HUB_MODEL):
        def send():
            r = client.messages.create(
                model=model, max_tokens=4000, messages=[{"role": "user", "content": q}]
            )
            return "".join(b.text for b in r.content if b.type == "text")

        return tried(name, send)

    def tsv(k):
        return "\n".join(f"{f.claim}\t{f.source_url}\t{f.date}" for f in obs[k])

    def n(k):
        return len({f.source_url for f in obs[k]})

    def iterate(keys):
        for k in keys[:10]:
            if k.lower() not in {x.lower() for x in obs}:
                obs[k] = []
        delta = 0
        for k in [k for k in obs if n(k) < 2]:
            q = f"Context: a survey of {topic}.\nSubtopic: {k}.\nReturn tab-separated lines: claim, URL, date."
            if obs[k]:
                q += f"\nKnown results (one source; an independent one is required):\n{tsv(k)}"
            text = tried(
                k,
                lambda: run_agent(
                    new_agent("You perform literature searches on the web.", q, [WEB_SEARCH]), client
                ),
            )
            for claim, url, date in re.findall(r"(?m)^(.+?)[ \t]+(https?://\S+)[ \t]*(.*)$", text):
                f = Finding(claim=claim, source_url=url, date=date)
                if f not in obs[k]:
                    obs[k].append(f)
                    delta += 1
        return delta

    case = think(
        "case",
        f"Classify as greeting, fact (one lookup suffices) or survey (broad topic). One word.\nQuery: {topic}",
        SPOKE_MODEL,
    )
    case, abstract = (re.findall("greeting|fact|survey", case.lower()) or ["survey"])[0], ""
    if case == "greeting":
        abstract = think("reply", topic, SPOKE_MODEL)
    elif case == "fact":
        iterate([topic])
    else:
        iterate(
            items(
                think(
                    "plan",
                    f"Decompose '{topic}' into 6-8 subtopics whose union is the whole field, emerging and disputed parts included. Numbered, names only.",
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not iterate(
                items(
                    think(
                        "residual",
                        f"Topic: {topic}. Surveyed: {', '.join(obs)}. Number the areas of the topic still missing, emerging and disputed parts included, names only; otherwise reply 'complete'.",
                    )
                )
            ):
                break
        if any(obs.values()):
            q = (
                f"Context: a survey of {topic}.\nSummarize the results and state inconsistencies between sources.\n"
                + "\n".join(f"{k}\n{tsv(k)}" for k in obs if obs[k])
            )
            abstract = tried(
                "abstract",
                lambda: run_agent(new_agent("You synthesize supplied results into an abstract.", q), client),
            )
    coverage = {
        k: "well-covered" if n(k) >= 2 - (case == "fact") else "partial" if n(k) else "missing" for k in obs
    }
    sections = list(sections_of(abstract, obs)) if obs else [Section(title="Reply", text=abstract)]
    gaps = [f"{k}: {c}" for k, c in coverage.items() if c != "well-covered"] + [
        f"{k} failed: {e}" for k, e in fails.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
