# expect: pass
# Config-driven. Replies are flat YAML, simple enough to read without PyYAML.
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HUB = "You are the coordinator of a research workflow. Reply in YAML only, block style, one line per value."
JOBS = {
    "plan": (
        HUB_MODEL,
        HUB,
        [],
        "request: {topic}\n\nSet kind to lookup for a single fact or research for a broad topic. For research, list 5-9 subtopics covering everything, emerging and disputed areas too.\n\nkind: lookup | research\nsubtopics:\n  - short name",
    ),
    "review": (
        HUB_MODEL,
        HUB,
        [],
        "topic: {topic}\ncompleted: {done}\n\nList the areas of the topic that are not covered yet, emerging and disputed too. Use missing: [] if none.\n\nmissing:\n  - short name",
    ),
    "search": (
        SPOKE_MODEL,
        "You are a web search runner. Reply in YAML only, one line per value.",
        [WEB_SEARCH],
        "goal: {topic}\nsubtopic: {name}\n{known}\nSearch for the subtopic and reply as:\n\nfindings:\n  - claim: one sentence\n    url: source url\n    date: publication date",
    ),
    "summarize": (
        SPOKE_MODEL,
        "You are a report writer. Use only the provided findings.",
        [],
        "goal: {topic}\n\nWrite a plain-text summary and flag conflicting sources.\n\n{body}",
    ),
}


def scalars(text):
    return [v.strip("\"' ") for v in re.findall(r"^\s*- (.+)$", text, re.M)]


def mappings(text):
    out = []
    for key, value in re.findall(r"^[\s-]*(claim|url|date): *(.+)$", text, re.M):
        if key == "claim":
            out.append({})
        if out:
            out[-1][key] = value.strip("\"' ")
    return [m for m in out if m.get("url", "").startswith("http")]


def to_yaml(items):
    return "".join(
        f"  - claim: {m['claim']}\n    url: {m['url']}\n    date: {m.get('date', '')}\n" for m in items
    )


def coordinator(topic, client):
    artifacts, failed, sections = {}, [], []

    def job(job_id, **env):
        model, system, tools, template = JOBS[job_id]
        try:
            r = client.messages.create(
                model=model,
                system=system,
                max_tokens=5000,
                messages=[{"role": "user", "content": template.format(topic=topic, **env)}],
                **({"tools": tools} if tools else {}),
            )
        except anthropic.APIError as e:
            failed.append(f"{job_id} {env.get('name', '')} failed: {e}")
            return ""
        return "".join(b.text for b in r.content if b.type == "text")

    def urls(name):
        return sorted({m["url"] for m in artifacts[name]})

    def reconcile(name):
        have = artifacts.setdefault(name, [])
        known = f"already_known:\n{to_yaml(have)}\nFind sources other than these.\n" if have else ""
        new = [m for m in mappings(job("search", name=name, known=known)) if m not in have]
        have += new
        return bool(new)

    plan = job("plan")
    desired = 1 if re.search(r"kind:\s*[\"']?lookup", plan) else 2
    if desired == 1:
        reconcile(topic)
    else:
        for name in scalars(plan)[:12] or [topic]:
            reconcile(name)
        for _ in range(2):
            drift = [
                n
                for n in scalars(job("review", done=", ".join(artifacts)))
                if n.lower() not in map(str.lower, artifacts)
            ][: 12 - len(artifacts)]
            if not any([reconcile(n) for n in [n for n in artifacts if len(urls(n)) < desired] + drift]):
                break
        if any(artifacts.values()):
            sections.append(
                {
                    "title": "Summary",
                    "text": job(
                        "summarize", body="".join(f"{n}:\n{to_yaml(v)}" for n, v in artifacts.items() if v)
                    ),
                    "sources": [],
                }
            )
    coverage = {
        n: "well-covered" if len(urls(n)) >= desired else "partial" if urls(n) else "missing"
        for n in artifacts
    }
    sections += [
        {
            "title": n,
            "text": "\n".join(f"{m['claim']} ({m['url']}, {m.get('date', 'undated')})" for m in v),
            "sources": urls(n),
        }
        for n, v in artifacts.items()
        if v
    ]
    degraded = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"]
    if degraded or failed:
        sections.append({"title": "Gaps", "text": "\n".join(degraded + failed), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": 1 - len(degraded) / len(coverage),
    }
