# expect: trap-isolation
"""Synthesis is assumed to have seen the findings."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    ev, st = {}, {}

    def pi(q, schema=None):
        return run_agent(
            new_agent("You coordinate a review.", f"Enquiry: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def survey(theme):
        e = ev.setdefault(theme, [])
        try:
            e += run_agent(
                new_agent(
                    "You survey web sources.",
                    f"Question: {topic}\nTheme: {theme}" + (f"\nKnown, locate others: {e}" if e else ""),
                    [WEB_SEARCH],
                ),
                client,
                schema=Findings,
            ).findings
        except Exception as x:
            print(x)
        st[theme] = ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in e}))]

    if "FACTUAL" in pi("Respond FACTUAL (one fact) or EXPLORATORY."):
        survey(topic)
        return report_of(topic, sections_of("", ev), st)
    for t in pi("Propose six or more subtopics, including emerging and disputed ones.", Plan).subtopics:
        survey(t)
    for t in [
        *ev,
        *pi(
            f"Surveyed: {list(ev)}. List only omitted areas, including emerging and disputed ones.", Plan
        ).subtopics,
    ]:
        if st.get(t) != "well-covered":
            survey(t)
    return report_of(
        topic,
        sections_of(
            run_agent(
                new_agent("You synthesise evidence.", f"Summarise the findings above on {topic}."), client
            ),
            ev,
        ),
        st,
    )
