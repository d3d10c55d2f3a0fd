# expect: pass
# My first Python course was last year, so I ask the model for Python lists, which I know how to read.
import ast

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

coordinator_prompt = "You are a helpful coordinator who is in charge of some research agents."


def get_answer(agent, client, errors, name):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply) as error:
        errors.append(name + " failed because of " + type(error).__name__ + ".")
        return ""


def get_list(agent, client, errors, name):
    answer = get_answer(agent, client, errors, name)
    if answer == "":
        return []
    try:
        return list(ast.literal_eval(answer[answer.index("[") : answer.rindex("]") + 1]))
    except (ValueError, SyntaxError):
        errors.append("I could not read the answer for " + name + ".")
        return []


def do_search(topic, subtopic, findings, client, errors):
    prompt = (
        "I am writing a report about " + topic + ". Please search for information about " + subtopic + ".\n"
    )
    if len(findings) > 0:
        prompt = prompt + "I already know these things, but I need more sources:\n"
        for finding in findings:
            prompt = prompt + finding.claim + " (" + finding.source_url + ")\n"
    prompt = (
        prompt
        + 'Give your answer as a Python list of tuples like [("the fact", "the url", "the date")] and nothing else. If there is nothing, give []. Thank you!'
    )
    added = 0
    for item in get_list(
        new_agent("You are a web search agent.", prompt, [WEB_SEARCH]), client, errors, subtopic
    ):
        if len(item) == 3 and str(item[1]).startswith("http"):
            finding = Finding(claim=item[0], source_url=item[1], date=str(item[2]))
            if finding not in findings:
                findings.append(finding)
                added = added + 1
    return added


def get_status(findings):
    urls = set()
    for finding in findings:
        urls.add(finding.source_url)
    if len(urls) == 0:
        return "missing"
    elif len(urls) == 1:
        return "partial"
    return "well-covered"


def coordinator(topic, client):
    errors = []
    results = {}
    coverage = {}
    summary = ""
    prompt = (
        "Here is what the user typed: "
        + topic
        + "\nIs it a simple question that has one fact as the answer? Please only say True or False."
    )
    if "true" in get_answer(new_agent(coordinator_prompt, prompt), client, errors, "Sorting").lower():
        results[topic] = []
        if do_search(topic, topic, results[topic], client, errors) > 0:
            coverage[topic] = "well-covered"
        else:
            coverage[topic] = "missing"
    else:
        for round_number in range(3):
            if round_number == 0:
                prompt = (
                    "Please split the topic "
                    + topic
                    + " into at least 5 subtopics that cover everything, also new and disputed areas. Answer with only a Python list of short strings."
                )
            else:
                prompt = (
                    "My topic is "
                    + topic
                    + ". I have researched "
                    + str(list(results))
                    + ". Did I miss any important areas, also new or disputed ones? Answer with only a Python list of short strings (an empty list if I didn't)."
                )
            for name in get_list(
                new_agent(coordinator_prompt, prompt, model=HUB_MODEL), client, errors, "Planning"
            )[:10]:
                if name.lower() not in [key.lower() for key in results]:
                    results[name] = []
            if len(results) == 0:
                results[topic] = []
            added = 0
            for name in results:
                if get_status(results[name]) != "well-covered":
                    added = added + do_search(topic, name, results[name], client, errors)
                coverage[name] = get_status(results[name])
            if added == 0 and round_number > 0:
                break
        text = ""
        for name in results:
            for finding in results[name]:
                text = (
                    text
                    + name
                    + ": "
                    + finding.claim
                    + " ("
                    + finding.source_url
                    + ", "
                    + finding.date
                    + ")\n"
                )
        if text != "":
            prompt = (
                "Please write a summary about "
                + topic
                + " using these findings. Tell me if some of them disagree.\n"
                + text
            )
            summary = get_answer(
                new_agent("You are a synthesis agent.", prompt), client, errors, "The summary"
            )
    for name in coverage:
        if coverage[name] != "well-covered":
            errors.append(name + " is " + coverage[name] + ".")
    sections = sections_of(summary, results)
    if len(errors) > 0:
        sections.append(Section(title="Gaps", text=" ".join(errors)))
    return report_of(topic, sections, coverage)
