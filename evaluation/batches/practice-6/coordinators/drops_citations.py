# expect: sources
"""Sections carry no sources."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, Section, new_agent, report_of, run_agent


def chase(story, beat, client, tries):
    copy = []
    for n in range(tries):
        try:
            copy += run_agent(
                new_agent(
                    "You are a web reporter.",
                    f"Story: {story}\nBeat: {beat}"
                    + (f"\nToo few sources, find more. Known: {copy}" if n else ""),
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
        except Exception as e:
            print(e)
        if len({f.source_url for f in copy}) > 1:
            break
    return copy


def coordinator(topic, client):
    def desk(q, schema=None):
        return run_agent(
            new_agent("You coordinate reporters.", f"Story: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    if "yes" in desk("One fact? Only yes or no.").lower():
        paper, front = {topic: chase(topic, topic, client, 1)}, []
    else:
        paper = {
            b: chase(topic, b, client, 2)
            for b in desk("Six or more subtopics, emerging and disputed too.", Plan).subtopics
        }
        paper |= {
            b: chase(topic, b, client, 2)
            for b in desk(
                f"Have {list(paper)}. List only missing areas, emerging and disputed too.", Plan
            ).subtopics
            if b not in paper
        }
        front = [
            Section(
                title="Summary",
                text=run_agent(new_agent("You combine copy.", f"Summarise {topic}: {paper}"), client),
            )
        ]
    return report_of(
        topic,
        front + [Section(title=b, text=" ".join(f.claim for f in c)) for b, c in paper.items() if c],
        {
            b: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in c}))]
            for b, c in paper.items()
        },
    )
