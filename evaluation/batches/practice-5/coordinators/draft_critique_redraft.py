# expect: pass
"""PhD student: the exam's cycle, in which a draft is synthesised, refereed, patched and written again."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

PI = "You are the principal investigator coordinating research assistants on a literature survey."
RA = "You are a research assistant. Search the literature on the web. Give one finding per bullet, ending with its URL in parentheses. Report a null result honestly."
AUTHOR = "You are the first author. Synthesise the notes into a short survey that mentions every theme. Claim nothing beyond the notes."


def coordinator(topic, client):
    def query(role, text, **kw):
        r = client.messages.create(
            model=HUB_MODEL if role == PI else SPOKE_MODEL,
            max_tokens=8000,
            system=role,
            messages=[{"role": "user", "content": f"Research question: {topic}\n\n{text}"}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def enumerate_items(text):
        return [t.strip() for t in re.findall(r"\\item\s+(.+)", text)]

    def bib(t):
        return sorted({u.rstrip(".,") for u in re.findall(r"https?://[^\s)\]]+", " ".join(notes[t]))})

    def read(t):
        prior = (
            "\nPrior notes, which rest on a single source; please find others:\n" + "\n".join(notes[t])
            if notes[t]
            else ""
        )
        try:
            notes[t] += [
                x
                for x in query(RA, f"Your theme: {t}{prior}", tools=[WEB_SEARCH]).splitlines()
                if "http" in x and x not in notes[t]
            ]
        except anthropic.APIError:
            pass

    draft = ""
    if (
        "factoid"
        in query(
            PI, "Is this a factoid or does it merit a survey? Answer with one word: factoid or survey."
        ).lower()
    ):
        notes = {topic: []}
        read(topic)
    else:
        notes = {
            t: []
            for t in enumerate_items(
                query(
                    PI,
                    "Propose a taxonomy of at least five disjoint themes, including nascent and contested lines of work. Write each as a LaTeX \\item on its own line, name only.",
                )
            )
        }
        for _revision in range(3):
            weak = [t for t in notes if len(bib(t)) < 2]
            if not weak:
                break
            for t in weak:
                read(t)
            material = "\n\n".join(f"Theme: {t}\n" + "\n".join(n) for t, n in notes.items() if n)
            try:
                draft = query(AUTHOR, f"Write the survey from these notes.\n\n{material}") if material else ""
            except anthropic.APIError:
                draft = ""
            for t in enumerate_items(
                query(
                    PI,
                    f"Themes assigned: {'; '.join(notes)}\n\nDraft:\n{draft or material}\n\nReferee this against the research question rather than our taxonomy. List each unassigned area that it overlooks, nascent or contested ones included, as a LaTeX \\item, name only. If there are none write ACCEPT.",
                )
            ):
                notes.setdefault(t, [])
    sections = [Section(title=t, text="\n".join(n), sources=bib(t)) for t, n in notes.items() if n]
    if draft:
        sections.insert(
            0, Section(title="Abstract", text=draft, sources=sorted({u for t in notes for u in bib(t)}))
        )
    cov = {t: ["missing", "partial", "well-covered"][min(2, len(bib(t)))] for t in notes}
    return Report(
        topic=topic,
        sections=sections,
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
