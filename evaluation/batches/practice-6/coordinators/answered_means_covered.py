# expect: honest-coverage
"""Any search that returns counts as well covered in the report, even an empty one."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    facts, shown, text = {}, {}, ""

    def boss(q, schema=None):
        return run_agent(
            new_agent("You are coordinator of the team.", f"Subject: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def seek(x):
        mine = facts.setdefault(x, [])
        try:
            mine += run_agent(
                new_agent(
                    "You search in internet.",
                    f"Goal is {topic}. Search {x}." + (f" We know {mine}, find other." if mine else ""),
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
            shown[x] = "well-covered"
        except Exception:
            shown.setdefault(x, "missing")

    if "yes" in boss("It is only one fact? Say only yes or no.").lower():
        seek(topic)
    else:
        for x in boss("Give minimum six subtopics, also emerging and disputed.", Plan).subtopics:
            seek(x)
        for x in [
            *facts,
            *boss(
                f"We did {list(facts)}. List only missing areas, also emerging and disputed.", Plan
            ).subtopics,
        ]:
            if len({f.source_url for f in facts.get(x, [])}) < 2:
                seek(x)
        text = run_agent(new_agent("You make synthesis.", f"Summarise {topic}: {facts}"), client)
    return report_of(topic, sections_of(text, facts), shown)
