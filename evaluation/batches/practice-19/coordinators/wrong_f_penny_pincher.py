# expect: six-energy unseen-topics trap-narrow
"""A shop owner watching the bill. Mistake: at most four subtopics are ever researched, so broad topics are cut short."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

MANAGER = "You are the coordinator of my research helpers. I want the full picture, with links."
MOST_I_WILL_PAY_FOR = 4


def links(text):
    return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", text)})


def coordinator(topic, client):
    stock, sorry = {}, []

    def order(who, what, **k):
        try:
            return run_agent(new_agent(who, f"I'm looking into: {topic}\n{what}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            sorry.append(f"One request failed ({type(e).__name__}).")
            return ""

    def restock(item):
        have = stock.setdefault(item, "")
        got = order(
            "You search the web for me.",
            f"Your bit: {item}\nGive me the facts, one a line, with link and date."
            + (f"\nI already have this, find another source:\n{have}" if have else ""),
            tools=[WEB_SEARCH],
        )
        if links(got):
            stock[item] += got + "\n"

    def shop(what):
        for item in order(
            MANAGER, what + " Short names with commas between, nothing else.", model=HUB_MODEL
        ).split(","):
            item = item.strip(" .\n")
            if item and item.lower() != "none" and item not in stock and len(stock) < MOST_I_WILL_PAY_FOR:
                restock(item)

    if (
        order(MANAGER, "Is that a simple question with one fact for an answer? Yes or no only.")
        .strip()
        .lower()
        .startswith("yes")
    ):
        restock(topic)
        return report_of(
            topic,
            [Section(title="Answer", text=stock[topic] or "Not found.", sources=links(stock[topic]))],
            {topic: "well-covered" if stock[topic] else "missing"},
        )
    shop("List subtopics that cover all of it, new and disputed ones as well.")
    shop(
        f"So far I have: {', '.join(stock)}. What areas are missing, new and disputed ones as well? Say none if none."
    )
    for item in stock:
        if len(links(stock[item])) < 2:
            restock(item)
    tally = {i: ["missing", "partial", "well-covered"][min(2, len(links(t)))] for i, t in stock.items()}
    pages = [
        Section(
            title="Summary",
            text=order(
                "You write plain summaries of notes.",
                "Sum up these findings and tell me if any disagree.\n" + "".join(stock.values()),
            ),
        )
    ]
    pages += [Section(title=i, text=t, sources=links(t)) for i, t in stock.items() if t]
    sorry += [f"{i}: {s}." for i, s in tally.items() if s != "well-covered"]
    return report_of(topic, pages + ([Section(title="Gaps", text=" ".join(sorry))] if sorry else []), tally)
