# expect: trap-isolation
"""Search briefs lack the goal."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def scout(name, seen, client):
    try:
        seen += run_agent(
            new_agent(
                "You are a web scout.",
                f"Please research {name}." + (f" Known, find more: {seen}" if seen else ""),
                [WEB_SEARCH],
            ),
            client,
            schema=Findings,
        ).findings
    except Exception as e:
        print(e)


def rank(seen):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in seen}))]


def coordinator(topic, client):
    def chief(q, schema=None):
        return run_agent(new_agent("You coordinate scouts.", q, model=HUB_MODEL), client, schema=schema)

    broad = "broad" in chief(f"Answer fact or broad, one word: {topic}").lower()
    bag = {
        n: []
        for n in (
            chief(f"Six or more subtopics of {topic}, emerging and disputed too.", Plan).subtopics
            if broad
            else [topic]
        )
    }
    for n in bag:
        scout(n, bag[n], client)
    text = ""
    if broad:
        bag = {
            n: []
            for n in chief(
                f"Which areas of {topic} are missing from {list(bag)}? Emerging and disputed count.", Plan
            ).subtopics
        } | bag
        for n in [n for n in bag if rank(bag[n]) != "well-covered"]:
            scout(n, bag[n], client)
        text = run_agent(new_agent("You synthesise.", f"Sum up {topic}: {bag}"), client)
    return report_of(topic, sections_of(text, bag), {n: rank(v) for n, v in bag.items()})
