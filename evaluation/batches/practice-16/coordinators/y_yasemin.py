# expect: pass
import re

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

PROMPTS = {
    "hub": "You are the coordinator of a research study. Your study should represent the whole topic without bias.",
    "screen": "Query: {topic}\nRate how broad this query is from 1 (asks for a single fact) to 5 (a wide research topic). Format: Score: N",
    "plan": "Topic: {topic}\nIdentify at least five distinct subtopics that cover the whole topic, including emerging and disputed areas. Think briefly first, then write 'Final list:' and the short names below it as a numbered list.",
    "review": "Topic: {topic}\nSubtopics studied: {done}\nAre any areas of the topic missing, including emerging and disputed ones? First line: VERDICT: COMPLETE or VERDICT: INCOMPLETE. If incomplete, write 'Final list:' and the short names of the missing areas below it as a numbered list.",
    "search": "Research goal: {topic}\nYour subtopic: {sub}\nReport each result like this:\n### Finding 1\n**Statement:** ...\n**Link:** ...\n**Published:** ...",
    "write": "Research goal: {topic}\nSummarise the findings below and discuss inconsistent results.\n{data}",
}


def respond(client, system, prompt, **kw):
    try:
        return run_agent(new_agent(system, prompt, **kw), client).replace("**", "")
    except (anthropic.APIError, BadReply):
        return ""


def final_list(text):
    return [x.strip() for x in re.findall(r"^\s*\d+\.\s+(.+)$", text.partition("Final list:")[2], re.M)][:8]


def observe(client, topic, sub, data):
    prompt = PROMPTS["search"].format(topic=topic, sub=sub)
    if data:
        prompt += "\nAlready known; we need a replication from a different source:\n" + "\n".join(
            f"{f.claim} ({f.source_url})" for f in data
        )
    reply = respond(client, "You are a web search subagent.", prompt, tools=[WEB_SEARCH])
    for c, u, d in re.findall(
        r"Statement:\s*(.+)\s+Link:.*?(https?://[^\s)\]>]+).*\s+Published:[ ]*(.*)", reply
    ):
        f = Finding(claim=c.strip(), source_url=u, date=d.strip())
        if f not in data:
            data.append(f)


def code(data):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in data}), "well-covered")


def coordinator(topic, client):
    hub = PROMPTS["hub"]
    if re.search(r"Score:\s*[12]", respond(client, hub, PROMPTS["screen"].format(topic=topic))):
        data = []
        observe(client, topic, topic, data)
        return report_of(
            topic, sections_of("", {topic: data}), {topic: "well-covered" if data else "missing"}
        )
    study = {
        s: []
        for s in final_list(respond(client, hub, PROMPTS["plan"].format(topic=topic), model=HUB_MODEL))
        or [topic]
    }
    for wave in (1, 2, 3):
        for sub, data in study.items():
            if code(data) != "well-covered":
                observe(client, topic, sub, data)
        if wave == 1:
            for sub in final_list(
                respond(
                    client, hub, PROMPTS["review"].format(topic=topic, done=", ".join(study)), model=HUB_MODEL
                )
            ):
                study.setdefault(sub, [])
    rows = "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for d in study.values() for f in d)
    sections = sections_of(
        respond(client, "You are a synthesis subagent.", PROMPTS["write"].format(topic=topic, data=rows)),
        study,
    )
    limitations = [f"{s}: {code(d)}" for s, d in study.items() if code(d) != "well-covered"]
    if limitations:
        sections.append(Section(title="Gaps", text="\n".join(limitations)))
    return report_of(topic, sections, {s: code(d) for s, d in study.items()})
