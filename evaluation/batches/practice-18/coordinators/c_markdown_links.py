# expect: pass
# Ex-journalist here. I run it like a newsroom and everything is Markdown.
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

EDITOR = "You're the editor coordinating a desk of research reporters. You hand out beats, and you hate a story with a hole in it."
REPORTER = "You're a reporter with web search. If you can't source it, you don't file it."
REWRITE = "You're the rewrite desk. You combine reporters' findings and add nothing of your own."
LINK = re.compile(r"https?://[^\s)\]>]+")


def bullets(text):
    return [m.strip() for m in re.findall(r"^\s*[-*•]\s+(.+)$", text or "", re.M)]


def links(lines):
    return list(dict.fromkeys(u.rstrip(".,;") for line in lines for u in LINK.findall(line)))


def coordinator(topic, client):
    copy, spiked = {}, set()

    def ring(who, message):
        try:
            return run_agent(
                new_agent(
                    who,
                    message,
                    [WEB_SEARCH] if who == REPORTER else [],
                    HUB_MODEL if who == EDITOR else SPOKE_MODEL,
                ),
                client,
            )
        except (anthropic.APIError, BadReply):
            return None

    def send_out(beats):
        def memo(beat):
            text = (
                f"The story: {topic}\nYour beat: {beat}\n\nFile a Markdown bullet list, one fact per bullet, each ending with a link "
                "and date, like this:\n- The fact. [Source](URL), date"
            )
            if beat in copy:
                text += "\n\nWe have a two-source rule and this beat isn't there yet. Get me something new. Already filed:\n"
                text += "\n".join("- " + b for b in copy[beat]) or "(nothing)"
            return text

        with ThreadPoolExecutor(6) as pool:
            filed = list(pool.map(lambda b: ring(REPORTER, memo(b)), beats))
        scoops = 0
        for beat, text in zip(beats, filed):
            (spiked.add if text is None else spiked.discard)(beat)
            new = [b for b in bullets(text) if LINK.search(b) and b not in copy.get(beat, [])]
            copy[beat] = copy.get(beat, []) + new
            scoops += len(new)
        return scoops

    def beats_from(message):
        names = dict.fromkeys(b.strip("*. ") for b in bullets(ring(EDITOR, message)))
        return [b for b in names if b.lower() not in ["none", *map(str.lower, copy)]][: 12 - len(copy)]

    call = (
        (
            ring(
                EDITOR,
                f"This just came in: {topic}\n\nIs it a greeting, a quick fact, or a broad topic? Answer with just one word: "
                "greeting, fact or broad.",
            )
            or ""
        )
        .strip('*" \n')
        .lower()
    )
    pages, quick = [], call.startswith("fact")
    if call.startswith("greeting"):
        pages.append(("Reply", ring(EDITOR, topic) or "Hello!", []))
    elif quick:
        send_out([topic])
    else:
        send_out(
            beats_from(
                f"The story: {topic}\n\nCarve it into five to ten subtopics that cover the whole story, including the emerging "
                "and the disputed. Bullet list, short names only."
            )
            or [topic]
        )
        for _ in range(2):
            holes = beats_from(
                f"The story: {topic}\nCovered so far: {', '.join(copy)}\n\nWhat big areas are we missing, emerging and "
                "disputed ones included? Bullet list, short names only. Say 'none' if we have it all."
            )
            if not send_out([b for b in copy if len(links(copy[b])) < 2] + holes):
                break
        if any(copy.values()):
            file = "\n".join(f"## {b}\n- " + "\n- ".join(copy[b]) for b in copy if copy[b])
            pages.append(
                (
                    "Summary",
                    ring(
                        REWRITE,
                        f"The story: {topic}\n\nWrite the summary. If two sources disagree, give both.\n\n{file}",
                    )
                    or "The summary failed to come through.",
                    [],
                )
            )
    pages += [(b, "- " + "\n- ".join(lines), links(lines)) for b, lines in copy.items() if lines]
    coverage = {
        b: "missing" if not c else "well-covered" if quick or len(links(c)) > 1 else "partial"
        for b, c in copy.items()
    }
    holes = [
        f"- {b}: {'the search failed' if b in spiked else 'we could not find enough sources'}"
        for b in copy
        if coverage[b] != "well-covered"
    ]
    if holes:
        pages.append(("Gaps", "\n".join(holes), []))
    return {
        "topic": topic,
        "sections": [dict(zip(("title", "text", "sources"), p)) for p in pages],
        "coverage": coverage,
        "completeness": 1 - len(holes) / (len(copy) or 1),
    }
