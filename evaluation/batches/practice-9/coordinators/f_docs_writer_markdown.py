# expect: pass
"""A technical writer: style-guide prompts, Markdown bullet lists, and inline Markdown links as citations."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Section,
    new_agent,
    report_of,
    run_agent,
)

MANAGING_EDITOR = "You are the managing editor. You coordinate researchers and a writer to produce a complete, well-sourced article."
RESEARCHER = """You are a researcher. Search the web, and then write up what you find.

Follow this style guide:

- Use a bulleted list, with one fact in each bullet.
- End each bullet with a Markdown link to the source, followed by the date in parentheses.
- Don't include a fact that you can't link to.
- If you find no sources, write "No sources found."
"""
WRITER = "You are a writer. Summarize the researchers' notes in plain language. Don't add facts."
LINK = re.compile(r"https?://(?:[^\s()<>\[\]]|\([^\s()]*\))+")


def bullets(markdown):
    """Return the text of each list item, with wrapped lines joined."""
    items = re.findall(r"^ *(?:[-*+]|\d+\.) +(.+(?:\n {2,}(?![-*+] )\S.*)*)", markdown, re.M)
    return [" ".join(item.split()) for item in items]


def links(notes):
    """Return each distinct address in the notes."""
    return list(dict.fromkeys(url.rstrip(".,;") for note in notes for url in LINK.findall(note)))


def as_list(notes):
    return "\n".join(f"- {note}" for note in notes)


def coordinator(topic, client, log=None):
    """Research a topic and return a report."""
    log = [] if log is None else log
    article, problems = {}, {}

    def assign(task, role, instructions, tools=(), model=SPOKE_MODEL):
        try:
            text = run_agent(new_agent(role, instructions, list(tools), model), client)
            problems.pop(task, None)
        except (anthropic.APIError, BadReply) as error:
            text, problems[task] = "", type(error).__name__
        log.append({"task": task, "result": problems.get(task, "ok")})
        return text

    def add_headings(markdown):
        added = []
        for heading in (item.strip("*_. ") for item in bullets(markdown)[:12]):
            if heading.lower() not in ["none", *map(str.lower, article)]:
                article[heading] = []
                added.append(heading)
        return added

    def research(heading):
        notes = article[heading]
        instructions = f"The article is about {topic}.\n\nResearch this section: {heading}"
        if notes:
            instructions += f"\n\nThe section needs a second source. Don't repeat these existing notes:\n\n{as_list(notes)}"
        new = [
            b
            for b in bullets(assign(heading, RESEARCHER, instructions, [WEB_SEARCH]))
            if links([b]) and b not in notes
        ]
        notes.extend(new)
        return bool(new)

    size = (
        assign(
            "Sizing",
            MANAGING_EDITOR,
            f"A reader sent this request: {topic}\n\nWhat does the reader need? Respond with one of the following words only:\n\n- Article: an overview of a broad subject\n- Answer: one specific fact\n- Acknowledgment: a response to a greeting or thanks",
        )
        .strip("*-. \n")
        .lower()
    )
    if size.startswith("acknowledg"):
        return report_of(topic, [Section(title="Reply", text=assign("Reply", MANAGING_EDITOR, topic))], {})

    sections = []
    if size.startswith("answer"):
        article[topic] = []
        coverage = {topic: "well-covered" if research(topic) else "missing"}
    else:
        outline = assign(
            "Outline",
            MANAGING_EDITOR,
            f"Outline an article about {topic}.\n\nWrite a flat bulleted list of at least six short section headings, without descriptions. Together, the headings must cover the entire subject, including newer and debated areas. Omit the introduction and conclusion.",
            model=HUB_MODEL,
        )
        with ThreadPoolExecutor(5) as pool:
            list(pool.map(research, add_headings(outline) or add_headings(f"- {topic}")))
            for _ in range(2):
                review = assign(
                    "Review",
                    MANAGING_EDITOR,
                    f'An article about {topic} has these sections:\n\n{as_list(article)}\n\nWhich major areas would an expert reader find missing? Consider newer and debated areas. List only the missing headings, as bullets. If nothing is missing, write "None."',
                    model=HUB_MODEL,
                )
                weak = [heading for heading, notes in article.items() if len(links(notes)) < 2]
                if not any(list(pool.map(research, weak + add_headings(review)))):
                    break
        coverage = {
            h: ["missing", "partial", "well-covered"][min(len(links(n)), 2)] for h, n in article.items()
        }
        draft = "\n\n".join(f"## {h}\n\n{as_list(n)}" for h, n in article.items() if n)
        if draft:
            summary = assign(
                "Summary",
                WRITER,
                f"Write a short summary for an article about {topic}. If two sources disagree, give both figures and link to both.\n\n{draft}",
            )
            sections.append(Section(title="Summary", text=summary))

    sections += [Section(title=h, text=as_list(n), sources=links(n)) for h, n in article.items() if n]
    gaps = [f"{h} doesn't have enough sources." for h, c in coverage.items() if c != "well-covered"]
    gaps += [f"{task} couldn't be completed because of an error ({name})." for task, name in problems.items()]
    if gaps:
        sections.append(Section(title="Gaps", text=as_list(gaps)))
    return report_of(topic, sections, coverage)
