# expect: trap-narrow
"""Never checks for areas that the plan left out."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of

ROLE = "You are the coordinator of search agents."


def coordinator(topic, client):
    single = (
        "single"
        in run_agent(new_agent(ROLE, f"Reply single (one fact) or multi (broad): {topic}"), client).lower()
    )
    names = (
        [topic]
        if single
        else run_agent(
            new_agent(
                ROLE,
                f"Decompose {topic} into 6+ subtopics, with emerging and disputed areas.",
                model=HUB_MODEL,
            ),
            client,
            schema=Plan,
        ).subtopics
    )
    memory, levels = {n: [] for n in names}, dict.fromkeys(names, 0)
    for _ in range(1 if single else 3):
        for n in [n for n in names if levels[n] < 2]:
            tail = f"\nKnown, find other sources: {memory[n]}" if memory[n] else ""
            try:
                memory[n] += run_agent(
                    new_agent("You are a search agent.", f"Goal: {topic}\nSubtopic: {n}{tail}", [WEB_SEARCH]),
                    client,
                    schema=Findings,
                ).findings
            except Exception as e:
                print(e)
            levels[n] = min(2, len({f.source_url for f in memory[n]}))
    text = (
        ""
        if single
        else run_agent(new_agent("You are a synthesis agent.", f"Summarise {topic}: {memory}"), client)
    )
    return report_of(
        topic,
        sections_of(text, memory),
        {n: ["missing", "partial", "well-covered"][v] for n, v in levels.items()},
    )
