# expect: hub
"""Mistake: the coordinator's own calls (routing, planning, review) are sent with no system prompt."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent


def tower(client, call):
    r = client.messages.create(model=HUB_MODEL, max_tokens=4000, messages=[{"role": "user", "content": call}])
    return "".join(b.text for b in r.content if b.type == "text")


def checklist(text):
    return list(dict.fromkeys(re.findall(r"^\d+\.\s+(.+)$", text, re.M)))


def fixes(log):
    return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s)\]]+", log)})


def fly(client, topic, leg, go_around=True):
    def sortie(extra=""):
        try:
            return run_agent(
                new_agent(
                    "You search the web and report facts.",
                    f"Mission: {topic}\nYour subtopic: {leg}\nOne fact per line, then its URL and date in parentheses.{extra}",
                    [WEB_SEARCH],
                ),
                client,
            )
        except (anthropic.APIError, BadReply):
            return "Search failed."

    log = sortie()
    if go_around and len(fixes(log)) < 2:
        log += "\n" + sortie(f"\nAlready known:\n{log}\nNeed another source.")
    return Section(title=leg, text=log, sources=fixes(log))


def coordinator(topic, client):
    if "SIMPLE" in tower(
        client, f"Request: {topic}\nOne fact: say SIMPLE. Broad topic: say BROAD. One word."
    ):
        s = fly(client, topic, topic, False)
        return report_of(topic, [s], {topic: "well-covered" if s.sources else "missing"})
    legs = checklist(
        tower(
            client,
            f"Divide {topic} into five or more subtopics covering all of it, emerging and disputed included. Numbered list, names only.",
        )
    )
    flown = [fly(client, topic, l) for l in legs]
    flown += [
        fly(client, topic, l)
        for l in checklist(
            tower(
                client,
                f"Topic: {topic}\nResearched: {', '.join(legs)}\nWhich areas are missing, emerging and disputed included? Numbered list of names, or say none.",
            )
        )
        if l not in legs
    ]
    debrief = run_agent(
        new_agent(
            "You combine findings into a debrief.",
            f"Mission: {topic}\nFindings:\n" + "\n".join(s.text for s in flown),
        ),
        client,
    )
    return report_of(
        topic,
        [Section(title="Summary", text=debrief), *flown],
        {s.title: ["missing", "partial", "well-covered"][min(2, len(s.sources))] for s in flown},
    )
