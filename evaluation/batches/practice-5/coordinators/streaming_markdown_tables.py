# expect: pass
"""Business analyst: streams every call and asks for Markdown tables, like a spreadsheet."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

PM = "You are the project coordinator for a desk research exercise. You maintain the tracker; analysts do the research."


def rows(md):
    table = [
        [c.strip(" *") for c in x.strip().strip("|").split("|")]
        for x in md.splitlines()
        if x.strip().startswith("|")
    ]
    return [r for r in table[2:] if len(r) > 1]


def coordinator(topic, client):
    def stream(system, prompt, **kw):
        with client.messages.stream(
            model=HUB_MODEL if system == PM else SPOKE_MODEL,
            max_tokens=8000,
            system=system,
            messages=[{"role": "user", "content": prompt}],
            **kw,
        ) as s:
            return "".join(b.text for b in s.get_final_message().content if b.type == "text")

    def links(tab):
        return sorted({u for _, u in book[tab]})

    def sheet(tab):
        return "| Finding | Link |\n|---|---|\n" + "\n".join(f"| {f} | {u} |" for f, u in book[tab])

    adhoc = (
        stream(
            PM,
            f"Request: {topic}\nIs this (A) a single fact to look up or (B) a broad research topic? Reply with the letter only.",
        )
        .strip(" (*\n")
        .upper()
        .startswith("A")
    )
    book = (
        {topic: []}
        if adhoc
        else {
            r[0]: []
            for r in rows(
                stream(
                    PM,
                    f"Project: {topic}\nBreak this into at least five separate subtopics that cover it fully, including emerging and disputed areas. Give one Markdown table with the columns Subtopic | Why it matters.",
                )
            )
        }
    )
    for _ in range(3):
        for tab in [t for t in book if len(links(t)) < 2]:
            prompt = f"Project: {topic}\nYour line item: {tab}" + (
                f"\nAlready logged; we need a second source:\n{sheet(tab)}" if book[tab] else ""
            )
            try:
                got = rows(
                    stream(
                        "You are a research analyst. Search the web and reply with one Markdown table with the columns Finding | Link. No table if there are no results.",
                        prompt,
                        tools=[WEB_SEARCH],
                    )
                )
            except anthropic.APIError:
                continue
            book[tab] += [
                (r[0], u)
                for r in got
                for u in re.findall(r"https?://[^\s)\]]+", r[1])[:1]
                if (r[0], u) not in book[tab]
            ]
        if adhoc:
            break
        tracker = "| Subtopic | Sources |\n|---|---|\n" + "\n".join(
            f"| {t} | {len(links(t))} |" for t in book
        )
        for r in rows(
            stream(
                PM,
                f"Project: {topic}\n{tracker}\n\nDo a gap analysis against the whole subject. List only areas that are not on the tracker, emerging and disputed ones included, in a table with the columns Missing area | Reason. If there are none, just say 'No gaps'.",
            )
        ):
            book.setdefault(r[0], [])
        if all(len(links(t)) > 1 for t in book):
            break
    sections = []
    for tab in filter(links, book):
        try:
            text = (
                " ".join(f for f, _ in book[tab])
                if adhoc
                else stream(
                    "You write the commentary for a table of findings. Mention every row.",
                    f"Project: {topic}\nLine item: {tab}\n{sheet(tab)}",
                )
            )
        except anthropic.APIError:
            text = sheet(tab)
        sections.append(Section(title=tab, text=text, sources=links(tab)))
    cov = {t: ["missing", "partial", "well-covered"][min(2, len(links(t)))] for t in book}
    return Report(
        topic=topic,
        sections=sections,
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
