# expect: pass
import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

HUB_PROMPT = "You are the coordinator of a research project. You hand out the work and check nothing has been forgotten."


def ask(agent, client):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def get_lines(text):
    result = []
    for line in text.split("\n"):
        line = re.sub(r"^(\d+[.)]|[-*])\s+", "", line.strip()).strip("*. ")
        if (
            line
            and not line.endswith(":")
            and len(line) < 80
            and line.upper() != "DONE"
            and line not in result
        ):
            result.append(line)
    return result[:8]


def research(topic, subtopic, page, client):
    prompt = "The class project is on " + topic + ". Your subtopic is " + subtopic + ".\n"
    prompt += "Write a short paragraph on what you find, with dates. Then write SOURCES: on its own line and list the URLs you used underneath, one per line."
    if page["text"]:
        prompt += (
            "\nWe already know this, so find another source:\n"
            + page["text"]
            + "\n"
            + "\n".join(page["urls"])
        )
    reply = ask(new_agent("You are a web search subagent.", prompt, [WEB_SEARCH]), client)
    body, _, bottom = reply.partition("SOURCES:")
    new_urls = [u for u in dict.fromkeys(re.findall(r"https?://[^\s)>\]]+", bottom)) if u not in page["urls"]]
    if new_urls:
        page["text"] += body.strip("*# \n") + "\n"
        page["urls"] += new_urls


def coordinator(topic, client):
    pages = {}
    answer = ask(
        new_agent(
            HUB_PROMPT,
            "Does this need a full research report, or is it just a quick question? Reply REPORT or QUICK and nothing else.\n\n"
            + topic,
        ),
        client,
    )
    if "QUICK" in answer.upper():
        page = {"text": "", "urls": []}
        research(topic, topic, page, client)
        return report_of(
            topic,
            [Section(title=topic, text=page["text"] or "No answer found.", sources=page["urls"])],
            {topic: "well-covered" if page["urls"] else "missing"},
        )
    plan = ask(
        new_agent(
            HUB_PROMPT,
            "Topic: "
            + topic
            + "\nList at least 6 subtopics that cover the whole thing, including new and disputed areas. One short name per line, no numbering, no other text.",
            model=HUB_MODEL,
        ),
        client,
    )
    for name in get_lines(plan) or [topic]:
        pages[name] = {"text": "", "urls": []}
        research(topic, name, pages[name], client)
    review = ask(
        new_agent(
            HUB_PROMPT,
            "Topic: "
            + topic
            + "\nWe have covered: "
            + ", ".join(pages)
            + "\nWhat areas of the topic have we left out, including new and disputed ones? One short name per line, no other text. If there are none just say DONE.",
            model=HUB_MODEL,
        ),
        client,
    )
    for name in get_lines(review):
        if name not in pages:
            pages[name] = {"text": "", "urls": []}
    for attempt in range(2):
        for name in pages:
            if len(pages[name]["urls"]) < 2:
                research(topic, name, pages[name], client)
    sections, coverage, notes, gaps = [], {}, "", ""
    for name, page in pages.items():
        coverage[name] = "missing"
        if page["urls"]:
            coverage[name] = "well-covered" if len(page["urls"]) > 1 else "partial"
            sections.append(Section(title=name, text=page["text"], sources=page["urls"]))
            notes += name + "\n" + page["text"] + "\n".join(page["urls"]) + "\n\n"
        if coverage[name] != "well-covered":
            gaps += name + " is " + coverage[name] + ". "
    summary = ask(
        new_agent(
            "You are a synthesis subagent.",
            "The project is on "
            + topic
            + ". Summarise these findings and mention any disagreements.\n\n"
            + notes,
        ),
        client,
    )
    sections.insert(0, Section(title="Summary", text=summary))
    if gaps:
        sections.append(Section(title="Gaps", text=gaps))
    return report_of(topic, sections, coverage)
