# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

DIRECTOR = "You are the coordinator of a market research team. We want the full picture, always with sources!"


def urls_in(text):
    return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s<>()\[\]\"*]+", text)})


def coordinator(topic, client):
    def chat(role, message, **options):
        try:
            return run_agent(new_agent(role, message, **options), client)
        except (anthropic.APIError, BadReply):
            return ""

    def brainstorm(message):
        last = (chat(DIRECTOR, message, model=HUB_MODEL).strip().splitlines() or [""])[-1]
        return [
            n for n in dict.fromkeys(x.strip(" .*") for x in last.split("|")) if n and n.upper() != "COMPLETE"
        ][:8]

    def investigate(angle):
        old = content[angle]
        message = f"Hi! We are studying {topic}, and your subtopic is {angle}. Give me the key facts as bullets, with the full URL and the date in parentheses after each one. Start your answer with STATUS: FOUND, or with STATUS: NOT_FOUND if there are no sources."
        if old:
            message += f"\nWe already know this, so please bring new sources:\n{old}"
        reply = chat("You are a web search subagent.", message, tools=[WEB_SEARCH])
        if "NOT_FOUND" not in reply and set(urls_in(reply)) - set(urls_in(old)):
            content[angle] = (old + "\n" + reply.replace("STATUS: FOUND", "")).strip()

    def weak():
        return [a for a in content if len(urls_in(content[a])) < 2]

    def wave():
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(investigate, weak()))

    if (
        "EASY"
        in chat(
            DIRECTOR,
            f"The client asks: {topic}\nIf one fact answers it, say EASY. If it needs a study of several areas, say DEEP. Only that word please.",
        ).upper()
    ):
        content = {topic: ""}
        investigate(topic)
        return report_of(
            topic,
            [
                Section(
                    title=topic, text=content[topic] or "We found no answer.", sources=urls_in(content[topic])
                )
            ],
            {topic: "well-covered" if content[topic] else "missing"},
        )
    content = dict.fromkeys(
        brainstorm(
            f"Topic: {topic}\nGive me 6 to 8 subtopics for a 360 view, also the emerging and controversial ones. Only short names on a single line, separated by |"
        )
        or [topic],
        "",
    )
    wave()
    for angle in brainstorm(
        f"Topic: {topic}\nWe already have: {', '.join(content)}\nWhat are our blind spots, also emerging and controversial areas? Only short names on a single line, separated by |. If we have everything, say COMPLETE."
    ):
        content.setdefault(angle, "")
    wave()
    wave()
    slides = [Section(title=a, text=t, sources=urls_in(t)) for a, t in content.items() if t]
    pitch = chat(
        "You are a synthesis subagent.",
        f"We are studying {topic}. Write the executive summary of these findings, and tell me if some numbers don't match.\n\n"
        + "\n\n".join(s.text for s in slides),
    )
    if weak():
        slides.append(
            Section(title="Gaps", text="We could not get enough sources about " + ", ".join(weak()))
        )
    return report_of(
        topic,
        [Section(title="Summary", text=pitch)] + slides,
        {a: "well-covered" if a not in weak() else "partial" if t else "missing" for a, t in content.items()},
    )
