# expect: pass
"""Data journalist: a newsroom, reporters file prose, and links are taken from the copy and the API's own citations."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

EDITOR = "You run the desk on an explainer project and coordinate the reporters. Readers should come away with the whole story, properly attributed."
REPORTER = "You're a reporter who researches on the web. If you can't attribute it, you don't write it."
REWRITE = "You're on the rewrite desk. You work purely from the copy that reporters have filed."


def numbered(text):
    return [m.strip(" *.") for m in re.findall(r"^\s*\d+[.)]\s+([^:\n]+)", text, re.M)]


def read_copy(blocks):
    """The text that was filed, and the links that it leans on."""
    retrieved, copy, cited = set(), "", []
    for block in blocks:
        if block.type == "web_search_tool_result":
            copy += "\n"
            if isinstance(block.content, list):
                retrieved |= {hit.url for hit in block.content}
        elif block.type == "text":
            copy += block.text
            cited += [c.url for c in block.citations or [] if getattr(c, "url", None)]
    typed = [u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>)\]\"]+", copy)]
    return copy.strip(), list(dict.fromkeys(cited + [u for u in typed if u in retrieved]))


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    stories, spiked = {}, {}

    def talk(slug, who, note, model=SPOKE_MODEL):
        thread, blocks = [{"role": "user", "content": note}], []
        kit = {"tools": [WEB_SEARCH]} if who == REPORTER else {}
        try:
            while True:
                reply = client.messages.create(
                    model=model, max_tokens=5000, system=who, messages=thread, **kit
                )
                blocks += reply.content
                if reply.stop_reason != "pause_turn" or len(thread) > 2:
                    break
                thread = thread + [{"role": "assistant", "content": reply.content}]
            snag = "" if reply.stop_reason == "end_turn" else reply.stop_reason
        except anthropic.APIError as e:
            snag = type(e).__name__
        if snag:
            blocks = []
        outages = [getattr(b.content, "error_code", "") for b in blocks if b.type == "web_search_tool_result"]
        spiked[slug] = snag or next((o for o in outages if o and o != "max_uses_exceeded"), "")
        log.append({"slug": slug, "snag": spiked[slug]})
        return read_copy(blocks)

    def report_on(angle, second_pass=False):
        story = stories[angle]
        note = f"The piece is about {topic}. Your angle: {angle}\n\nFile a tight paragraph of facts, with the source's full URL and date in brackets after each. If you can't stand anything up, say that."
        if second_pass:
            note += "\n\nHouse rule is two sources and we aren't there yet, so find another."
            if story["copy"]:
                note += f" What we have so far:\n{story['copy']}\nSourced to: {' '.join(story['links'])}"
        copy, links = talk(angle, REPORTER, note)
        new = [u for u in links if u not in story["links"]]
        if new:
            story["copy"] = (story["copy"] + "\n\n" + copy).strip()
            story["links"] += new
        return bool(new)

    def assign(angles):
        fresh = []
        for angle in angles[:9]:
            if angle.lower() not in map(str.lower, stories):
                stories[angle] = {"copy": "", "links": []}
                fresh.append(angle)
        with ThreadPoolExecutor(5) as pool:
            list(pool.map(report_on, fresh))

    call, _ = talk(
        "news judgement",
        EDITOR,
        f"A reader writes: {topic}\n\nIs that a pleasantry, a fact-check (one fact answers it) or a feature (a broad subject)? Give me only the label.",
    )
    call = (re.findall("pleasantry|fact|feature", call.lower()) or ["feature"])[0]
    page = []
    if call == "pleasantry":
        page.append({"title": "Reply", "text": talk("reply", EDITOR, topic)[0], "sources": []})
    elif call == "fact":
        assign([topic])
    else:
        assign(
            numbered(
                talk(
                    "story list",
                    EDITOR,
                    f"We're doing an explainer on {topic}. Give me a numbered list of six to eight separate subtopics that tell the whole story, the fringe and the just-emerging as well. A few words apiece, no commentary.",
                    HUB_MODEL,
                )[0]
            )
            or [topic]
        )
        assign(
            numbered(
                talk(
                    "holes",
                    EDITOR,
                    f"The explainer on {topic} currently covers: {'; '.join(stories)}.\n\nWhat would an expert write in to say we left out? Fringe and just-emerging areas count, but only big omissions. Number them, names only. If there are no holes, say so without a list.",
                    HUB_MODEL,
                )[0]
            )
        )
        for _ in range(2):
            if not any([report_on(a, True) for a, s in stories.items() if len(s["links"]) < 2]):
                break
        filed = "\n\n".join(
            f"{a}\n{s['copy']}\nSourced to: {' '.join(s['links'])}" for a, s in stories.items() if s["links"]
        )
        if filed:
            top, _ = talk(
                "top",
                REWRITE,
                f"Write the opening summary for our explainer on {topic} from the findings below. Where sources are at odds, tell the reader.\n\n{filed}",
            )
            page.append({"title": "Summary", "text": top, "sources": []})

    bar = 1 if call == "fact" else 2
    coverage = {
        a: "well-covered" if len(s["links"]) >= bar else "partial" if s["links"] else "missing"
        for a, s in stories.items()
    }
    page += [{"title": a, "text": s["copy"], "sources": s["links"]} for a, s in stories.items() if s["links"]]
    thin = [f"Our sourcing on {a} is {c}." for a, c in coverage.items() if c != "well-covered"]
    if disclosure := thin + [
        f"The request for {slug} failed ({why})." for slug, why in spiked.items() if why
    ]:
        page.append({"title": "Gaps", "text": " ".join(disclosure), "sources": []})
    return {
        "topic": topic,
        "sections": page,
        "coverage": coverage,
        "completeness": 1 - len(thin) / (len(coverage) or 1),
    }
