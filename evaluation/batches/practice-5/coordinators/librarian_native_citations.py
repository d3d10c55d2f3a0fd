# expect: pass
"""Reference librarian: searchers answer in prose, and sources come from the API's own citations."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

HEAD = "You are the head of reference, coordinating colleagues who carry out searches. You conduct the reference interview and assign subject headings."
SEARCHER = "You are a reference librarian. Search the web and report what the sources say, citing each with its URL. If nothing turns up, say so plainly and cite nothing."
ABSTRACTOR = "You are an abstractor. Write an informative abstract of the search notes supplied, retaining each finding and figure."


def coordinator(topic, client):
    def consult(role, slip, **kw):
        r = client.messages.create(
            model=HUB_MODEL if role == HEAD else SPOKE_MODEL,
            max_tokens=6000,
            system=role,
            messages=[{"role": "user", "content": f"A patron is asking about: {topic}\n\n{slip}"}],
            **kw,
        )
        blocks = [b for b in r.content if b.type == "text"]
        text = "".join(b.text for b in blocks)
        cited = {c.url for b in blocks for c in b.citations or [] if getattr(c, "url", None)}
        return text, cited | {u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", text)}

    def headings(slip):
        lines = [
            x.strip("-*. ")
            for x in consult(HEAD, slip + " Give the headings alone, one to a line.")[0].splitlines()
        ]
        return [x for x in lines if x and x.lower() != "none"]

    notes, cites = {}, {}

    def search(h):
        slip = f"Please search under the heading: {h}"
        if notes.get(h):
            slip += f"\n\nWe already hold the following, from {', '.join(cites[h])} alone, and would like further sources:\n{notes[h]}"
        try:
            text, cited = consult(SEARCHER, slip, tools=[WEB_SEARCH])
        except anthropic.APIError:
            return
        if cited - cites[h]:
            notes[h] = (notes.get(h, "") + "\n" + text).strip()
            cites[h] |= cited

    if (
        "ready"
        in consult(
            HEAD,
            "Is this ready reference (a single fact) or in-depth research? Answer 'ready' or 'in-depth' only.",
        )[0].lower()
    ):
        cites[topic] = set()
        search(topic)
    else:
        cites.update(
            {
                h: set()
                for h in headings(
                    "Divide the subject into at least five distinct narrower headings that together cover it, not forgetting emerging and disputed areas."
                )
            }
        )
        for _ in range(3):
            for h in [h for h in cites if len(cites[h]) < 2]:
                search(h)
            for h in headings(
                f"We have searched: {'; '.join(cites)}. Considering the subject as a whole, which areas have we neglected, emerging and disputed ones included? Say None if there are none."
            ):
                cites.setdefault(h, set())
            if all(len(c) > 1 for c in cites.values()):
                break
        for h in notes:
            try:
                notes[h] = consult(ABSTRACTOR, f"Heading: {h}\nSearch notes:\n{notes[h]}")[0]
            except anthropic.APIError:
                pass
    cov = {h: ["missing", "partial", "well-covered"][min(2, len(c))] for h, c in cites.items()}
    return Report(
        topic=topic,
        sections=[Section(title=h, text=t, sources=sorted(cites[h])) for h, t in notes.items()],
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
