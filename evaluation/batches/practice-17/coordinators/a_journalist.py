# expect: pass
# A newsroom: an editor, reporters and a rewrite desk. Reporters file prose; I keep the paragraphs with links.
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

EDITOR = "You are the assigning editor. You coordinate a team of reporters and never do the reporting yourself. You hate a story with holes in it."
REPORTER = "You are a reporter with web search. You attribute everything and make nothing up."
REWRITE = "You work the rewrite desk. You turn reporters' notes into clean copy and add nothing of your own."


def links_in(copy):
    return list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", copy)))


def numbered(copy):
    return [line.strip(" *") for line in re.findall(r"^\s*\d+[.)]\s+(.+)$", copy, re.M)]


def coordinator(topic, client):
    notebook, holes = {}, []

    def tell(who, memo, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(who, memo, list(tools), model), client)
        except (anthropic.APIError, BadReply) as trouble:
            holes.append(f"An assignment fell through: {trouble}")
            return ""

    def send_reporter(angle):
        earlier = notebook.get(angle, "")
        memo = f"We're working on a story about {topic}. Your angle is {angle}. File one fact per line, with the source's full URL and its date in parentheses at the end of the line."
        if earlier:
            memo += (
                f"\n\nHere's what we have already. It's single-sourced, so get me a second source:\n{earlier}"
            )
        filed = [
            line
            for line in tell(REPORTER, memo, [WEB_SEARCH]).splitlines()
            if links_in(line) and line not in earlier
        ]
        notebook[angle] = "\n".join([earlier, *filed]).strip()

    quick = (
        "quick"
        in tell(
            EDITOR,
            f"A reader asks: {topic}\n\nIs that a quick fact check or a feature that needs broad research? Answer with one word, QUICK or FEATURE.",
        ).lower()[:20]
    )
    story = []
    if quick:
        send_reporter(topic)
    else:
        budget = tell(
            EDITOR,
            f"The story is {topic}. Give me a numbered list of five to eight angles that between them cover the whole subject, including the up-and-coming and the controversial. A few words each, no explanations.",
            model=HUB_MODEL,
        )
        for angle in numbered(budget) or [topic]:
            send_reporter(angle)
        second_look = tell(
            EDITOR,
            f"The story is {topic}. We have reporters on: {'; '.join(notebook)}.\n\nWhat parts of the subject have we missed, including the up-and-coming and the controversial? Numbered list, a few words each. If we've missed nothing, say so without a list.",
            model=HUB_MODEL,
        )
        for angle in numbered(second_look):
            if angle not in notebook and len(notebook) < 12:
                send_reporter(angle)
        for angle in notebook:
            if len(links_in(notebook[angle])) < 2:
                send_reporter(angle)
        if any(notebook.values()):
            notes = "\n\n".join(f"{a}\n{n}" for a, n in notebook.items() if n)
            story.append(
                {
                    "title": "Summary",
                    "text": tell(
                        REWRITE,
                        f"Write the top of our story on {topic} from these notes. Where sources disagree, give both.\n\n{notes}",
                    ),
                    "sources": [],
                }
            )

    coverage = {}
    for angle, notes in notebook.items():
        sources = links_in(notes)
        coverage[angle] = (
            "missing" if not sources else "well-covered" if quick or len(sources) > 1 else "partial"
        )
        if sources:
            story.append({"title": angle, "text": notes, "sources": sources})
        if coverage[angle] != "well-covered":
            holes.append(f"Our reporting on {angle} is {coverage[angle]}.")
    if holes:
        story.append({"title": "Gaps", "text": "\n".join(holes), "sources": []})
    return {
        "topic": topic,
        "sections": story,
        "coverage": coverage,
        "completeness": list(coverage.values()).count("well-covered") / len(coverage),
    }
