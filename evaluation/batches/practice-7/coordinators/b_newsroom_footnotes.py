# expect: pass
"""A data journalist: reporters file prose with numbered footnotes, and a footnote counts only if the search returned it."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

EDITOR = "You're the assigning editor on an explainer. You coordinate the reporters and decide what still needs covering. You don't report yourself."
REPORTER = "You're a reporter with web search. House rule: if you can't attribute it, it doesn't run."
REWRITE = "You're on the rewrite desk. You write the top of the piece from filed copy and nothing else."


def slugs(text):
    return [s.strip(" *") for s in re.findall(r"^#{1,4}[ \t]+(.+)$", text, re.M)]


def fact_check(copy, retrieved):
    """(sentence, url, date) for each footnoted sentence whose page the search really returned."""
    notes, body = {}, []
    for line in copy.splitlines():
        note = re.match(r"[\s*-]*\[\^?(\d+)\].*?(https?://[^\s<>]+)(.*)", line)
        if note:
            hits = [u for u in retrieved if note[2].startswith(u.rstrip("/"))]
            if hits:
                notes[note[1]] = (max(hits, key=len), note[3].strip(" ,-–()>") or "undated")
        else:
            body.append(line)
    checked = []
    for sentence, marks in re.findall(r"([^\n]+?)((?:[ ,]*\[\^?\d+\])+)\.?", "\n".join(body)):
        checked += [(sentence.strip(), *notes[n]) for n in re.findall(r"\d+", marks) if n in notes]
    return checked


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    filed, spiked = {}, {}

    def call(slug, desk, memo, model=SPOKE_MODEL):
        kit = {"tools": [WEB_SEARCH]} if desk == REPORTER else {}
        thread, copy, seen, snag = [{"role": "user", "content": memo}], "", set(), ""
        try:
            for _ in range(3):
                r = client.messages.create(model=model, max_tokens=6000, system=desk, messages=thread, **kit)
                for b in r.content:
                    if b.type == "text":
                        copy += b.text
                    elif b.type == "web_search_tool_result":
                        copy += "\n"
                        if isinstance(b.content, list):
                            seen |= {hit.url for hit in b.content}
                        elif b.content.error_code != "max_uses_exceeded":
                            snag = f"search broke ({b.content.error_code})"
                if r.stop_reason != "pause_turn":
                    break
                thread = [*thread, {"role": "assistant", "content": r.content}]
            if r.stop_reason != "end_turn":
                snag = f"copy unfinished ({r.stop_reason})"
        except anthropic.APIError as err:
            snag = str(err)
        spiked[slug] = snag
        log.append({"slug": slug, "snag": snag})
        return copy, seen

    def sourcing(angle):
        return list(dict.fromkeys(url for _, url, _ in filed[angle]))

    def clip(angle):
        return "\n".join(f"{line} ({url}, {date})" for line, url, date in filed[angle])

    def solid(angle, rule=2):
        return len(sourcing(angle)) >= rule and not spiked.get(angle)

    def assign(angle):
        memo = f"The story: {topic}\nYour angle: {angle}\n\nFile a short paragraph of hard facts. End every sentence with a footnote marker like [1], then list the footnotes underneath, one per line, as [1] URL, date. If you come up dry, say so."
        if filed[angle]:
            memo += f"\n\nHere's what we already have. It needs a second source, so don't bring me the same one:\n{clip(angle)}"
        new = [x for x in fact_check(*call(angle, REPORTER, memo)) if x not in filed[angle]]
        filed[angle] += new
        return len(new)

    def news_cycle(angles):
        for angle in angles[:10]:
            if angle.lower() not in [topic.lower() if filed else "", *(a.lower() for a in filed)]:
                filed[angle] = []
        with ThreadPoolExecutor(6) as staff:
            return sum(staff.map(assign, [a for a in filed if not solid(a)]))

    call_it = call(
        "triage",
        EDITOR,
        f"This just came in: {topic}\n\nOne word from you: PLEASANTRY if there's nothing to look up, CHECK if it's a single fact, FEATURE if it's a broad subject.",
    )[0]
    call_it = (re.findall("PLEASANTRY|CHECK|FEATURE", call_it.upper()) or ["FEATURE"])[0]
    top = ""
    if call_it == "PLEASANTRY":
        top = call("reply", EDITOR, topic)[0]
    elif call_it == "CHECK":
        news_cycle([topic])
    else:
        budget = call(
            "budget",
            EDITOR,
            f"The story: {topic}\n\nGive me six to eight subtopics that tell the whole thing between them, the new and the disputed as well as the obvious. Each as a plain, short '## ' heading. No title, no other copy.",
            HUB_MODEL,
        )[0]
        news_cycle(slugs(budget) or [topic])
        for _ in range(2):
            holes = call(
                "holes",
                EDITOR,
                f"The story: {topic}\nAssigned already: {', '.join(filed)}\n\nWhere are the holes? Any area we haven't assigned, new or disputed ones too, goes on its own line as a short '## ' heading. If we've got it all, say so without a heading.",
                HUB_MODEL,
            )[0]
            if not news_cycle(slugs(holes)):
                break
        copy = "\n\n".join(f"## {a}\n{clip(a)}" for a in filed if filed[a])
        if copy:
            top = call(
                "rewrite",
                REWRITE,
                f"The story: {topic}\n\nWrite a summary to lead the piece. Where sources are at odds, give both and attribute them.\n\n{copy}",
            )[0]

    coverage = {
        a: "well-covered"
        if solid(a, 1 if call_it == "CHECK" else 2)
        else "partial"
        if filed[a]
        else "missing"
        for a in filed
    }
    piece = [{"title": "Summary", "text": top, "sources": []}] if top else []
    piece += [{"title": a, "text": clip(a), "sources": sourcing(a)} for a in filed if filed[a]]
    unknown = [f"Our reporting on {a} is {c}." for a, c in coverage.items() if c != "well-covered"]
    unknown += [f"{slug} failed: {snag}" for slug, snag in spiked.items() if snag]
    if unknown:
        piece.append({"title": "Gaps", "text": "\n".join(unknown), "sources": []})
    ratio = sum(c == "well-covered" for c in coverage.values()) / len(coverage) if coverage else 0.0
    return {"topic": topic, "sections": piece, "coverage": coverage, "completeness": ratio}
