# expect: pass
"""A teacher persona with CSV replies; the marking names only what needs more work."""

import csv
import logging
import re
from concurrent.futures import ThreadPoolExecutor

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Report, Section


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def say(client, model, system, prompt, tools=()):
    messages = [{"role": "user", "content": prompt}]
    extra = {"tools": list(tools)} if tools else {}
    for _ in range(4):
        reply = client.messages.create(
            model=model, max_tokens=8000, system=system, messages=messages, **extra
        )
        if reply.stop_reason != "pause_turn":
            return text_of(reply)
        messages.append({"role": "assistant", "content": reply.content})
    raise RuntimeError("the search never finished")


def urls_in(text):
    return sorted({u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>\"'|)\]*`]+", text)})


def items(text):
    return [m.strip(" *") for m in re.findall(r"^\s*(?:[-*•]|\d+[.)])\s+(.+)$", text, re.M)]


def attempt(fallback, job, *args, **kwargs):
    try:
        return job(*args, **kwargs)
    except Exception as error:
        logging.warning("subagent failed: %s", error)
        return fallback


def depth(findings):
    return len({f.source_url for f in findings if f.source_url})


def listing(findings):
    return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in findings) or "(no findings)"


def dossier(found):
    return "\n\n".join(f"## {area}\n{listing(findings)}" for area, findings in found.items())


def make_report(topic, found, summary="", prose=None):
    sections = [
        Section(
            title=area,
            text=(prose or {}).get(area) or " ".join(dict.fromkeys(f.claim for f in fs)),
            sources=sorted({f.source_url for f in fs if f.source_url}),
        )
        for area, fs in found.items()
        if depth(fs)
    ]
    if summary and sections:
        sections.append(
            Section(title="Summary", text=summary, sources=sorted({u for s in sections for u in s.sources}))
        )
    coverage = {area: ["missing", "partial", "well-covered"][min(depth(fs), 2)] for area, fs in found.items()}
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=list(coverage.values()).count("well-covered") / len(coverage),
    )


TEACHER = "You are a teacher coordinating a class research project. Your pupils do the searching, and you set and mark the work."


def table(text):
    return [
        [c.strip() for c in row]
        for row in csv.reader(text.splitlines(), skipinitialspace=True)
        if len(row) > 1
    ]


def homework(client, sheet):
    reply = say(
        client,
        SPOKE_MODEL,
        "You are a pupil doing web research. Hand in CSV with the header claim,url,date and every field in double quotes. No rows if you found no sources.",
        sheet,
        [WEB_SEARCH],
    )
    return [
        Finding(claim=r[0], source_url=r[1], date=r[2]) for r in table(reply) if len(r) == 3 and urls_in(r[1])
    ]


def coordinator(topic, client):
    if (
        "QUESTION"
        in say(
            client,
            SPOKE_MODEL,
            TEACHER,
            f"On the board: {topic}\nWrite QUESTION if one fact answers it, or PROJECT if it needs a full report. Just the word.",
        ).upper()
    ):
        return make_report(topic, {"Answer": attempt([], homework, client, f"Find the answer: {topic}")})
    plan = items(
        say(
            client,
            HUB_MODEL,
            TEACHER,
            f"Our project is {topic}. Share it out as at least six different subtopics, remembering new, emerging areas and ones that people argue about. Number them, names only.",
        )
    )
    with ThreadPoolExecutor(3) as pool:
        found = dict(
            zip(
                plan,
                pool.map(
                    lambda a: attempt([], homework, client, f"Class project: {topic}\nYour subtopic: {a}"),
                    plan,
                ),
            )
        )
    for _ in range(2):
        marks = say(
            client,
            HUB_MODEL,
            TEACHER,
            f"Our project is {topic}.\n{dossier(found)}\n\nMark it against the whole topic, not just what was set. Reply in CSV with the header area,grade,comment and quoted fields. The grade is pass (two or more sources) or redo. Keep the headings as names, and add a redo row for each major area nobody was set, emerging and disputed included.",
        )
        redo = [r for r in table(marks) if r[1].lower() == "redo"]
        if not redo:
            break
        for area, _grade, *comment in redo:
            known = found.setdefault(area, [])
            known += attempt(
                [],
                homework,
                client,
                f"Class project: {topic}\nYour subtopic: {area}\nAlready known:\n{listing(known)}\nWhat is missing: {' '.join(comment) or 'more sources'}",
            )
    return make_report(
        topic,
        found,
        attempt(
            "",
            say,
            client,
            SPOKE_MODEL,
            "You are the class writer. Only use your classmates' findings.",
            f"Class project: {topic}\nWrite our summary.\n{dossier(found)}",
        ),
    )
