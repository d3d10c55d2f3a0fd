# expect: hub
"""Mistake: the coordinator's own calls are sent with no system prompt; only the subagents have one (text)."""

import re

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


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    kb, dead = {}, {}

    def safely(who, fn):
        try:
            out = fn()
        except (anthropic.APIError, BadReply) as e:
            log.append({"who": who, "result": str(e)})
            return ""
        log.append({"who": who, "result": "ok"})
        return out

    def think(q):
        def send():
            r = client.messages.create(
                model=HUB_MODEL, max_tokens=4000, messages=[{"role": "user", "content": q}]
            )
            return "".join(b.text for b in r.content if b.type == "text")

        return safely("hub", send)

    def tsv(facts):
        return "\n".join(f"{f.claim}\t{f.source_url}\t{f.date}" for f in facts)

    def hunt(k):
        q = f"topic: {topic}\nsubtopic: {k}\none finding per line, tab separated: claim, url, date"
        if kb[k]:
            q += f"\ngot these, want a different source:\n{tsv(kb[k])}"
        out = safely(
            "search", lambda: run_agent(new_agent("web search agent. cite or omit.", q, [WEB_SEARCH]), client)
        )
        dead[k] = not out
        hits = [
            Finding(claim=c.strip(), source_url=u, date=d.strip())
            for c, u, d in re.findall(r"(?m)^(.+?)[\t ]+(https?://\S+)(.*)$", out)
        ]
        hits = [h for h in hits if h not in kb[k]]
        kb[k] += hits
        return len(hits)

    def more(q):
        for k in re.findall(r"(?m)^[-*] +(.+)$", think(q)):
            if len(kb) < 12 and k.lower() not in map(str.lower, kb):
                kb[k] = []

    def count(k):
        return len({f.source_url for f in kb[k]})

    mode = think(f"greeting, fact (single lookup) or broad? one word.\n\n{topic}").lower()
    if "greeting" in mode:
        return report_of(topic, [Section(title="Reply", text=think(topic))], {})
    broad = "fact" not in mode
    if broad:
        more(
            f"split into 6-9 subtopics, full coverage, emerging and disputed too. bullets, names only.\n\ntopic: {topic}"
        )
    if not kb:
        kb[topic] = []
    for k in kb:
        hunt(k)
    summary = ""
    if broad:
        more(
            f"topic: {topic}\nresearched: {', '.join(kb)}\nwhich major areas are missing, emerging and disputed too? bullets, names only. no bullets if none."
        )
        for _ in range(2):
            if not sum(hunt(k) for k in kb if count(k) < 2):
                break
        if any(kb.values()):
            q = f"topic: {topic}\nsummarise, note conflicts\n\n" + "\n".join(
                f"{k}\n{tsv(v)}" for k, v in kb.items() if v
            )
            summary = safely(
                "synthesis", lambda: run_agent(new_agent("synthesis agent. input only.", q), client)
            )
    cov = {k: "well-covered" if count(k) > broad else "partial" if count(k) else "missing" for k in kb}
    out = sections_of(summary, {k: v for k, v in kb.items() if v})
    if gaps := [f"{k}: {'failed' if dead[k] else 'thin'}" for k in kb if cov[k] != "well-covered"]:
        out.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, out, cov)
