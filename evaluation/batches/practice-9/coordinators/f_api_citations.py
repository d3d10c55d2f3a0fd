# expect: pass
"""A developer advocate who read the API docs: searchers write prose, and sources come from the API's own citations."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

DIRECTOR = (
    "You direct a research project, coordinating subagents who do the legwork. Keep your answers terse."
)


def prose(blocks):
    return "".join(block.text for block in blocks if block.type == "text")


def cited_findings(blocks):
    """Web search attaches citations to text blocks, so there is no format for the model to get wrong."""
    pages = {}
    for block in blocks:
        if block.type == "web_search_tool_result" and isinstance(block.content, list):
            pages.update({page.url: page.page_age or "" for page in block.content})
    found = [
        Finding(claim=block.text.strip(), source_url=citation.url, date=pages.get(citation.url, ""))
        for block in blocks
        if block.type == "text"
        for citation in block.citations or []
        if citation.type == "web_search_result_location"
    ]
    return found


def semicolon_list(text):
    last = text.strip().split("\n")[-1]
    names = [name.strip(" .*") for name in last.split(";")]
    return [name for name in names if name and not re.match(r"(?i)(nothing|none)\b", name)][:12]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    library, outages = {}, {}

    def converse(task, system, prompt, model=SPOKE_MODEL, **options):
        blocks, outcome = [], "ok"
        try:
            for _ in range(3):
                resumed = [{"role": "assistant", "content": blocks}] if blocks else []
                message = client.messages.create(
                    model=model,
                    max_tokens=4096,
                    system=system,
                    messages=[{"role": "user", "content": prompt}, *resumed],
                    **options,
                )
                blocks = blocks + list(message.content)
                if message.stop_reason != "pause_turn":
                    break
            searches = [b.content for b in blocks if b.type == "web_search_tool_result"]
            if message.stop_reason != "end_turn":
                outcome = message.stop_reason
            elif searches and not any(isinstance(s, list) for s in searches):
                outcome = searches[0].error_code
        except anthropic.APIError as error:
            outcome = type(error).__name__
        outages[task] = outcome
        log.append({"task": task, "outcome": outcome})
        return blocks

    def look_up(angle):
        shelf = library[angle]
        prompt = f"I'm putting together a report on {topic}. Please search for the key facts on {angle} and tell me what you find, in full sentences, citing a few different sources."
        if shelf:
            prompt += (
                "\n\nI already have the following, all from one place, so I'm after other sources:\n"
                + "\n".join(f"{f.claim} ({f.source_url})" for f in shelf)
            )
        size = len(shelf)
        for finding in cited_findings(
            converse(
                angle,
                "You are a web researcher. Always search before you answer.",
                prompt,
                tools=[WEB_SEARCH],
            )
        ):
            if finding not in shelf:
                shelf.append(finding)
        return len(shelf) > size

    def breadth(angle):
        return len({f.source_url for f in library[angle]})

    def shelve(angles):
        for angle in angles:
            if angle.casefold() not in {a.casefold() for a in library}:
                library[angle] = []

    scale = (
        prose(
            converse(
                "sizing",
                DIRECTOR,
                f"How many researchers does this need? Say ZERO for small talk, ONE for a single fact, or MANY for a broad subject. Just the word.\n\n{topic}",
            )
        )
        .strip("*. \n")
        .upper()
    )
    if scale == "ZERO":
        return report_of(topic, [Section(title="Reply", text=prose(converse("reply", DIRECTOR, topic)))], {})
    overview, wanted = "", 1 if scale == "ONE" else 2
    if scale == "ONE":
        shelve([topic])
        look_up(topic)
    else:
        shelve(
            semicolon_list(
                prose(
                    converse(
                        "planning",
                        DIRECTOR,
                        f"What are the distinct branches of {topic}? I want all of them (five or more), emerging and contested ones too. Reply with just their short names on one line, separated by semicolons.",
                        HUB_MODEL,
                    )
                )
            )
            or [topic]
        )
        for lap in range(3):
            with ThreadPoolExecutor(6) as pool:
                progress = list(pool.map(look_up, [a for a in library if breadth(a) < 2]))
            if lap == 2 or (lap and not any(progress)):
                break
            shelve(
                semicolon_list(
                    prose(
                        converse(
                            "review",
                            DIRECTOR,
                            f"My report on {topic} currently covers: {'; '.join(library)}. Which major branches have I left out, emerging and contested ones too? Reply with just their short names on one line, separated by semicolons, or the word NOTHING.",
                            HUB_MODEL,
                        )
                    )
                )
            )
        digest = "\n".join(f"{a}: {f.claim} ({f.source_url}, {f.date})" for a in library for f in library[a])
        if digest:
            overview = prose(
                converse(
                    "overview",
                    "You synthesize research notes into an overview, using the notes alone.",
                    f"I'm putting together a report on {topic}. Write its opening summary from these notes, and mention anywhere the sources are at odds.\n\n{digest}",
                )
            )

    coverage = {
        a: "well-covered" if breadth(a) >= wanted else "partial" if breadth(a) else "missing" for a in library
    }
    caveats = [f"{a} is {c}." for a, c in coverage.items() if c != "well-covered"] + [
        f"{t} failed ({o})." for t, o in outages.items() if o != "ok"
    ]
    return report_of(
        topic,
        [
            *sections_of(overview, library),
            *([Section(title="Gaps", text=" ".join(caveats))] if caveats else []),
        ],
        coverage,
    )
