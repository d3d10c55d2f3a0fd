# expect: pass
"""A newsletter writer: Markdown all the way, with headings for the outline, inline links and a separate report pass."""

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

VOICES = {
    "planner": "You help me run an explainer newsletter by coordinating my research assistants. My readers notice when something's left out.",
    "assistant": "You're my research assistant. Hunt around the web and link to everything you tell me.",
    "synthesizer": "You pull research notes together into the big takeaways, sticking to the notes.",
    "polisher": "You write the final report intro from a draft. Every link stays, and no new facts sneak in.",
}


def hrefs(markdown):
    return list(dict.fromkeys(url.rstrip(".,") for url in re.findall(r"https?://[^\s)\]>]+", markdown)))


def headings(markdown):
    return [h.strip(" *") for h in re.findall(r"^##\s+(?:\d+\.\s*)?(.+)$", markdown, re.M)]


def coordinator(topic, client, log=None):
    diary = [] if log is None else log
    draft, hiccups = {}, {}

    def ask(voice, about, message, model=SPOKE_MODEL):
        try:
            reply = run_agent(
                new_agent(VOICES[voice], message, [WEB_SEARCH] if voice == "assistant" else [], model), client
            )
            hiccups.pop(about, None)
        except (anthropic.APIError, BadReply) as hiccup:
            reply, hiccups[about] = "", type(hiccup).__name__
        diary.append({"voice": voice, "about": about, "hiccup": hiccups.get(about)})
        return reply

    def research(heading):
        message = f"I'm writing an issue on **{topic}**, and I need material for the section called **{heading}**.\n\n"
        if heading in draft:
            message += f"It's looking thin and needs more sources. Here's what I have already, so bring me something else:\n{draft[heading] or '(zilch)'}\n\n"
        message += "Send bullet points, one fact apiece, each ending in a Markdown link and date like [site](url), 2025-01-31. No luck? Just tell me, without links."
        have = draft.get(heading, "").splitlines()
        lines = [line.strip() for line in ask("assistant", heading, message).splitlines() if hrefs(line)]
        return "\n".join(dict.fromkeys(have + lines))

    def fill(thin, new):
        wanted = thin + list(
            {h.lower(): h for h in new if h.lower() not in [d.lower() for d in draft] + ["none"]}.values()
        )
        with ThreadPoolExecutor(4) as pool:
            texts = dict(zip(wanted, list(pool.map(research, wanted))))
        grew = any(text != draft.get(h, "") for h, text in texts.items())
        draft.update(texts)
        return grew

    vibe = ask(
        "planner",
        "sorting the mail",
        f"A reader wrote in:\n\n> {topic}\n\nTag it with a single hashtag and nothing more: #hello if there's no question, "
        "#quickfact if one fact answers it, #deepdive if it's a whole subject.",
    ).lower()
    issue, plenty = [], 2
    if "hello" in vibe:
        issue.append(Section(title="Reply", text=ask("planner", "replying", topic)))
    elif "quickfact" in vibe:
        plenty = 1
        fill([], [topic])
    else:
        fill(
            [],
            headings(
                ask(
                    "planner",
                    "outlining",
                    f"Outline an issue on **{topic}**. I want 6-8 subtopics that don't overlap and add up to the full picture, "
                    "the emerging and the argued-over included. Just short `##` headings, and skip intro and conclusion.",
                    HUB_MODEL,
                )
            )
            or [topic],
        )
        for _ in range(2):
            more = ask(
                "planner",
                "re-reading",
                f"My issue on **{topic}** has these sections: {'; '.join(draft)}.\n\nWhat big area is missing, emerging or argued-over "
                "ones included? Only the missing ones, as short `##` headings. If it's all there, say so with no headings.",
                HUB_MODEL,
            )
            if not fill([h for h in draft if len(hrefs(draft[h])) < 2], headings(more)[:8]):
                break
        notes = "\n\n".join(f"## {h}\n{text}" for h, text in draft.items() if text)
        if notes:
            takeaways = ask(
                "synthesizer",
                "takeaways",
                f"What do these notes on **{topic}** add up to? Keep the links and tell me where sources disagree.\n\n{notes}",
            )
            intro = ask(
                "polisher",
                "intro",
                f"Turn this into a short summary for my report on **{topic}**, keeping any disagreements in.\n\n"
                f"Draft:\n{takeaways}\n\nNotes:\n{notes}",
            )
            issue.append(Section(title="Summary", text=intro or takeaways))

    coverage = {
        h: "well-covered" if len(hrefs(t)) >= plenty else "partial" if t else "missing"
        for h, t in draft.items()
    }
    issue += [Section(title=h, text=t, sources=hrefs(t)) for h, t in draft.items() if t]
    confessions = [
        f"- I couldn't find enough on {h} ({c})" for h, c in coverage.items() if c != "well-covered"
    ]
    confessions += [f"- {about} failed on me ({why})" for about, why in hiccups.items()]
    if confessions:
        issue.append(Section(title="Gaps", text="\n".join(confessions)))
    return report_of(topic, issue, coverage)
