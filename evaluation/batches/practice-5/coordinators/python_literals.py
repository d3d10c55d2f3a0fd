# expect: pass
"""A data scientist asks for Python literals and uses ast.literal_eval."""

import ast

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

hub_sys = "You are the coordinator in a multi-agent research setup."


def q(client, sys, msg, model=SPOKE_MODEL, **kw):
    out = client.messages.create(
        model=model, max_tokens=6000, system=sys, messages=[{"role": "user", "content": msg}], **kw
    )
    return "".join(b.text for b in out.content if b.type == "text")


def pylist(s):
    return ast.literal_eval(s[s.index("[") : s.rindex("]") + 1])


def pull(client, topic, sub, note=""):
    try:
        rows = pylist(
            q(
                client,
                "You search the web and extract facts.",
                f"goal = {topic!r}\nsubtopic = {sub!r}\n{note}\nResearch the subtopic. Return only a Python list of (fact, url) tuples.",
                tools=[WEB_SEARCH],
            )
        )
        return [(sub, fact, url) for fact, url in rows]
    except (anthropic.APIError, ValueError, SyntaxError):
        return []


def coordinator(topic, client):
    flag = (
        q(
            client,
            hub_sys,
            f"Return 1 if this query is a single-fact lookup and 0 if it is a broad topic. Digit only.\nQuery: {topic}",
        )
        .strip()
        .startswith("1")
    )
    subs = (
        [topic]
        if flag
        else pylist(
            q(
                client,
                hub_sys,
                f"Return a Python list of at least 5 distinct subtopics (strings) of {topic!r}. Include emerging and disputed areas. Just the list.",
                HUB_MODEL,
            )
        )
    )
    rows = [r for s in subs for r in pull(client, topic, s)]

    def subset(s):
        return [(f, u) for k, f, u in rows if k == s]

    def nunique(s):
        return len({u for _, u in subset(s)})

    for _ in range(0 if flag else 2):
        grouped = {s: subset(s) for s in subs}
        extra = pylist(
            q(
                client,
                hub_sys,
                f"Topic: {topic}\nFindings by subtopic: {grouped}\nWhich major areas of the topic are not among these? Return only a Python list of names, [] if none.",
                HUB_MODEL,
            )
        )
        subs = list(dict.fromkeys(subs + extra))
        sparse = [s for s in subs if nunique(s) < 2]
        if not sparse:
            break
        for s in sparse:
            rows += pull(client, topic, s, f"already_known = {subset(s)}\nWe need more sources than these.")
    sections = []
    for s in filter(nunique, subs):
        txt = " ".join(f for f, _ in subset(s))
        if not flag:
            try:
                txt = q(
                    client,
                    "You analyze extracted facts and summarize them in prose.",
                    f"goal = {topic!r}\nsubtopic = {s!r}\nfacts = {subset(s)}\nSummarize these in a paragraph.",
                )
            except anthropic.APIError:
                pass
        sections.append({"title": s, "text": txt, "sources": sorted({u for _, u in subset(s)})})
    cov = {s: ["missing", "partial", "well-covered"][min(nunique(s), 2)] for s in subs}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": sum(nunique(s) >= 2 for s in subs) / len(subs),
    }
