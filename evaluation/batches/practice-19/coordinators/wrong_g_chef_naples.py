# expect: trap-isolation
"""Mistake: the summary writer is told to use "the findings above" but is never given them."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent


def links(t):
    return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]]+", t)})


def coordinator(topic, client):
    def chef(q):
        return run_agent(
            new_agent(
                "You are the head of a research brigade and coordinate the stations.", q, model=HUB_MODEL
            ),
            client,
        )

    def menu(q):
        return list(
            dict.fromkeys(
                re.findall(r"^- (.+)$", chef(q + " One short name per line, starting with '- '."), re.M)
            )
        )

    def cook(dish, extra=""):
        try:
            return run_agent(
                new_agent(
                    "You search the web for facts.",
                    f"Topic: {topic}\nYour subtopic: {dish}\nOne fact per line, with URL and date in brackets.{extra}",
                    [WEB_SEARCH],
                ),
                client,
            )
        except (anthropic.APIError, BadReply):
            return "The search failed."

    if "SIMPLE" in chef(f"Order: {topic}\nSay SIMPLE if it is one fact, BROAD if a big topic. One word."):
        t = cook(topic)
        return report_of(
            topic,
            [Section(title="Answer", text=t, sources=links(t))],
            {topic: "well-covered" if links(t) else "missing"},
        )
    plates = {
        d: cook(d)
        for d in menu(
            f"Divide {topic} in five or more subtopics that cover everything, also emerging and disputed."
        )
    }
    plates |= {
        d: cook(d)
        for d in menu(
            f"Topic: {topic}. We did: {', '.join(plates)}. Which areas are missing, also emerging and disputed? If none, no list."
        )
        if d not in plates
    }
    for d, t in plates.items():
        if len(links(t)) < 2:
            plates[d] += "\n" + cook(d, f"\nAlready known:\n{t}\nFind other sources.")
    top = run_agent(
        new_agent("You combine findings in a summary.", f"Topic: {topic}\nSummarise the findings above."),
        client,
    )
    return report_of(
        topic,
        [Section(title="Summary", text=top)]
        + [Section(title=d, text=t, sources=links(t)) for d, t in plates.items()],
        {d: ["missing", "partial", "well-covered"][min(2, len(links(t)))] for d, t in plates.items()},
    )
