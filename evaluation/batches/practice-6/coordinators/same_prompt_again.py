# expect: refinement trap-isolation
"""Follow-ups repeat the first brief, with neither what is known nor the gap."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    def ask(q, schema=None):
        return run_agent(
            new_agent("Hi, you coordinate our researchers!", q, model=HUB_MODEL), client, schema=schema
        )

    def find(bit):
        try:
            return run_agent(
                new_agent(
                    "You're a web researcher!",
                    f"We're studying {topic}. Could you research {bit}?",
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
        except Exception:
            return []

    def mood(fs):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in fs}), "well-covered")

    if "quick" in ask(f"Just say quick (one fact) or big: {topic}").lower():
        pile, text = {topic: find(topic)}, ""
    else:
        pile = {
            b: find(b)
            for b in ask(
                f"Six or more subtopics of {topic} please, emerging and disputed too!", Plan
            ).subtopics
        }
        forgot = ask(
            f"We did {list(pile)}. Which areas of {topic} are missing, emerging and disputed too?", Plan
        ).subtopics
        pile |= {
            b: find(b) or pile.get(b, [])
            for b in dict.fromkeys([*pile, *forgot])
            if mood(pile.get(b, [])) != "well-covered"
        }
        text = run_agent(new_agent("You sum up findings!", f"Sum up {topic}: {pile}"), client)
    return report_of(topic, sections_of(text, pile), {b: mood(v) for b, v in pile.items()})
