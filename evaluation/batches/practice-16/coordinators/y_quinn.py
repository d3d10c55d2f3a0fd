# expect: pass
import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

SUPERVISOR = "You are the coordinator of a team of research assistants. You care about breadth and about proper citation."
FOOTNOTE = re.compile(r"^\s*\[\d+\]:?\s.*?(https?://[^\s)>,]+)", re.M)


def coordinator(topic, client):
    def consult(*args, **kwargs):
        try:
            return run_agent(new_agent(*args, **kwargs), client)
        except (anthropic.APIError, BadReply):
            return ""

    essays = {}

    def bibliography(theme):
        return list(dict.fromkeys(FOOTNOTE.findall(essays[theme])))

    def commission(theme):
        earlier = essays.setdefault(theme, "")
        request = f"Our enquiry concerns {topic}. Your subtopic is {theme}. Please write a brief note on it with numbered footnotes, and list the footnotes at the end in the form\n[1] URL (date)"
        if earlier:
            request += f"\nThe following is already known, but rests on a single source; please seek out others.\n{earlier}"
        note = consult(
            "You are a research assistant who searches the web and cites scrupulously.", request, [WEB_SEARCH]
        )
        if set(FOOTNOTE.findall(note)) - set(bibliography(theme)):
            essays[theme] = f"{earlier}\n\n{note}".strip()

    def outline(request):
        reply = consult(
            SUPERVISOR,
            f"Topic: {topic}\n{request} Give a bulleted list, with each short name in bold followed by a colon and a sentence of explanation.",
            model=HUB_MODEL,
        )
        return list(
            dict.fromkeys(n.strip(": ") for n in re.findall(r"^\s*[-*•] +\*\*(.+?)\*\*", reply, re.M))
        )[:8]

    verdict = consult(
        SUPERVISOR,
        f"Consider this query: {topic}\nIs it narrow (a single fact settles it) or broad (it calls for a survey)? Reply with the one word.",
    )
    if verdict.lower().strip("* \n").startswith("narrow"):
        commission(topic)
        return report_of(
            topic,
            [Section(title=topic, text=essays[topic] or "No source was found.", sources=bibliography(topic))],
            {topic: "well-covered" if essays[topic] else "missing"},
        )
    for theme in outline(
        "Propose five to eight subtopics which together exhaust it, including nascent and contested areas."
    ) or [topic]:
        commission(theme)
    for theme in outline(
        f"We have so far researched: {'; '.join(essays)}.\nWhich areas of the topic, if any, have been neglected, including nascent and contested ones? List only those."
    ):
        essays.setdefault(theme, "")
    for _ in range(2):
        for theme in [t for t in essays if len(bibliography(t)) < 2]:
            commission(theme)
    chapters = [Section(title=t, text=e, sources=bibliography(t)) for t, e in essays.items() if e]
    preface = consult(
        "You are a synthesis subagent.",
        f"Our enquiry concerns {topic}. Draw these notes together in a summary, remarking on any disagreement between sources.\n\n"
        + "\n\n".join(f"{c.title}\n{c.text}" for c in chapters),
    )
    coverage = {t: {0: "missing", 1: "partial"}.get(len(bibliography(t)), "well-covered") for t in essays}
    lacunae = [t for t in coverage if coverage[t] != "well-covered"]
    if lacunae:
        chapters.append(
            Section(
                title="Gaps", text="We could not obtain sufficient sources on " + ", ".join(lacunae) + "."
            )
        )
    return report_of(topic, [Section(title="Summary", text=preface), *chapters], coverage)
