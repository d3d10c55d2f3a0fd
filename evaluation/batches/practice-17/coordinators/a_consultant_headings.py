# expect: pass
# Strategy consultant: issue tree, workstreams, partner review, exec summary.
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

EM = "You are the engagement manager coordinating a team of research analysts. Your work is MECE, fact-based and candid about white space."
LINK = re.compile(r"\[[^\]]*\]\((https?://[^)\s]+)\)")


def under(heading, doc):
    """The bullets below one markdown heading."""
    part = re.search(rf"^#+\s*{heading}[^\n]*\n(.*?)(?=^#|\Z)", doc, re.M | re.S | re.I)
    items = [b.strip("* ") for b in re.findall(r"^[-*] +(.+)", part[1], re.M)] if part else []
    return [b for b in items if b.lower().rstrip(".") != "none"]


def coordinator(topic, client):
    factbase, caveats, deck = {}, [], []

    def staff(role, ask, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(role, ask, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            caveats.append(f"A workstream failed: {e}")
            return ""

    def sources(ws):
        return sorted(set(LINK.findall("\n".join(factbase[ws]))))

    def deep_dive(ws):
        have = factbase.setdefault(ws, [])
        ask = f"Client question: {topic}\nYour workstream: {ws}\n\nCome back with bullets, one fact each, ending with a markdown link to the source and its date: [source](URL), date."
        if have:
            ask += "\n\nAlready in the fact base; triangulate with new sources:\n" + "\n".join(have)
        have += [
            l
            for l in staff("You are an analyst doing web research.", ask, [WEB_SEARCH]).splitlines()
            if LINK.search(l) and l not in have
        ]

    one_off = (
        staff(
            EM,
            f"Client question: {topic}\n\nIs this (A) a single data point or (B) a broad study? Reply with the letter only.",
        )
        .strip("(*) .\n")
        .upper()
        == "A"
    )
    if one_off:
        deep_dive(topic)
    else:
        tree = staff(
            EM,
            f"Client question: {topic}\n\nBuild the issue tree. Under the heading '## Workstreams', give 5-8 bullets (short names only) that cover the full landscape, including emerging and contested areas.",
            model=HUB_MODEL,
        )
        with ThreadPoolExecutor(6) as team:
            list(team.map(deep_dive, dict.fromkeys(under("Workstreams", tree) or [topic])))
            review = staff(
                EM,
                f"Client question: {topic}\nCurrent workstreams: {'; '.join(factbase)}\n\nPressure-test this against the full question. Give one line under '## Assessment'. Then under '## Missing areas', bullet the short name of each area we haven't covered, including emerging and contested ones, or write None.",
                model=HUB_MODEL,
            )
            list(
                team.map(
                    deep_dive,
                    [w for w in under("Missing areas", review) if w.lower() not in map(str.lower, factbase)][
                        : max(0, 12 - len(factbase))
                    ],
                )
            )
            list(team.map(deep_dive, [w for w in factbase if len(sources(w)) < 2]))
        pack = "\n\n".join(f"## {w}\n" + "\n".join(f) for w, f in factbase.items() if f)
        if pack:
            deck.append(
                {
                    "title": "Summary",
                    "sources": [],
                    "text": staff(
                        "You synthesize a fact base into an executive summary, with no outside facts.",
                        f"Client question: {topic}\nLead with the answer, and flag where sources conflict.\n\n{pack}",
                    ),
                }
            )
    coverage = {
        w: "missing" if not f else "well-covered" if one_off or len(sources(w)) >= 2 else "partial"
        for w, f in factbase.items()
    }
    deck += [{"title": w, "text": "\n".join(f), "sources": sources(w)} for w, f in factbase.items() if f]
    white_space = [f"{w}: {s}" for w, s in coverage.items() if s != "well-covered"]
    if white_space or caveats:
        deck.append({"title": "Gaps", "text": "\n".join(white_space + caveats), "sources": []})
    return {
        "topic": topic,
        "sections": deck,
        "coverage": coverage,
        "completeness": 1 - len(white_space) / len(coverage),
    }
