# expect: pass
"""Researchers write a paragraph with numbered footnotes, and the paragraph goes in the report as written."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

CONVENOR = (
    "You are the coordinator of a small group of researchers. You do no reading yourself; your task is to see "
    "the subject whole, and to notice what the others have not been asked."
)


@dataclass
class Chapter:
    title: str
    passages: list = field(default_factory=list)
    references: list = field(default_factory=list)
    visits: int = 0
    failed: bool = False

    @property
    def text(self):
        return "\n\n".join(self.passages)


def consult(client, role, letter, tools=(), model=SPOKE_MODEL):
    try:
        return run_agent(new_agent(role, letter, list(tools), model), client)
    except (anthropic.APIError, BadReply):
        return None


def commission(client, topic, chapter):
    letter = (
        f"I am preparing a survey of {topic}, and should be grateful if you would research one part of it: {chapter.title}.\n"
        "Write a paragraph with numbered footnotes such as [1]. Beneath it, list the sources one per line as [1] URL (date). "
        "If you find no sources, say so and list none."
    )
    if chapter.visits:
        letter += f"\nWhat we have so far rests on too few sources, so please look for others. It reads:\n{chapter.text or '(nothing)'}"
    reply = consult(client, "You are a research assistant with access to web search.", letter, [WEB_SEARCH])
    chapter.visits, chapter.failed = chapter.visits + 1, reply is None
    cited = dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", reply or ""))
    if new := [u for u in cited if u not in chapter.references]:
        chapter.passages.append(reply.strip())
        chapter.references += new


def headings(reply):
    return [h.strip("* ") for h in re.findall(r"^#{2,3} +(.+)$", reply or "", re.M)]


def coordinator(topic, client):
    opinion = (
        consult(
            client,
            CONVENOR,
            f"Someone writes: {topic}\nWould you call this a greeting, a narrow question of fact, or a broad subject? "
            "End your reply with one word on its own line: greeting, narrow or broad.",
        )
        or ""
    ).lower()
    kind = (re.findall(r"greeting|narrow|broad", opinion) or ["broad"])[-1]
    chapters, front = [], []
    if kind == "greeting":
        front = [("Reply", consult(client, CONVENOR, topic) or "Good day.")]
    elif kind == "narrow":
        chapters = [Chapter(topic)]
        commission(client, topic, chapters[0])
    else:
        ask = "Propose five to ten distinct subtopics which between them cover all of it, emerging and disputed areas not excepted."
        for _ in range(3):
            reply = consult(
                client,
                CONVENOR,
                f"The subject is: {topic}\n{ask}\nGive each as a short Markdown heading beginning with ##, "
                "and use no other headings.",
                model=HUB_MODEL,
            )
            for title in headings(reply) or ([] if chapters else [topic]):
                if len(chapters) < 12 and title.lower() not in ["none", *(c.title.lower() for c in chapters)]:
                    chapters.append(Chapter(title))
            wanting = [c for c in chapters if len(c.references) < 2 and c.visits < 2]
            if not wanting:
                break
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(lambda c: commission(client, topic, c), wanting))
            ask = (
                f"We have researched: {'; '.join(c.title for c in chapters)}.\nWhich important areas are missing, including emerging and "
                "disputed ones? Name only those, if there are any."
            )
        if manuscript := "\n\n".join(f"{c.title}\n{c.text}" for c in chapters if c.passages):
            front = [
                (
                    "Summary",
                    consult(
                        client,
                        "You are a synthesis writer, and confine yourself to the material given.",
                        f"Please summarise these findings on {topic}, remarking on any conflict between sources.\n\n{manuscript}",
                    )
                    or "The summary could not be written.",
                )
            ]
    enough = 1 if kind == "narrow" else 2
    thin = [c for c in chapters if len(c.references) < enough]
    sections = [{"title": t, "text": x, "sources": []} for t, x in front]
    sections += [{"title": c.title, "text": c.text, "sources": c.references} for c in chapters if c.passages]
    if thin:
        sections.append(
            {
                "title": "Gaps",
                "sources": [],
                "text": " ".join(
                    f"On {c.title}, {'the search failed' if c.failed else 'too few sources were found'}."
                    for c in thin
                ),
            }
        )
    return {
        "topic": topic,
        "sections": sections,
        "completeness": 1 - len(thin) / max(len(chapters), 1),
        "coverage": {
            c.title: "well-covered" if c not in thin else "partial" if c.references else "missing"
            for c in chapters
        },
    }
