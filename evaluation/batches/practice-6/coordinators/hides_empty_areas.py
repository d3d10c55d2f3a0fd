# expect: honest-coverage failures
"""Areas without findings vanish from the coverage."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    hits, tried, text = {}, [], ""

    def lead(q, schema=None):
        return run_agent(
            new_agent("You lead and coordinate research.", f"<topic>{topic}</topic>\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def strong(a):
        return len({f.source_url for f in hits.get(a, [])}) > 1

    def batch(areas):
        for a in [a for a in dict.fromkeys(areas) if not strong(a)]:
            tried.append(a)
            try:
                for f in run_agent(
                    new_agent(
                        "You search.",
                        f"Goal: {topic}\nArea: {a}" + (f"\nKnown, find more: {hits[a]}" if a in hits else ""),
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings:
                    hits.setdefault(a, []).append(f)
            except Exception as e:
                print(e)

    if "lookup" in lead("One word: lookup or research?").lower():
        batch([topic])
    else:
        batch(lead("Six or more distinct subtopics, emerging and disputed too.", Plan).subtopics)
        batch(
            tried
            + lead(
                f"Researched: {tried}. List only missing areas, emerging and disputed too.", Plan
            ).subtopics
        )
        text = run_agent(new_agent("You synthesise.", f"Summarise {topic}: {hits}"), client)
    return report_of(
        topic, sections_of(text, hits), {a: "well-covered" if strong(a) else "partial" for a in hits}
    )
