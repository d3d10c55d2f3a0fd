# expect: pass
"""Marketer: CO-STAR prompts, "act as" personas and Markdown headings."""

import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

STRATEGIST = "Act as a world-class content strategist who coordinates a team of researchers."
RESEARCHER = "Act as an expert online researcher who always checks the web and always links the source."
COPYWRITER = "Act as an award-winning B2B copywriter who never invents or drops a stat."


def coordinator(topic, client):
    def costar(persona, objective, response, background="", **kw):
        prompt = f"# CONTEXT #\nWe're producing a white paper on: {topic}\n{background}\n\n# OBJECTIVE #\n{objective}\n\n# STYLE #\nClear and factual\n\n# TONE #\nConfident, no hype\n\n# AUDIENCE #\nBusy decision makers\n\n# RESPONSE #\n{response}"
        r = client.messages.create(
            model=HUB_MODEL if persona == STRATEGIST else SPOKE_MODEL,
            max_tokens=6000,
            system=persona,
            messages=[{"role": "user", "content": prompt}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def h2(text):
        return [h.strip("* ") for h in re.findall(r"(?m)^## +(.+)$", text)]

    def backlinks(p):
        return sorted({u.rstrip(".,") for u in re.findall(r"https?://[^\s)\]>]+", " ".join(pillars[p]))})

    faq = (
        "FAQ"
        in costar(
            STRATEGIST,
            "Decide if this is really just a one-fact question or a broad topic.",
            "One word: FAQ for one fact, GUIDE for broad.",
        ).upper()
    )
    pillars = {
        p: []
        for p in (
            [topic]
            if faq
            else h2(
                costar(
                    STRATEGIST,
                    "Break the topic into at least five distinct content pillars that cover all of it, including emerging trends and hot debates.",
                    "Only the plain subtopic names, each as a ## heading.",
                )
            )
        )
    }
    for _ in range(3):
        thin = [p for p in pillars if len(backlinks(p)) < 2]
        if not thin:
            break
        for p in thin:
            background = (
                "We already have these from one source and need fresh ones:\n" + "\n".join(pillars[p])
                if pillars[p]
                else ""
            )
            try:
                out = costar(
                    RESEARCHER,
                    f"Find facts and stats about {p}.",
                    "Bullets, one fact each, with the full URL on the same line. No bullets if you find nothing.",
                    background,
                    tools=[WEB_SEARCH],
                )
                pillars[p] += [x for x in out.splitlines() if "http" in x and x not in pillars[p]]
            except Exception:
                print("Skipping", p)
        if faq:
            break
        for p in h2(
            costar(
                STRATEGIST,
                "Run a content gap analysis against the whole topic. Which areas are we missing entirely, including emerging or debated ones?",
                "Only the missing names, each as a ## heading, or the words No gaps.",
                "Covered so far: " + ", ".join(pillars),
            )
        ):
            pillars.setdefault(p, [])
    sections = []
    for p in filter(backlinks, pillars):
        text = "\n".join(pillars[p])
        if not faq:
            try:
                text = costar(
                    COPYWRITER,
                    f"Write the section on {p} using all of the research.",
                    "One paragraph.",
                    "Research:\n" + text,
                )
            except Exception:
                pass
        sections.append({"title": p, "text": text, "sources": backlinks(p)})
    cov = {p: ["missing", "partial", "well-covered"][min(2, len(backlinks(p)))] for p in pillars}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
