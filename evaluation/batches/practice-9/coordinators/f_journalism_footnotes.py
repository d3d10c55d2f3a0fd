# expect: pass
"""A journalism master's student: newsroom prompts, prose with numbered footnotes, and URLs checked against the search."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

DESK = "You're the assignment editor. You coordinate reporters on a story and make sure no side of it goes unreported."
REPORTER = (
    "You're a reporter. Search the web and file a short paragraph of verified facts. Mark each fact with a footnote "
    "number like [1]. Finish with a 'Sources:' list, one per line, as [1] URL (date). If you can't source it, don't write it."
)
REWRITE = (
    "You work the rewrite desk. You pull reporters' copy together into a summary and introduce no new facts."
)


def footnoted(copy, seen):
    """Pair each sentence with its footnote. A URL that the search never returned is spiked."""
    note = re.compile(r"^\W*?\[(\d+)\]:?[^\n]*?(https?://[^\s<>\]]+)(.*)$", re.M)
    notes = {}
    for number, url, rest in note.findall(copy):
        url = url if url in seen else url.rstrip(".,)")
        if url in seen:
            notes[number] = (url, rest.strip(" ()"))
    body = re.split(r"(?im)^\W*Sources\W*$", copy)[0]
    facts = []
    for sentence, marks in re.findall(r"([^\[\]\n]+)((?:\[[\d, ]+\]\s?)+)", body):
        facts += [(sentence.strip(" .,;") + ".", *notes[n]) for n in re.findall(r"\d+", marks) if n in notes]
    return facts


def slugs(text):
    return [s.strip(" *.") for s in re.findall(r"^\s*(?:[-*•]|\d+[.)])\s+(.+)", text, re.M)][:12]


def typeset(facts):
    return "\n".join(f"{sentence} ({url}, {date})" for sentence, url, date in facts)


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    story, snags = {}, {}

    def phone(slug, who, message, model=SPOKE_MODEL):
        call = {
            "model": model,
            "max_tokens": 6000,
            "system": who,
            "messages": [{"role": "user", "content": message}],
        }
        if who == REPORTER:
            call["tools"] = [WEB_SEARCH]
        copy, seen, snag = "", set(), ""
        try:
            for _ in range(3):
                reply = client.messages.create(**call)
                for block in reply.content:
                    if block.type == "text":
                        copy += block.text
                    elif block.type == "web_search_tool_result":
                        copy += "\n"
                        if isinstance(block.content, list):
                            seen.update(result.url for result in block.content)
                        elif block.content.error_code != "max_uses_exceeded":
                            snag = block.content.error_code
                if reply.stop_reason != "pause_turn":
                    break
                call["messages"] = [*call["messages"], {"role": "assistant", "content": reply.content}]
            if reply.stop_reason != "end_turn":
                snag = reply.stop_reason
        except anthropic.APIError as error:
            snag = type(error).__name__
        snags[slug] = snag
        log.append({"slug": slug, "snag": snag})
        return copy, seen

    def sourcing(angle):
        return list(dict.fromkeys(url for _, url, _ in story[angle]))

    def send_reporter(angle):
        message = f"The story: {topic}\nYour angle: {angle}"
        if story[angle]:
            message += f"\nWe have a two-source rule and this is single-sourced. Find a second source. Here's what we've already got:\n{typeset(story[angle])}"
        new = [fact for fact in footnoted(*phone(angle, REPORTER, message)) if fact not in story[angle]]
        story[angle] += new
        return len(new)

    def assign(angles):
        for angle in angles:
            if angle.lower() not in [a.lower() for a in story]:
                story[angle] = []
        with ThreadPoolExecutor(5) as newsroom:
            return sum(newsroom.map(send_reporter, [a for a in story if len(sourcing(a)) < 2]))

    verdict = (
        phone(
            "pitch",
            DESK,
            f"This just came in: {topic}\nIs it a FACTCHECK (one fact to look up), a FEATURE (a broad subject), or a GREETING? Give me the one word.",
        )[0]
        .strip("*. \n")
        .upper()
    )
    if verdict == "GREETING":
        return report_of(topic, [Section(title="Reply", text=phone("reply", DESK, topic)[0])], {})
    sections = []
    if verdict == "FACTCHECK":
        coverage = {topic: "well-covered" if assign([topic]) else "missing"}
    else:
        assign(
            slugs(
                phone(
                    "budget",
                    DESK,
                    f"We're doing a big explainer on {topic}. List six to ten separate subtopics that tell the whole story, the up-and-coming and the contested parts included. Bullets, a few plain words each, no commentary.",
                    HUB_MODEL,
                )[0]
            )
            or [topic]
        )
        for _ in range(2):
            holes = phone(
                "holes",
                DESK,
                f"Our explainer on {topic} covers {', '.join(story)}. What would an expert write in to say we'd left out, up-and-coming and contested parts included? Bullet only the major missing subtopics, a few plain words each. If there aren't any, say 'No holes' with no bullet.",
                HUB_MODEL,
            )[0]
            if not assign(slugs(holes)):
                break
        coverage = {a: ("missing", "partial", "well-covered")[min(2, len(sourcing(a)))] for a in story}
        if filed := "\n\n".join(f"{a}\n{typeset(facts)}" for a, facts in story.items() if facts):
            sections.append(
                Section(
                    title="Summary",
                    text=phone(
                        "top",
                        REWRITE,
                        f"The story: {topic}\nWrite the summary that runs on top. Where sources contradict each other, attribute both.\n\n{filed}",
                    )[0],
                )
            )
    sections += [
        Section(title=a, text=typeset(facts), sources=sourcing(a)) for a, facts in story.items() if facts
    ]
    unknown = [f"We could not get enough sources on {a}." for a, c in coverage.items() if c != "well-covered"]
    unknown += [f"Work on {slug} hit an error ({snag})." for slug, snag in snags.items() if snag]
    if unknown:
        sections.append(Section(title="Gaps", text=" ".join(unknown)))
    return report_of(topic, sections, coverage)
