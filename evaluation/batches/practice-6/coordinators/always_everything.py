# expect: trap-pipeline
"""Lookups go through the full pipeline."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    heap, marks = {}, {}
    question = f"Split {topic} into at least six distinct subtopics, with emerging and disputed areas."
    for _ in range(3):
        for s in run_agent(
            new_agent("You coordinate a study.", question, model=HUB_MODEL), client, schema=Plan
        ).subtopics:
            heap.setdefault(s, [])
        for s, have in heap.items():
            if marks.get(s) == "well-covered":
                continue
            try:
                have += run_agent(
                    new_agent(
                        "You find web sources.",
                        f"Study: {topic}\nPart: {s}" + (f"\nKnown, find others: {have}" if have else ""),
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings
            except Exception as e:
                print(s, e)
            marks[s] = {0: "missing", 1: "partial"}.get(len({f.source_url for f in have}), "well-covered")
        question = f"Researched: {list(heap)}. List only the areas of {topic} that are missing, emerging and disputed too."
    return report_of(
        topic,
        sections_of(run_agent(new_agent("You combine findings.", f"Study: {topic}\n{heap}"), client), heap),
        marks,
    )
