# expect: six-energy unseen-topics
"""The report keeps only three of the researched areas."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    deck = {}

    def vp(q, schema=None):
        return run_agent(
            new_agent("You coordinate analysts.", f"Ask: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def rag(s):
        return {0: "missing", 1: "partial"}.get(
            len({f.source_url for f in deck.setdefault(s, [])}), "well-covered"
        )

    fast = "FAST" in vp("Reply FAST for one fact, else DEEP.")
    slides = (
        [topic] if fast else vp("Name 6+ distinct subtopics, emerging and disputed included.", Plan).subtopics
    )
    for phase in range(1 if fast else 3):
        if phase:
            slides = [
                *deck,
                *vp(
                    f"Covered: {list(deck)}. List only missing areas, emerging and disputed included.", Plan
                ).subtopics,
            ]
        for s in filter(lambda s: rag(s) != "well-covered", slides):
            try:
                deck[s] += run_agent(
                    new_agent(
                        "Desk researcher.",
                        f"Goal: {topic}\nSubtopic: {s}"
                        + (f"\nKnown, need more: {deck[s]}" if deck[s] else ""),
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings
            except Exception as e:
                print(e)
    short = dict(list(deck.items())[:3])
    text = "" if fast else run_agent(new_agent("Summary writer.", f"Summarise {topic}: {short}"), client)
    return report_of(topic, sections_of(text, short), {s: rag(s) for s in deck})
