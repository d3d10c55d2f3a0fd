# expect: pass
import re
from collections import deque

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEADER = "You are the coordinator of research team. You split the job and check the coverage."


def coordinator(topic, client):
    def send(agent):
        try:
            return run_agent(agent, client)
        except (anthropic.APIError, BadReply):
            return ""

    def ask_leader(question):
        text = send(
            new_agent(
                LEADER,
                f"Topic: {topic}\n{question}\nRemember the emerging and disputed areas. Write each short name inside double square brackets, like [[name]].",
                model=HUB_MODEL,
            )
        )
        return list(dict.fromkeys(re.findall(r"\[\[(.+?)\]\]", text)))[:8]

    stock = {}

    def sources(name):
        return len({f.source_url for f in stock[name]})

    def drain(names, tries):
        queue = deque((n, tries) for n in names if n not in stock)
        while queue:
            name, left = queue.popleft()
            have = stock.setdefault(name, [])
            brief = f"Research goal: {topic}\nYour subtopic: {name}\nReturn tab-separated lines with 3 columns: date, URL, claim. No header."
            if have:
                brief += "\nWe know these already, need more source:\n" + "\n".join(
                    f"{f.claim} ({f.source_url})" for f in have
                )
            for d, u, c in re.findall(
                r"^(.*?)\t+(http\S+)\t+(.+)$",
                send(new_agent("You are a web search subagent.", brief, [WEB_SEARCH])),
                re.M,
            ):
                f = Finding(claim=c, source_url=u, date=d)
                if f not in have:
                    have.append(f)
            if sources(name) < 2 and left > 1:
                queue.append((name, left - 1))

    number = re.search(
        r"\d+",
        send(
            new_agent(
                LEADER,
                f"Query: {topic}\nHow many search agents does this query need? 1 for a simple fact, 5 or more for a broad topic. Answer only the number.",
            )
        ),
    )
    if number and int(number[0]) <= 1:
        drain([topic], 1)
        return report_of(
            topic, sections_of("", stock), {topic: "well-covered" if stock[topic] else "missing"}
        )
    drain(ask_leader("Split it into at least 5 subtopics to cover the whole topic.") or [topic], 2)
    drain(
        ask_leader(
            f"We researched: {', '.join(stock)}.\nWhich areas are still missing? Name only the missing ones, or say there are none."
        ),
        2,
    )
    rows = "\n".join(f"{n}: {f.claim} ({f.source_url}, {f.date})" for n in stock for f in stock[n])
    sections = sections_of(
        send(
            new_agent(
                "You are a synthesis subagent.",
                f"Research goal: {topic}\nSummarize the findings. Tell me if sources conflict.\n{rows}",
            )
        ),
        stock,
    )
    short = [n for n in stock if sources(n) < 2]
    if short:
        sections.append(Section(title="Gaps", text="Not enough sources after two tries: " + ", ".join(short)))
    return report_of(
        topic, sections, {n: ["missing", "partial", "well-covered"][min(2, sources(n))] for n in stock}
    )
