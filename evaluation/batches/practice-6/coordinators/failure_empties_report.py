# expect: failures
"""One failure discards every finding."""

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


def coordinator(topic, client):
    tx, text = {}, ""

    def ctl(q, schema=None):
        return run_agent(
            new_agent("You coordinate a research job.", f"Job: {topic}\n{q}", model=HUB_MODEL),
            client,
            schema=schema,
        )

    def size(k):
        return len({f.source_url for f in tx.setdefault(k, [])})

    def apply(keys):
        for k in keys:
            if size(k) < 2:
                tx[k] += run_agent(
                    new_agent(
                        "You query the web.",
                        f"Goal: {topic}\nSubtopic: {k}" + (f"\nKnown, find more: {tx[k]}" if tx[k] else ""),
                        [WEB_SEARCH],
                    ),
                    client,
                    schema=Findings,
                ).findings

    try:
        if "LOOKUP" in ctl("Reply LOOKUP or SURVEY."):
            apply([topic])
        else:
            apply(ctl("6+ distinct subtopics, emerging and disputed too.", Plan).subtopics)
            apply(
                [
                    *tx,
                    *ctl(
                        f"Done: {list(tx)}. List only missing areas, emerging and disputed too.", Plan
                    ).subtopics,
                ]
            )
            text = run_agent(new_agent("You synthesise.", f"Summarise {topic}: {tx}"), client)
    except (anthropic.APIError, BadReply):
        return report_of(topic, [], dict.fromkeys(tx or [topic], "missing"))
    return report_of(
        topic,
        sections_of(text, tx),
        {k: {0: "missing", 1: "partial"}.get(size(k), "well-covered") for k in tx},
    )
