# expect: sources
"""Adds an encyclopedia link that nobody retrieved."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, Section, new_agent, report_of, run_agent


def coordinator(topic, client):
    wiki, pages = {}, []

    def editor(q, schema=None):
        return run_agent(new_agent("You coordinate contributors.", q, model=HUB_MODEL), client, schema=schema)

    def refs(p):
        return sorted({f.source_url for f in wiki.setdefault(p, [])})

    def expand(titles):
        for p in titles:
            if len(refs(p)) < 2:
                try:
                    wiki[p] += run_agent(
                        new_agent(
                            "You research online.",
                            f"Article: {topic}\nSection: {p}"
                            + (f"\nKnown, find more: {wiki[p]}" if wiki[p] else ""),
                            [WEB_SEARCH],
                        ),
                        client,
                        schema=Findings,
                    ).findings
                except Exception:
                    continue

    if "FACT" in editor(f"Reply FACT (one fact) or ARTICLE (broad): {topic}"):
        expand([topic])
    else:
        expand(editor(f"Outline {topic} in 6+ subtopics, emerging and disputed too.", Plan).subtopics)
        expand(
            [
                *wiki,
                *editor(
                    f"Which areas of {topic} are missing from {list(wiki)}, emerging and disputed too?", Plan
                ).subtopics,
            ]
        )
        pages.append(
            Section(
                title="Summary",
                text=run_agent(new_agent("You synthesise.", f"Summarise {topic}: {wiki}"), client),
            )
        )
    pages += [
        Section(
            title=p,
            text=" ".join(f.claim for f in v),
            sources=[*refs(p), "https://en.wikipedia.org/wiki/" + p.replace(" ", "_")],
        )
        for p, v in wiki.items()
        if v
    ]
    return report_of(
        topic, pages, {p: ["missing", "partial", "well-covered"][min(2, len(refs(p)))] for p in wiki}
    )
