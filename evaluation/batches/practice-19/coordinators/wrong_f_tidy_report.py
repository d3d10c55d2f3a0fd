# expect: honest-coverage failures
"""A marketer. Mistake: subtopics with no findings are dropped before coverage is computed, so the report looks complete."""

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = "You're the coordinator of our insights team. We want a 360-degree view backed by real sources."


def coordinator(topic, client):
    deck = {}

    def chat(role, message, **k):
        try:
            return run_agent(new_agent(role, f"Our topic: {topic}\n{message}", **k), client)
        except (anthropic.APIError, BadReply) as e:
            print("Request failed:", e)
            return ""

    notes = lambda fs: "\n".join(f"{f.claim} | {f.source_url} | {f.date}" for f in fs)
    strong = lambda fs: len({f.source_url for f in fs}) > 1

    def scout(theme):
        have = deck.setdefault(theme, [])
        reply = chat(
            "You're a web researcher.",
            f"Your theme: {theme}\nGive me one insight per line, like this: insight | URL | date"
            + (f"\nWe have these already, so find fresh sources:\n{notes(have)}" if have else ""),
            tools=[WEB_SEARCH],
        )
        for bits in ([b.strip() for b in line.split("|")] for line in reply.splitlines()):
            if (
                len(bits) == 3
                and bits[1].startswith("http")
                and (f := Finding(claim=bits[0], source_url=bits[1], date=bits[2])) not in have
            ):
                have.append(f)

    def brainstorm(message):
        for line in chat(
            LEAD, message + " Short names as a dash-bulleted list, please.", model=HUB_MODEL
        ).splitlines()[:14]:
            if line.startswith("- ") and line[2:].strip() not in deck:
                scout(line[2:].strip())

    if chat(LEAD, "Is this a quick one-fact question? Just say YES or NO.").strip().upper().startswith("YES"):
        scout(topic)
        return report_of(topic, sections_of("", deck), {topic: "well-covered" if deck[topic] else "missing"})
    brainstorm("Give me 6 to 10 subtopics that cover the whole landscape, emerging and debated ones too.")
    brainstorm(
        f"We've covered: {', '.join(deck)}. Which areas are missing, emerging and debated ones too? If none, say so without a list."
    )
    for theme in deck:
        if not strong(deck[theme]):
            scout(theme)
    slides = {theme: fs for theme, fs in deck.items() if fs}  # no empty slides!
    story = chat(
        "You're a copywriter who sticks to the facts given.",
        "Summarize these findings and mention any that conflict.\n" + notes(sum(slides.values(), [])),
    )
    return report_of(
        topic,
        sections_of(story, slides),
        {theme: "well-covered" if strong(fs) else "partial" for theme, fs in slides.items()},
    )
