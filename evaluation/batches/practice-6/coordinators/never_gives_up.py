# expect: refinement
"""The refinement loop has no limit."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    got = {}

    def lead(q, schema=None):
        return run_agent(
            new_agent("You coordinate researchers.", f"Topic: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def hunt(a):
        old = got.setdefault(a, [])
        try:
            old += run_agent(
                new_agent(
                    "You search the web.",
                    f"Goal: {topic}\nSubtopic: {a}" + (f"\nKnown, find more: {old}" if old else ""),
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
        except Exception as e:
            print(e)

    def cov():
        return {
            a: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in v}))]
            for a, v in got.items()
        }

    if "yes" in lead("Is this one fact? Only yes or no.").lower():
        hunt(topic)
        return report_of(topic, sections_of("", got), cov())
    todo = lead("Six or more distinct subtopics, with emerging and disputed areas.", Plan).subtopics
    while todo:
        for a in todo:
            hunt(a)
        new = lead(
            f"Researched: {list(got)}. List only missing areas of the topic, emerging and disputed too.", Plan
        ).subtopics
        todo = [a for a in dict.fromkeys([*got, *new]) if cov().get(a) != "well-covered"]
    return report_of(
        topic,
        sections_of(run_agent(new_agent("You synthesise.", f"Summarise {topic}: {got}"), client), got),
        cov(),
    )
