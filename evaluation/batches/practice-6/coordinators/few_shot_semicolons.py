# expect: pass
"""Few-shot examples teach every reply form."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

ROUTE = """Label the last query as fact or survey.
Query: How tall is Mount Kenya?
Label: fact
Query: the future of urban transport
Label: survey
Query: {}
Label:"""
SPLIT = """List at least six distinct subtopics that cover the last topic completely, with emerging and disputed areas. Reply with one line, as in the example.
Topic: sleep problems
Subtopics: Insomnia; Apnoea; Shift work; Narcolepsy; Sleep trackers; Segmented sleep
Topic: {}
Subtopics:"""
REVIEW = """Name the areas of the last topic that were not researched, including emerging and disputed ones. Reply with one line, or with none.
Topic: orchestra sections
Researched: Strings; Brass
Left out: Woodwind; Percussion
Topic: {}
Researched: {}
Left out:"""


def cited(lines):
    return sorted({u.rstrip(".,") for line in lines for u in re.findall(r"https?://[^\s)\]]+", line)})


def coordinator(topic, client):
    def complete(prompt):
        line = run_agent(
            new_agent(
                "You coordinate a research team. Follow the examples' format exactly.",
                prompt,
                model=HUB_MODEL,
            ),
            client,
        )
        line = re.sub(r"^(Label|Subtopics|Left out):", "", line.strip())
        return [x.strip(" .") for x in line.split(";") if x.strip(" .").lower() not in ("", "none")]

    lookup = "fact" in " ".join(complete(ROUTE.format(topic))).lower()
    book = {name: [] for name in ([topic] if lookup else complete(SPLIT.format(topic)))}
    for _ in range(1 if lookup else 3):
        thin = [n for n in book if len(cited(book[n])) < 2]
        if not thin:
            break
        for name in thin:
            brief = f"Research goal: {topic}\nSubtopic: {name}\nOne finding per line, for example:\nThe bridge opened in 1932. (source URL, date)"
            if book[name]:
                brief += "\nThese are known, so find other sources:\n" + "\n".join(book[name])
            try:
                reply = run_agent(
                    new_agent("You search the web for sourced facts.", brief, [WEB_SEARCH]), client
                )
                book[name] += [x for x in reply.splitlines() if cited([x])]
            except (anthropic.APIError, BadReply):
                continue
        if not lookup:
            book.update({n: [] for n in complete(REVIEW.format(topic, "; ".join(book))) if n not in book})
    sections = [Section(title=n, text="\n".join(x), sources=cited(x)) for n, x in book.items() if x]
    if not lookup:
        sections.insert(
            0,
            Section(
                title="Overview",
                text=run_agent(
                    new_agent(
                        "You synthesise findings that you are given.",
                        f"Summarise for the goal '{topic}':\n{book}",
                    ),
                    client,
                ),
            ),
        )
    return report_of(
        topic,
        sections,
        {n: "well-covered" if len(cited(x)) > 1 else "partial" if x else "missing" for n, x in book.items()},
    )
