# expect: failures
"""One failed area crashes the run."""

from concurrent.futures import ThreadPoolExecutor

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, Findings, Plan, new_agent, report_of, run_agent, sections_of


def coordinator(topic, client):
    res = {}

    def orch(q, schema=None):
        return run_agent(
            new_agent("Coordinator of research workers.", f"Query: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def work(k):
        old = res.get(k, [])
        return k, old + run_agent(
            new_agent(
                "Search worker.",
                f"Goal: {topic}\nScope: {k}" + (f"\nKnown, need more: {old}" if old else ""),
                [WEB_SEARCH],
            ),
            client,
            schema=Findings,
        ).findings

    def fan(keys):
        with ThreadPoolExecutor(6) as pool:
            res.update(list(pool.map(work, keys)))
        return {
            k: {0: "missing", 1: "partial"}.get(len({f.source_url for f in v}), "well-covered")
            for k, v in res.items()
        }

    if "true" in orch("Single fact? true or false only.").lower():
        cov = fan([topic])
        return report_of(topic, sections_of("", res), cov)
    cov = fan(orch("6-10 distinct subtopics, emerging and disputed included.", Plan).subtopics)
    more = orch(
        f"Done: {list(res)}. List only missing areas, emerging and disputed included.", Plan
    ).subtopics
    cov = fan([k for k in dict.fromkeys([*res, *more]) if cov.get(k) != "well-covered"])
    return report_of(
        topic,
        sections_of(run_agent(new_agent("Synthesis worker.", f"Summarise {topic}: {res}"), client), res),
        cov,
    )
