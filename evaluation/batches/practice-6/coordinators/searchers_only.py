# expect: hub
"""Only one kind of subagent."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    def hub(q, schema=None):
        return run_agent(new_agent("You coordinate research.", q, model=HUB_MODEL), client, schema=schema)

    tiny = "tiny" in hub(f"One word, tiny (one fact) or wide: {topic}").lower()
    todo = (
        [topic]
        if tiny
        else hub(f"Six or more subtopics for {topic}, emerging and disputed too.", Plan).subtopics
    )
    d, c = {}, {}
    for last in [True] if tiny else [False, False, True]:
        for s in todo:
            v = d.setdefault(s, [])
            try:
                v += run_agent(
                    new_agent(
                        "Search subagent.",
                        f"Goal: {topic}\nArea: {s}" + (f"\nKnown, find more: {v}" if v else ""),
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings
            except Exception as e:
                print(e)
            c[s] = {0: "missing", 1: "partial"}.get(len({f.source_url for f in v}), "well-covered")
        if not last:
            gaps = hub(f"Areas of {topic} missing from {list(d)}? Emerging and disputed too.", Plan).subtopics
            todo = [s for s in dict.fromkeys([*d, *gaps]) if c.get(s) != "well-covered"]
    return report_of(topic, sections_of("", d), c)
