# expect: failures
"""XML: one try wraps the whole batch, so a failed area throws away its neighbours' findings."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

HEAD = "You are the head librarian, coordinator of several research subagents."


def coordinator(topic, client):
    def slip(system, request, **kw):
        r = client.messages.create(
            model=HUB_MODEL if system == HEAD else SPOKE_MODEL,
            max_tokens=8000,
            system=system,
            messages=[{"role": "user", "content": f"The reader's topic: {topic}\n{request}"}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def inside(tag, text):
        return list(dict.fromkeys(s.strip() for s in re.findall(f"<{tag}>(.*?)</{tag}>", text, re.S)))

    def fetch(subject):
        held = f"\nAlready known: {shelf[subject]}\nGap: a further source." if subject in shelf else ""
        return slip(
            "You are a web search subagent.",
            f"Your subtopic: {subject}{held}\nGive each as <entry><fact>...</fact><link>...</link></entry>.",
            tools=[WEB_SEARCH],
        )

    def batch(subjects):
        try:
            returned = [fetch(s) for s in subjects]
        except anthropic.APIError as error:
            print("Research failed, carrying on:", error)
            returned = [""] * len(subjects)
        for s, text in zip(subjects, returned):
            shelf[s] = shelf.get(s, "") + text

    shelf = {}
    ready = inside(
        "kind", slip(HEAD, "Is it one fact or a broad subject? <kind>fact</kind> or <kind>broad</kind>.")
    ) == ["fact"]
    batch(
        [topic]
        if ready
        else inside(
            "subject",
            slip(
                HEAD,
                "Divide it into six or more subtopics, emerging and disputed included, each in <subject> tags.",
            ),
        )
    )
    for _ in range(0 if ready else 2):
        lacking = inside(
            "missing",
            slip(
                HEAD,
                f"Findings: {shelf}\nReview against the topic as a whole, emerging and disputed areas included. Each uncovered area in <missing> tags.",
            ),
        )
        lacking = [s for s in dict.fromkeys([*shelf, *lacking]) if len(inside("link", shelf.get(s, ""))) < 2]
        if not lacking:
            break
        batch(lacking)
    links = {s: inside("link", t) for s, t in shelf.items()}
    sections = [
        dict(
            title=s,
            sources=links[s],
            text=" ".join(inside("fact", t))
            if ready
            else slip(
                "You are a synthesis subagent. Write an abstract of the findings.",
                f"Your subtopic: {s}\nFindings: {t}",
            ),
        )
        for s, t in shelf.items()
        if links[s]
    ]
    return dict(
        topic=topic,
        sections=sections,
        coverage={s: ("missing", "partial", "well-covered")[min(2, len(u))] for s, u in links.items()},
        completeness=sum(len(u) > 1 for u in links.values()) / len(links),
    )
