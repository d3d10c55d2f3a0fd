# expect: refinement
"""A gap anywhere sends every area out again."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def sweep(goal, table, client):
    for row, cells in table.items():
        try:
            cells += run_agent(
                new_agent(
                    "You gather web evidence.",
                    f"Goal: {goal}\nSubtopic: {row}" + (f"\nKnown, find more: {cells}" if cells else ""),
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
        except Exception as e:
            print(row, e)
    return {
        r: ("missing", "partial", "well-covered")[min(2, len({f.source_url for f in c}))]
        for r, c in table.items()
    }


def coordinator(topic, client):
    def top(q, schema=None):
        return run_agent(
            new_agent("You are the coordinator.", f"{topic}\n\n{q}", model=HUB_MODEL), client, schema=schema
        )

    wide = "WIDE" in top("Reply FACT or WIDE.")
    table = {
        r: []
        for r in (
            top("List 6+ distinct subtopics, emerging and disputed included.", Plan).subtopics
            if wide
            else [topic]
        )
    }
    score, text = sweep(topic, table, client), ""
    if wide:
        for _ in range(2):
            table = {
                r: []
                for r in top(
                    f"Researched {list(table)}. List only missing areas, emerging and disputed included.",
                    Plan,
                ).subtopics
            } | table
            if any(score.get(r) != "well-covered" for r in table):
                score = sweep(topic, table, client)
        text = run_agent(new_agent("You synthesise.", f"Summarise {topic}: {table}"), client)
    return report_of(topic, sections_of(text, table), score)
