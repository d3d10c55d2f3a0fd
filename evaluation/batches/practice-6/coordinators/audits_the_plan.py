# expect: trap-narrow
"""Reviews against the plan only."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def fetch(t, s, prior, c):
    try:
        return (
            prior
            + run_agent(
                new_agent(
                    "Web analyst.",
                    f"Objective: {t}\nWorkstream: {s}"
                    + (f"\nOn file, need others: {prior}" if prior else ""),
                    [WEB_SEARCH],
                ),
                c,
                schema=Findings,
            ).findings
        )
    except Exception:
        return prior


def coordinator(topic, client):
    def pm(q, schema=None):
        return run_agent(
            new_agent("You are the coordinating manager.", q, model=HUB_MODEL), client, schema=schema
        )

    small = "lookup" in pm(f"One word, lookup or study: {topic}").lower()
    plan = (
        [topic]
        if small
        else pm(
            f"Divide {topic} into six or more subtopics, including emerging and disputed areas.", Plan
        ).subtopics
    )
    data, text = {s: fetch(topic, s, [], client) for s in plan}, ""
    if not small:
        for s in pm(
            f"Plan: {plan}\nFindings: {data}\nList only the planned subtopics with fewer than two sources.",
            Plan,
        ).subtopics:
            if s in data:
                data[s] = fetch(topic, s, data[s], client)
        text = run_agent(new_agent("Synthesis analyst.", f"Summarise {topic}: {data}"), client)
    return report_of(
        topic,
        sections_of(text, data),
        {
            s: {0: "missing", 1: "partial"}.get(len({f.source_url for f in v}), "well-covered")
            for s, v in data.items()
        },
    )
