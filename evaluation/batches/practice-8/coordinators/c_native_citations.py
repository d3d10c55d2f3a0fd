# expect: pass
"""A fact-checking journalist: lets searchers write prose, and takes sources from the API's citation blocks."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

DESK = "You're the assigning editor, coordinating a team of reporters. You hate a story with a hole in it."
REPORTER = "You're a reporter with web search. Attribute everything. If you can't stand it up, don't file it."
REWRITE = "You're on the rewrite desk. You combine what reporters filed and add no reporting of your own."


def words(blocks):
    return "".join(b.text for b in blocks if b.type == "text")


def attributed(blocks):
    """Cited passages, plus any line that spells out the address of a page that the search returned."""
    pages = {
        page.url: page.page_age or "undated"
        for b in blocks
        if b.type == "web_search_tool_result" and isinstance(b.content, list)
        for page in b.content
    }
    filed = [
        Finding(claim=b.text.strip(), source_url=c.url, date=pages.get(c.url, "undated"))
        for b in blocks
        if b.type == "text"
        for c in b.citations or []
        if getattr(c, "url", None)
    ]
    cited = {f.source_url for f in filed}
    for line in words(blocks).splitlines():
        for url in (u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]>]+", line)):
            if url in pages and url not in cited:
                filed.append(Finding(claim=line.strip("-* "), source_url=url, date=pages[url]))
    return filed


def coordinator(topic, client, log=None):
    daybook = [] if log is None else log
    beats, trouble = {}, {}

    def call(slug, system, note, model=SPOKE_MODEL, **kit):
        blocks, snag = [], None
        try:
            for _ in range(3):
                thread = [{"role": "user", "content": note}] + (
                    [{"role": "assistant", "content": blocks}] if blocks else []
                )
                reply = client.messages.create(
                    model=model, max_tokens=6000, system=system, messages=thread, **kit
                )
                blocks = blocks + list(reply.content)
                if reply.stop_reason != "pause_turn":
                    break
            searches = [b.content for b in blocks if b.type == "web_search_tool_result"]
            if reply.stop_reason != "end_turn":
                snag = reply.stop_reason
            elif searches and not any(isinstance(s, list) for s in searches):
                snag = searches[0].error_code
        except anthropic.APIError as e:
            snag = type(e).__name__
        trouble[slug] = snag
        daybook.append({"slug": slug, "snag": snag})
        return blocks

    def clips(found):
        return "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for f in found)

    def sourcing(beat):
        return len({f.source_url for f in beats[beat]})

    def send_out(beat):
        note = f"The story is {topic}. Your beat: {beat}. Search, then file the key facts in full sentences, citing a source for each."
        if beat in beats:
            note += f"\nWe can't run this without two sources. Get me one we don't have. In the notebook already:\n{clips(beats[beat]) or '(nothing)'}"
        notebook, news = beats.setdefault(beat, []), 0
        for fact in attributed(call(beat, REPORTER, note, tools=[WEB_SEARCH])):
            if fact not in notebook:
                notebook.append(fact)
                news += 1
        return news

    def angles(slug, note):
        lines = re.findall(r"(?im)^\W*angle\W*:\s*(.+)$", words(call(slug, DESK, note, HUB_MODEL)))
        taken = {b.lower() for b in beats} | {"none"}
        return [
            a
            for key, a in {x.strip(" *.").lower(): x.strip(" *.") for x in lines}.items()
            if key not in taken
        ][:9]

    verdict = (
        words(
            call(
                "pitch",
                DESK,
                f"This just came in: {topic}\nIs it a pleasantry, a fact-check (one fact settles it) or a feature "
                "(a broad subject)? Reply with just that word.",
            )
        )
        .strip(" *\n")
        .lower()
        .removeprefix("a ")
    )
    if verdict.startswith("pleasantry"):
        coverage, copy = {}, [Section(title="Reply", text=words(call("reply", DESK, topic)))]
    elif verdict.startswith("fact"):
        coverage = {topic: "well-covered" if send_out(topic) else "missing"}
        copy = sections_of("", beats)
    else:
        for beat in angles(
            "budget",
            f"We're doing a feature on {topic}. Give me six to eight separate subtopics that between them tell the whole "
            "story, the new and the contested parts too. One per line, as 'Angle: short name'.",
        ) or [topic]:
            send_out(beat)
        for _ in range(2):
            holes = angles(
                "holes",
                f"The feature is on {topic}. Reporters have covered: {'; '.join(beats)}. What major area would an expert reader "
                "say we missed, new or contested included? One per line as 'Angle: short name', or say 'no holes'.",
            )
            if not sum([send_out(b) for b in [b for b in beats if sourcing(b) < 2] + holes]):
                break
        coverage = {
            b: "missing" if not beats[b] else "partial" if sourcing(b) == 1 else "well-covered" for b in beats
        }
        filed, top = {b: f for b, f in beats.items() if f}, ""
        if filed:
            top = words(
                call(
                    "top",
                    REWRITE,
                    f"Write the summary for our feature on {topic}. Keep the attribution, and where sources clash say so "
                    "and quote both.\n\n" + "\n\n".join(f"{b}\n{clips(f)}" for b, f in filed.items()),
                )
            )
        copy = sections_of(top, filed)
    disclosure = [f"We could not fully source {b} ({c})." for b, c in coverage.items() if c != "well-covered"]
    disclosure += [f"Work on {slug} failed ({snag})." for slug, snag in trouble.items() if snag]
    if disclosure:
        copy.append(Section(title="Gaps in our reporting", text=" ".join(disclosure)))
    return report_of(topic, copy, coverage)
