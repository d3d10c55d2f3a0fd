# expect: pass
"""A product manager who learned from chat: conversational prompts, Markdown tables, and a reader for internal files."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = "Act as a research lead who coordinates a few assistants. Success is a report where a stakeholder can't say 'but what about X?'."
ONLINE = "Act as a research assistant doing online searches. I'd rather hear 'nothing found' than a guess."
INTERNAL = "Act as a research assistant who analyses our documents using the tool you have. Don't guess."
COMMS = "Act as a writer who turns research tables into a TL;DR, using just the tables."
TABLE_PLEASE = "Could you put the results in a Markdown table with the columns Finding, Source URL and Date? Leave it empty if there's nothing."


def table_rows(text):
    rows = []
    for line in text.splitlines():
        if re.fullmatch(r"[\s|:-]+", line) and "|" in line and "-" in line:
            rows = rows[:-1]  # the line above was the header
        elif line.strip().startswith("|"):
            rows.append([cell.strip(" *") for cell in line.strip().strip("|").split("|")])
    return rows


def findings_from(text):
    result = []
    for row in table_rows(text):
        url = re.search(r"\w+://(?:[^\s()<>\]`]|\([^\s()]*\))+", row[-2]) if len(row) >= 3 else None
        if url:
            result.append(Finding(claim=" ".join(row[:-2]), source_url=url[0], date=row[-1]))
    return result


def make_table(findings):
    return "| Finding | Source URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in findings
    )


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    online, internal, hiccups = {}, {}, {}

    def chat(what, persona, message, tools=(), model=SPOKE_MODEL):
        try:
            answer = run_agent(new_agent(persona, message, list(tools), model), client)
            hiccups.pop(what, None)
        except (anthropic.APIError, BadReply) as e:
            answer, hiccups[what] = "", str(e)
        log.append({"what": what, "worked": what not in hiccups})
        return answer

    def everything(theme):
        return online[theme] + [f for f in internal.get(theme, []) if f not in online[theme]]

    def how_covered(theme):
        count = len({f.source_url for f in everything(theme)})
        if count > 1 and f"searching {theme}" not in hiccups:
            return "well-covered"
        return "partial" if count else "missing"

    def dig(theme, use_files=True):
        intro = f"Hi! We're trying to understand {topic}, and I'd like you to focus on {theme}. "
        if use_files and theme not in internal:
            internal[theme] = findings_from(
                chat(f"reading files on {theme}", INTERNAL, intro + TABLE_PLEASE, [DOCUMENTS_TOOL])
            )
        if online[theme]:
            intro += f"Here's what an earlier search turned up:\n\n{make_table(online[theme])}\n\nThat isn't enough sources, so please look for different ones. "
        found = findings_from(chat(f"searching {theme}", ONLINE, intro + TABLE_PLEASE, [WEB_SEARCH]))
        found = [f for f in found if f not in online[theme]]
        online[theme] += found
        return len(found)

    def take_on(answer):
        for row in table_rows(answer)[:9]:
            if len(row[0]) > 1 and row[0].lower() not in ["none", "n/a", *map(str.lower, online)]:
                online[row[0]] = []
        if not online:
            online[topic] = []
        with ThreadPoolExecutor(5) as pool:
            return sum(pool.map(dig, [t for t in online if how_covered(t) != "well-covered"]))

    size = chat(
        "sizing",
        LEAD,
        f'Someone sent me this: "{topic}". Is it small talk, a quick question with one fact as the answer, or a big topic? Just tell me "small talk", "quick question" or "big topic".',
    ).lower()
    size = (re.findall("small talk|quick question|big topic", size) or ["big topic"])[0]
    if size == "small talk":
        sections, coverage = [Section(title="Reply", text=chat("replying", LEAD, topic))], {}
    elif size == "quick question":
        online[topic] = []
        coverage = {topic: "well-covered" if dig(topic, use_files=False) else "missing"}
        sections = list(sections_of("", online))
    else:
        take_on(
            chat(
                "planning",
                LEAD,
                f"I need to get my head around {topic}. What are the 6 to 8 subtopics that would give me the full picture, including newer or debated ones? A Markdown table with two columns, Subtopic and Why it matters, would be perfect.",
                model=HUB_MODEL,
            )
        )
        for _ in range(2):
            if not take_on(
                chat(
                    "sanity check",
                    LEAD,
                    f"Sanity check on our research into {topic}. We've looked at {', '.join(online)}. Is any big area missing, even a newer or debated one? If so, list only those in a Markdown table (Subtopic, Why it matters). If not, no table needed.",
                    model=HUB_MODEL,
                )
            ):
                break
        combined = {t: everything(t) for t in online}
        tables = "\n\n".join(f"**{t}**\n{make_table(f)}" for t, f in combined.items() if f)
        tldr = (
            chat(
                "writing",
                COMMS,
                f"Can you summarize what we learned about {topic}? Please tell me if any of the sources disagree.\n\n{tables}",
            )
            if tables
            else ""
        )
        sections, coverage = list(sections_of(tldr, combined)), {t: how_covered(t) for t in online}
    caveats = [f"{t} is {c}." for t, c in coverage.items() if c != "well-covered"] + [
        f"Something failed while {w}: {e}" for w, e in hiccups.items()
    ]
    if caveats:
        sections.append(Section(title="Gaps", text="\n".join(caveats)))
    return report_of(topic, sections, coverage)
