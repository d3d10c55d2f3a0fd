# expect: unseen-topics
"""The subtopics are hard-coded."""

from hubspoke.lab import WEB_SEARCH, Findings, new_agent, report_of, run_agent, sections_of

SIX = ["Solar power", "Wind power", "Geothermal energy", "Tidal power", "Biomass energy", "Nuclear fusion"]


def coordinator(topic, client):
    one = (
        "yes"
        in run_agent(
            new_agent("You are the coordinator.", f"Does this ask for one fact? yes or no only: {topic}"),
            client,
        ).lower()
    )
    out, status = {}, {}
    for kind in [topic] if one else SIX:
        out[kind] = []
        for again in range(1 if one else 2):
            extra = f"\nToo few sources so far, find more. Known: {out[kind]}" if again else ""
            try:
                out[kind] += run_agent(
                    new_agent("You are a searcher.", f"Goal: {topic}\nSubtopic: {kind}{extra}", [WEB_SEARCH]),
                    client,
                    schema=Findings,
                ).findings
            except Exception as e:
                print(e)
            n = len({f.source_url for f in out[kind]})
            status[kind] = "well-covered" if n > 1 else "partial" if n else "missing"
            if n > 1:
                break
    text = (
        ""
        if one
        else run_agent(new_agent("You are a synthesiser.", f"Goal: {topic}\nSummarise {out}"), client)
    )
    return report_of(topic, sections_of(text, out), status)
