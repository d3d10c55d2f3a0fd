# expect: pass
"""Async, with Markdown tables as the wire format."""

import asyncio
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of
from hubspoke.lab.lessons.replies import search_failed

PI = "You are the coordinator of a systematic evidence review. Reviewers search; you define the scope and check it."


def table(text):
    """Body rows of the Markdown table in the text."""
    body = False
    for line in text.splitlines():
        if "|" in line and re.fullmatch(r"[\s|:-]+", line):
            body = True
        elif body and "|" in line:
            yield [c.strip(" *") for c in line.strip().strip("|").split("|")]


def render(findings):
    return "| Finding | URL | Date |\n|---|---|---|\n" + "\n".join(
        f"| {f.claim} | {f.source_url} | {f.date} |" for f in findings
    )


async def coordinator(topic, client):
    gate, evidence, faults = asyncio.Semaphore(6), {}, {}

    async def query(label, system, prompt, model=SPOKE_MODEL, **extra):
        turns = [{"role": "user", "content": prompt}]
        faults.pop(label, None)
        for _ in range(3):
            try:
                async with gate:
                    r = await client.messages.create(
                        model=model, max_tokens=8000, system=system, messages=turns, **extra
                    )
            except anthropic.APIError as e:
                faults[label] = type(e).__name__
                return ""
            if r.stop_reason != "pause_turn":
                break
            turns = turns + [{"role": "assistant", "content": r.content}]
        if r.stop_reason != "end_turn" or search_failed(r):
            faults[label] = "unfinished or failed reply"
        return "".join(b.text for b in r.content if b.type == "text")

    async def domains(instruction):
        text = await query(
            "scoping",
            PI,
            f"Review topic: {topic}\n{instruction}\nUse a Markdown table with the columns Subtopic and Rationale. "
            "Keep subtopic names short.",
            HUB_MODEL,
        )
        names = dict.fromkeys(row[0] for row in table(text))
        return [n for n in names if n.lower() not in ["", "none", *map(str.lower, evidence)]][
            : 12 - len(evidence)
        ]

    async def extract(name):
        prompt = f"Review topic: {topic}\nYour subtopic: {name}\nTabulate the evidence as a Markdown table with the columns Finding, URL and Date."
        if name in evidence:
            prompt += f"\nThe evidence base is thin; identify sources beyond those already included:\n{render(evidence[name])}"
        held, added = evidence.setdefault(name, []), 0
        for row in table(
            await query(
                name, "You are a reviewer who searches the web for evidence.", prompt, tools=[WEB_SEARCH]
            )
        ):
            if len(row) >= 3 and (url := re.search(r"https?://[^\s)\]>]+", row[1])):
                if (f := Finding(claim=row[0], source_url=url[0], date=row[2])) not in held:
                    held.append(f)
                    added += 1
        return added

    n_sources = lambda name: len({f.source_url for f in evidence[name]})
    answer = await query(
        "screening",
        PI,
        f"Request: {topic}\nWhich describes it?\nA) a greeting or thanks\nB) a question with one factual answer\n"
        "C) a broad topic\nRespond with the letter only.",
    )
    letter = (re.findall(r"\b[ABC]\b", answer) or ["C"])[0]
    if letter == "A":
        return report_of(topic, [Section(title="Reply", text=await query("reply", PI, topic))], {})
    abstract = ""
    if letter == "B":
        await extract(topic)
    else:
        first = await domains(
            "Enumerate five to ten distinct subtopics that jointly cover it, including emerging and contested areas."
        )
        await asyncio.gather(*map(extract, first or [topic]))
        for _ in range(2):
            omitted = await domains(
                f"Included so far: {', '.join(evidence)}.\nList only major areas that are missing, including emerging and "
                "contested ones. Leave the table empty if there are none."
            )
            if not any(
                await asyncio.gather(*map(extract, [n for n in evidence if n_sources(n) < 2] + omitted))
            ):
                break
        if any(evidence.values()):
            abstract = await query(
                "synthesis",
                "You perform narrative synthesis of supplied findings.",
                f"Review topic: {topic}\nWrite a short "
                "abstract in prose. Report discordant results side by side.\n"
                + render(sum(evidence.values(), [])),
            )
    coverage = {
        n: "missing"
        if not evidence[n]
        else "well-covered"
        if letter == "B" or n_sources(n) > 1
        else "partial"
        for n in evidence
    }
    limits = [f"{n}: {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{k} failed ({v})." for k, v in faults.items()
    ]
    return report_of(
        topic,
        sections_of(abstract, evidence) + ([Section(title="Gaps", text="\n".join(limits))] if limits else []),
        coverage,
    )
