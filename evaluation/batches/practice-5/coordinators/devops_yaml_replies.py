# expect: pass
"""DevOps engineer: briefs and replies are YAML, read with regular expressions."""

import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

CONTROL = "You are the control plane that coordinates research jobs. Reply in YAML only, with no comments."
RUNNER = "You are a search job. Search the web for spec.subtopic. Reply in YAML:\nartifacts:\n  - fact: <one line>\n    url: <source>\nUse artifacts: [] when nothing is found."
PACKAGER = "You are a write-up job. Turn spec.artifacts into one plain paragraph with every fact kept."


def coordinator(topic, client):
    def apply(system, spec, **kw):
        r = client.messages.create(
            model=HUB_MODEL if system == CONTROL else SPOKE_MODEL,
            max_tokens=6000,
            system=system,
            messages=[{"role": "user", "content": f"goal: {topic}\n{spec}"}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def seq(text):
        return [x.strip("\"' ") for x in re.findall(r"(?m)^\s*- (.+)$", text)]

    def urls(job):
        return sorted({u for _, u in status[job]})

    def manifest(job):
        return "".join(f"\n    - fact: {f}\n      url: {u}" for f, u in status[job])

    def reconcile(job):
        spec = f"spec:\n  subtopic: {job}" + (
            f"\n  gap: needs a second source\n  already_known:{manifest(job)}" if status[job] else ""
        )
        try:
            out = apply(RUNNER, spec, tools=[WEB_SEARCH])
        except Exception:
            return
        pairs = [
            (f.strip("\"' "), u)
            for f, u in re.findall(r"fact:\s*(.+)\n\s*url:\s*[\"']?(https?://[^\s\"']+)", out)
        ]
        status[job] += [p for p in pairs if p not in status[job]]

    oneshot = re.search(
        r"single_fact:\s*true",
        apply(CONTROL, "Is the goal a question that one fact answers? Reply:\nsingle_fact: true|false"),
        re.I,
    )
    status = {
        j: []
        for j in (
            [topic]
            if oneshot
            else seq(
                apply(
                    CONTROL,
                    "Split the goal into at least five non-overlapping subtopics, emerging and disputed areas included. Reply:\nmatrix:\n  - <short name>",
                )
            )
        )
    }
    for _ in range(3):
        unready = [j for j in status if len(urls(j)) < 2]
        if not unready:
            break
        for j in unready:
            reconcile(j)
        if oneshot:
            break
        for j in seq(
            apply(
                CONTROL,
                f"researched: [{', '.join(status)}]\nDesired state is full coverage of the goal itself, emerging and disputed areas included. Which areas are missing? Reply:\ndrift:\n  - <short name>\nor drift: []",
            )
        ):
            status.setdefault(j, [])
    sections = []
    for j in filter(urls, status):
        text = " ".join(f for f, _ in status[j])
        if not oneshot:
            try:
                text = apply(PACKAGER, f"spec:\n  subtopic: {j}\n  artifacts:{manifest(j)}")
            except Exception:
                pass
        sections.append({"title": j, "text": text, "sources": urls(j)})
    cov = {j: ["missing", "partial", "well-covered"][min(2, len(urls(j)))] for j in status}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
