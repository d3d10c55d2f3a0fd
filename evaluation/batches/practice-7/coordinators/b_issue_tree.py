# expect: pass
"""A strategy consultant: MECE workstreams in numbered lists, and Insight / Source / Date blocks."""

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

EM = "You are the engagement manager, coordinating a team of analysts. You structure the problem and pressure-test the team's coverage."
ANALYST = "You are a desk research analyst. Everything you send up has to be sourced and client-ready."
ASSOCIATE = "You are the associate who writes the executive summary from the analysts' fact pack. Answer first, no outside facts."


def numbered(text):
    heads = re.findall(r"^[\s*#]*\d+[.)]\s+(.+)$", text, re.M)
    return [re.split(r":| [-–—] ", h.replace("*", ""))[0].strip() for h in heads]


def fact_pack(text):
    facts = []
    for block in re.split(r"(?i)\binsight\s*\d*:", text.replace("**", ""))[1:]:
        parts = re.split(r"(?i)\bsource:", block, maxsplit=1)
        url = re.search(r"\w+://[^\s<>\]]+", parts[-1]) if len(parts) == 2 else None
        date = re.search(r"(?i)\bdate:[ \t]*(.+)", parts[-1])
        if url:
            link = url[0].rstrip(".,;")
            if link.count(")") > link.count("("):
                link = link[:-1]
            facts.append((" ".join(parts[0].split()).strip(" -"), link, date[1].strip() if date else "n.d."))
    return facts


def page(facts):
    return "\n\n".join(f"Insight: {i}\nSource: {s}\nDate: {d}" for i, s, d in facts)


def coordinator(topic, client, log=None):
    tracker = [] if log is None else log
    streams, blockers = {}, {}

    def staff(item, who, ask, model=SPOKE_MODEL):
        try:
            back = run_agent(new_agent(who, ask, [WEB_SEARCH] if who == ANALYST else [], model), client)
        except (anthropic.APIError, BadReply) as blocker:
            blockers[item] = str(blocker)
            tracker.append({"item": item, "status": "blocked"})
            return ""
        blockers.pop(item, None)
        tracker.append({"item": item, "status": "done"})
        return back

    def cites(stream):
        return sorted({source for _, source, _ in streams[stream]})

    def deep_dive(stream):
        ask = f"Client question: {topic}\nYour workstream: {stream}\n\nPull together the key facts and numbers, triangulated across 2+ sources."
        if streams[stream]:
            ask += (
                f"\n\nIn the pack so far (single-sourced, so we need new sources):\n{page(streams[stream])}"
            )
        ask += "\n\nUse this template for every data point:\nInsight: <one sentence>\nSource: <URL>\nDate: <publication date>\n\nSkip the template if there is no data."
        streams[stream] += [f for f in fact_pack(staff(stream, ANALYST, ask)) if f not in streams[stream]]

    def sprint(additions):
        for stream in additions[:9]:
            if stream and stream.lower() not in map(str.lower, streams):
                streams[stream] = []
        opening = sum(map(len, streams.values()))
        with ThreadPoolExecutor(8) as team:
            list(team.map(deep_dive, [s for s in streams if len(cites(s)) < 2]))
        return sum(map(len, streams.values())) - opening

    sizing = staff(
        "scoping",
        EM,
        f"Incoming from the client: {topic}\n\nSize it.\nA) Courtesy note, no work needed\nB) Quick lookup of one data point\nC) Broad question needing a full study\n\nReply with the letter only.",
    )
    letter = re.search(r"\b([ABC])\b", sizing)
    letter = letter[1] if letter else "C"
    deck = []
    if letter == "A":
        deck.append(Section(title="Reply", text=staff("reply", EM, topic)))
    elif letter == "B":
        sprint([topic])
    else:
        tree = staff(
            "issue tree",
            EM,
            f"Client question: {topic}\n\nGive me a MECE breakdown into 6-8 workstreams along the natural segments of the subject. Don't leave out emerging or contested segments, and no 'Other' bucket. Numbered list, titles only.",
            HUB_MODEL,
        )
        sprint(numbered(tree) or [topic])
        for _ in range(2):
            test = staff(
                "pressure test",
                EM,
                f"Client question: {topic}\nCurrent workstreams: {'; '.join(streams)}\n\nAre we collectively exhaustive? Give any white space (missing segments, emerging or contested ones too) as a numbered list, titles only. Otherwise just say 'No gaps'.",
                HUB_MODEL,
            )
            if not sprint(numbered(test)):
                break
        pack = "\n\n".join(f"== {s} ==\n{page(f)}" for s, f in streams.items() if f)
        if pack:
            summary = staff(
                "exec summary",
                ASSOCIATE,
                f"Client question: {topic}\n\nDraft the executive summary. Call out wherever the sources' numbers conflict, showing both.\n\nFact pack:\n{pack}",
            )
            if summary:
                deck.append(Section(title="Executive summary", text=summary))

    heatmap = {}
    for stream, facts in streams.items():
        heatmap[stream] = "missing"
        if facts:
            heatmap[stream] = "well-covered" if letter == "B" or len(cites(stream)) > 1 else "partial"
            deck.append(
                Section(
                    title=stream,
                    text="\n".join(f"- {i} (Source: {s}, {d})" for i, s, d in facts),
                    sources=cites(stream),
                )
            )
    open_items = [f"{s}: evidence is {v}" for s, v in heatmap.items() if v != "well-covered"]
    open_items += [f"{item}: failed ({why})" for item, why in blockers.items()]
    if open_items:
        deck.append(Section(title="Gaps", text="\n".join(open_items)))
    return report_of(topic, deck, heatmap)
