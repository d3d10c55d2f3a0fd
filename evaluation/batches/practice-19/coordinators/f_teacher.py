# expect: pass
"""A history teacher, new to Python. Numbered lists and polite prompts."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

TEACHER = "You are the coordinator of a group research project. You share out the work fairly and make sure nothing important is forgotten."


def ask(agent, client, problems):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply) as error:
        problems.append("One request failed with " + type(error).__name__ + ".")
        return ""


def numbered_items(text):
    items = []
    for item in re.findall(r"^\s*\d+[.)]\s+(.+)$", text, re.M):
        item = item.strip("* ")
        if item not in items:
            items.append(item)
    return items[:10]


def addresses(text):
    return sorted({a.rstrip(".,;") for a in re.findall(r"https?://[^\s)\]>]+", text)})


def homework(topic, part, notes, client, problems):
    task = (
        "Our project is about "
        + topic
        + ". Your part is: "
        + part
        + ".\nPlease write a bullet point for each fact you find, with the full web address and the date in brackets at the end."
    )
    if notes:
        task += (
            "\nHere is what we know already. One source is not enough, so please find a different one.\n"
            + notes
        )
    answer = ask(
        new_agent(
            "You are a careful researcher who searches the web and always shows sources.", task, [WEB_SEARCH]
        ),
        client,
        problems,
    )
    if addresses(answer):
        return (notes + "\n" + answer).strip()
    return notes


def coordinator(topic, client):
    problems = []
    notes = {}
    answer = ask(
        new_agent(
            TEACHER, "Could this be answered with just one fact? Please answer only yes or no.\n\n" + topic
        ),
        client,
        problems,
    )
    if answer.strip("* \n").lower().startswith("yes"):
        text = homework(topic, topic, "", client, problems)
        return report_of(
            topic,
            [
                Section(
                    title="Answer",
                    text=text or "No answer was found. " + " ".join(problems),
                    sources=addresses(text),
                )
            ],
            {topic: "well-covered" if text else "missing"},
        )

    answer = ask(
        new_agent(
            TEACHER,
            "Our project is about "
            + topic
            + ". Please divide it into between six and ten parts that cover all of it, remembering newer and controversial parts. Give a numbered list of short titles and nothing else.",
            model=HUB_MODEL,
        ),
        client,
        problems,
    )
    for part in numbered_items(answer) or [topic]:
        notes[part] = homework(topic, part, "", client, problems)

    answer = ask(
        new_agent(
            TEACHER,
            "Our project is about "
            + topic
            + ". So far we have looked at: "
            + ", ".join(notes)
            + ". Have we forgotten any part of the subject, even a newer or controversial one? Give a numbered list of short titles for the forgotten parts only, or just say 'Nothing'.",
            model=HUB_MODEL,
        ),
        client,
        problems,
    )
    for part in numbered_items(answer):
        if part not in notes:
            notes[part] = homework(topic, part, "", client, problems)

    marks = {}
    sections = []
    for part in notes:
        if len(addresses(notes[part])) < 2:
            notes[part] = homework(topic, part, notes[part], client, problems)
        count = len(addresses(notes[part]))
        marks[part] = "well-covered" if count >= 2 else "partial" if count == 1 else "missing"
        if count > 0:
            sections.append(Section(title=part, text=notes[part], sources=addresses(notes[part])))
        if count < 2:
            problems.append("We do not have enough sources on " + part + ".")

    summary = ask(
        new_agent(
            "You write clear summaries of other people's notes.",
            "Please summarise these notes about "
            + topic
            + ", and say where the sources disagree.\n\n"
            + "\n\n".join(notes.values()),
        ),
        client,
        problems,
    )
    sections.insert(0, Section(title="Summary", text=summary))
    if problems:
        sections.append(Section(title="Gaps", text=" ".join(problems)))
    return report_of(topic, sections, marks)
