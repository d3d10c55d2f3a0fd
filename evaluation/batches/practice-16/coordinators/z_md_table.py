# expect: pass
"""Consultant's version: numbered issue tree in, Markdown tables out."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

EM = "You are the engagement manager coordinating a team of analysts. Your client expects a MECE, evidence-backed answer."
HEAD = "| Insight | Source URL | Date |\n|---|---|---|\n"


def numbered(text):
    return list(dict.fromkeys(m.strip("* ") for m in re.findall(r"^\s*\d+[.)]\s+(.+)$", text, re.M)))[:12]


def table(rows):
    return HEAD + "\n".join("| " + " | ".join(r) + " |" for r in rows)


def read_table(text):
    for line in text.splitlines():
        cells = [c.strip() for c in line.strip().strip("|").split("|")]
        if len(cells) >= 3 and (u := re.search(r"https?://[^\s)\]>]+", cells[1])):
            yield cells[0], u[0], cells[2]


def coordinator(topic, client):
    tracker, deck = [], {}

    def brief(who, *args, **kw):
        try:
            text = run_agent(new_agent(*args, **kw), client)
            tracker.append((who, "delivered"))
            return text
        except (anthropic.APIError, BadReply) as e:
            tracker.append((who, f"failed, {type(e).__name__}"))
            return ""

    def links(branch):
        return sorted({r[1] for r in deck[branch]})

    size = brief(
        "scoping",
        EM,
        f"Client ask: {topic}\n\nWhich is it?\nA) a pleasantry\nB) a single data point\nC) a broad topic needing a study\n\nReply with the letter only.",
    )
    size = (re.findall(r"\b[ABC]\b", size) or ["C"])[0]
    slides = [("Reply", brief("reply", EM, topic), [])] if size == "A" else []
    wave = {"A": [], "B": [topic]}.get(size)
    if wave is None:
        wave = numbered(
            brief(
                "issue tree",
                EM,
                f"Client ask: {topic}\nLay out 5-10 subtopics that cover the whole landscape, including nascent and contested areas. Numbered list, short labels, no commentary.",
                model=HUB_MODEL,
            )
        ) or [topic]
    for n in range(3):
        delta = 0
        for branch in wave:
            ask = f"Context: we are advising on {topic}.\nYour branch: {branch}\nDeliverable: a Markdown table with the columns Insight, Source URL, Date."
            if branch in deck:
                ask += f"\nThe fact base is thin. Triangulate with new sources. Current fact base:\n{table(deck[branch])}"
            rows = deck.setdefault(branch, [])
            new = [
                r
                for r in read_table(
                    brief(branch, "You are a desk research analyst with web search.", ask, [WEB_SEARCH])
                )
                if r not in rows
            ]
            rows += new
            delta += len(new)
        if size != "C" or n == 2 or (n and not delta):
            break
        white = numbered(
            brief(
                "white space",
                EM,
                f"Client ask: {topic}\nBranches researched: {'; '.join(deck)}\nPressure-test this against the whole landscape, nascent and contested areas included. Give the major missing areas as a numbered list of short labels, or write 'No gaps'.",
                model=HUB_MODEL,
            )
        )
        wave = [b for b in deck if len(links(b)) < 2] + [
            b for b in white if b.lower() not in [*map(str.lower, deck), "no gaps"]
        ]
    if size == "C" and any(deck.values()):
        slides.append(
            (
                "Summary",
                brief(
                    "exec summary",
                    "You synthesise analysts' findings for executives.",
                    f"Client ask: {topic}\nWrite the executive summary from these findings. Cite sources and surface conflicting data.\n{table(sum(deck.values(), []))}",
                ),
                [],
            )
        )
    slides += [(b, table(r), links(b)) for b, r in deck.items() if r]
    rag = {
        b: "well-covered" if len(links(b)) > (size == "C") else "partial" if deck[b] else "missing"
        for b in deck
    }
    slides.append(
        (
            "Gaps",
            "\n".join(
                f"{k}: {v}" for k, v in [*rag.items(), *tracker] if v not in ("well-covered", "delivered")
            ),
            [],
        )
    )
    return {
        "topic": topic,
        "sections": [{"title": t, "text": x, "sources": s} for t, x, s in slides if x],
        "coverage": rag,
        "completeness": list(rag.values()).count("well-covered") / max(1, len(rag)),
    }
