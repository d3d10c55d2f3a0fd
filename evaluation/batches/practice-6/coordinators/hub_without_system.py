# expect: hub
"""The coordinator has no system prompt."""

import re

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    def llm(q):
        r = client.messages.create(
            model=HUB_MODEL, max_tokens=4000, messages=[{"role": "user", "content": q}]
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def web(s, old):
        try:
            return (
                old
                + run_agent(
                    new_agent(
                        "Web search helper.",
                        f"Goal: {topic}\nSubtopic: {s}" + (f"\nKnown, find more: {old}" if old else ""),
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings
            )
        except Exception:
            return old

    def tag(v):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in v}))]

    if "yes" in llm(f"Is this one fact? Only yes or no: {topic}").lower():
        r, text = {topic: web(topic, [])}, ""
    else:
        r = {
            s: web(s, [])
            for s in re.findall(
                r"(?m)^- (.+)",
                llm(f"Dash-bullet 6+ subtopics of {topic}, emerging and disputed too. Names only."),
            )
        }
        extra = re.findall(
            r"(?m)^- (.+)",
            llm(
                f"Dash-bullet the areas of {topic} missing from {list(r)}, emerging and disputed too, or say done."
            ),
        )
        r |= {s: web(s, r.get(s, [])) for s in [*r, *extra] if tag(r.get(s, [])) != "well-covered"}
        text = run_agent(new_agent("Synthesis helper.", f"Summarise {topic}: {r}"), client)
    return report_of(topic, sections_of(text, r), {s: tag(v) for s, v in r.items()})
