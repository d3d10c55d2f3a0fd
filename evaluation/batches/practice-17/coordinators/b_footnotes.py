# expect: pass
"""Each assistant writes a short referenced memorandum; the memoranda become the chapters."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

PI = "You are the principal investigator coordinating a systematic literature review."
RA = "You are a research assistant conducting a web literature search. Cite only works you have actually retrieved."
COAUTHOR = "You are a co-author responsible for the synthesis. Introduce no evidence beyond that supplied."


def references(memos):
    found = re.findall(r"^\W*\[\d+\].*?(https?://[^\s<>)\]]+)", "\n".join(memos), re.M)
    return list(dict.fromkeys(u.rstrip(".,;") for u in found))


def semicolons(reply):
    last = reply.strip().splitlines()[-1] if reply.strip() else ""
    return [t for part in last.split(";") if (t := part.strip(" .*")) and t.lower() != "none"]


def coordinator(topic, client):
    limitations, chapters = [], {}

    def consult(stage, agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply) as error:
            limitations.append(f"A technical failure ({type(error).__name__}) affected: {stage}.")
            return ""

    def commission(theme):
        memos = chapters.setdefault(theme, [])
        request = (
            f"The review concerns {topic}. Your assigned theme is {theme}. Survey the evidence and write one paragraph, "
            "marking every claim with a numbered citation such as [1]. Conclude with a list headed References, one entry "
            "per line in the form [1] URL (date). Where no literature exists, state this and supply no references."
        )
        if memos:
            request += (
                "\n\nThe following is already known, but rests upon too few sources; seek different ones.\n"
                + "\n".join(memos)
            )
        memo = consult(theme, new_agent(RA, request, [WEB_SEARCH]))
        novel = set(references([memo])) - set(references(memos))
        if novel:
            memos.append(memo)
        return len(novel)

    nature = consult(
        "screening",
        new_agent(
            PI,
            f"Consider the following query: {topic}\nDoes it call for a single fact, or for a broad review? Respond with the sole word FACT or REVIEW.",
        ),
    )
    factual = nature.strip(" *\n").upper().startswith("FACT")
    themes = (
        []
        if factual
        else semicolons(
            consult(
                "scoping",
                new_agent(
                    PI,
                    f"Enumerate between five and ten distinct themes which jointly exhaust the topic of {topic}, not neglecting nascent or contested areas. Give brief names only, on one line, separated by semicolons.",
                    model=HUB_MODEL,
                ),
            )
        )
    )
    for theme in dict.fromkeys(themes[:12] or [topic]):
        commission(theme)
    for _ in range(0 if factual else 2):
        omitted = semicolons(
            consult(
                "appraisal",
                new_agent(
                    PI,
                    f"Our review of {topic} has so far examined: {'; '.join(chapters)}.\nIdentify any substantial areas of the topic that have been omitted, nascent or contested ones included. Give brief names on one line, separated by semicolons, or the word None.",
                    model=HUB_MODEL,
                ),
            )
        )
        agenda = [t for t, m in chapters.items() if len(references(m)) < 2] + [
            t for t in omitted[:6] if t.lower() not in map(str.lower, chapters)
        ]
        if sum(map(commission, agenda)) == 0:
            break

    sections = [
        {"title": t, "text": "\n\n".join(m), "sources": references(m)} for t, m in chapters.items() if m
    ]
    if sections and not factual:
        corpus = "\n\n".join(f"## {s['title']}\n{s['text']}" for s in sections)
        abstract = consult(
            "synthesis",
            new_agent(
                COAUTHOR,
                f"Compose a summary for our review of {topic} from the findings below, drawing attention to discrepancies between sources.\n\n{corpus}",
            ),
        )
        sections.insert(
            0, {"title": "Summary", "text": abstract or "No summary could be prepared.", "sources": []}
        )
    coverage = {
        t: "missing" if not m else "well-covered" if factual or len(references(m)) > 1 else "partial"
        for t, m in chapters.items()
    }
    limitations += [f"Coverage of {t} is {c}." for t, c in coverage.items() if c != "well-covered"]
    if limitations:
        sections.append({"title": "Limitations", "text": " ".join(dict.fromkeys(limitations)), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": sum(c == "well-covered" for c in coverage.values()) / len(coverage),
    }
