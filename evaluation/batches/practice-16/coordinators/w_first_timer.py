# expect: pass
import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

boss = "You are the coordinator. You are in charge of some helpers who do research for you."


def try_it(agent, client, problems):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply) as e:
        problems.append("Something went wrong: " + str(e))
        return ""


def get_links(text):
    links = []
    for link in re.findall(r"https?://[^\s)\]>\"]+", text):
        link = link.rstrip(".,;")
        if link not in links:
            links.append(link)
    return links


def get_numbered(text):
    things = []
    for line in text.split("\n"):
        m = re.match(r"\s*\d+[.)]\s+(.+)", line)
        if m:
            things.append(m.group(1).replace("*", "").strip())
    return things


def search(topic, part, before, client, problems):
    prompt = (
        "Hi! I am doing research on "
        + topic
        + ". Can you look up "
        + part
        + " for me? Please put the link and the date after every fact. If you can't find anything, just say so and don't give any links."
    )
    if before != "":
        prompt = prompt + " I already know this, so please find a different source:\n" + before
    answer = try_it(
        new_agent("You are a helper who searches the web.", prompt, [WEB_SEARCH]), client, problems
    )
    if len(get_links(answer)) == 0:
        return before
    return (before + "\n" + answer).strip()


def coordinator(topic, client):
    problems = []
    answers = {}
    sections = []
    easy = try_it(
        new_agent(
            boss, "Is this a simple question that only needs one fact? Please just say yes or no.\n" + topic
        ),
        client,
        problems,
    )
    easy = easy.strip(" *\n").lower().startswith("yes")
    if easy:
        answers[topic] = search(topic, "the answer", "", client, problems)
    else:
        plan = try_it(
            new_agent(
                boss,
                "Please give me a numbered list of all the subtopics of "
                + topic
                + ". I need at least 5 and at most 10, and include new or disputed ones too. Just the names please.",
                model=HUB_MODEL,
            ),
            client,
            problems,
        )
        for part in get_numbered(plan) or [topic]:
            answers[part] = search(topic, part, "", client, problems)
        # check if the plan forgot something
        more = try_it(
            new_agent(
                boss,
                "My topic is "
                + topic
                + ". So far I have "
                + ", ".join(answers)
                + ". Did I miss any subtopics, even new or disputed ones? Give me a numbered list of just the names I missed, or say no.",
                model=HUB_MODEL,
            ),
            client,
            problems,
        )
        for part in get_numbered(more)[:8]:
            if part.lower() not in [a.lower() for a in answers]:
                answers[part] = search(topic, part, "", client, problems)
        # one more go for the weak ones
        for part in answers:
            if len(get_links(answers[part])) < 2:
                answers[part] = search(topic, part, answers[part], client, problems)
        summary = try_it(
            new_agent(
                "You are a helper who writes summaries.",
                "Please summarize my research on "
                + topic
                + " and tell me if any sources disagree.\n\n"
                + "\n\n".join(answers.values()),
            ),
            client,
            problems,
        )
        sections.append({"title": "Summary", "text": summary, "sources": []})

    coverage = {}
    good = 0
    for part in answers:
        links = get_links(answers[part])
        if len(links) >= 2 or (easy and len(links) == 1):
            coverage[part] = "well-covered"
            good = good + 1
        elif len(links) == 1:
            coverage[part] = "partial"
            problems.append("Only one source for " + part)
        else:
            coverage[part] = "missing"
            problems.append("No sources for " + part)
        if len(links) > 0:
            sections.append({"title": part, "text": answers[part], "sources": links})
    if len(problems) > 0:
        sections.append({"title": "Gaps", "text": "\n".join(problems), "sources": []})
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": good / len(coverage)}
