# expect: pass
import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MY_PROMPT = "You are coordinator of research team. Please take care that report is complete and all claims have source."
ERRORS = (anthropic.APIError, BadReply, ValidationError)


class QuestionType(BaseModel):
    is_only_greeting: bool
    is_broad_topic: bool


class TopicList(BaseModel):
    topics: list[str]


def ask_boss(client, text, my_class, default):
    # parse is ok here because this agent has no tools
    try:
        reply = client.messages.parse(
            model=HUB_MODEL,
            max_tokens=6000,
            system=MY_PROMPT,
            messages=[{"role": "user", "content": text}],
            output_format=my_class,
        )
    except ERRORS:
        return default
    return reply.parsed_output or default


def count_sources(my_list):
    return len(set(f.source_url for f in my_list))


def do_search(client, topic, sub, results, errors):
    text = "My research is about: " + topic + "\nPlease search informations about this subtopic: " + sub
    text += "\nFor every claim I need also the URL and the date."
    if sub in results:
        text += "\nFirst search was not enough, please find other sources. These I have already:"
        for f in results[sub]:
            text += "\n- " + f.claim + " (" + f.source_url + ")"
    else:
        results[sub] = []
    try:
        answer = run_agent(
            new_agent("You are web search subagent.", text, [WEB_SEARCH]), client, schema=Findings
        )
    except ERRORS as e:
        errors[sub] = type(e).__name__
        return
    errors.pop(sub, None)
    for f in answer.findings:
        if f.source_url != "" and f not in results[sub]:
            results[sub].append(f)


def coordinator(topic, client):
    results = {}
    errors = {}
    summary = ""
    kind = ask_boss(
        client,
        "Is this message only greeting, or question for one fact, or broad topic?\nMessage: " + topic,
        QuestionType,
        QuestionType(is_only_greeting=False, is_broad_topic=True),
    )
    if kind.is_only_greeting:
        return report_of(
            topic, [Section(title="Reply", text="Thank you! Tell me when you have a question.")], {}
        )

    if not kind.is_broad_topic:
        do_search(client, topic, topic, results, errors)
    else:
        plan = ask_boss(
            client,
            "Topic: "
            + topic
            + "\nPlease divide in minimum 5 different subtopics with short names. Together they "
            "must cover whole topic, also the new areas and the disputed areas.",
            TopicList,
            TopicList(topics=[topic]),
        )
        for sub in plan.topics[:12]:
            if sub not in results:
                do_search(client, topic, sub, results, errors)

        for i in range(2):
            again = [sub for sub in results if count_sources(results[sub]) < 2]
            forgot = ask_boss(
                client,
                "Topic: "
                + topic
                + "\nWe researched: "
                + ", ".join(results)
                + "\nWhich important areas of topic we "
                "forgot? Also new and disputed areas. Give only the forgotten ones.",
                TopicList,
                TopicList(topics=[]),
            )
            before = sum(len(x) for x in results.values())
            for sub in forgot.topics:
                if len(results) < 12 and sub.lower() not in [r.lower() for r in results]:
                    do_search(client, topic, sub, results, errors)
            for sub in again:
                do_search(client, topic, sub, results, errors)
            if before == sum(len(x) for x in results.values()):
                break

        if any(results.values()):
            text = (
                "My research is about: "
                + topic
                + "\nPlease make summary of these findings. If sources do not agree, tell it.\n"
            )
            for sub in results:
                text += sub + ": " + Findings(findings=results[sub]).model_dump_json() + "\n"
            try:
                summary = run_agent(new_agent("You are synthesis subagent.", text), client)
            except ERRORS as e:
                errors["summary"] = type(e).__name__

    coverage = {}
    gap_text = ""
    for sub in results:
        n = count_sources(results[sub])
        if n >= 2 or (n == 1 and not kind.is_broad_topic):
            coverage[sub] = "well-covered"
        else:
            coverage[sub] = "partial" if n == 1 else "missing"
            gap_text += sub + " is " + coverage[sub] + ".\n"
    for sub in errors:
        gap_text += "Task for " + sub + " failed with " + errors[sub] + ".\n"
    sections = sections_of(summary, results)
    if gap_text:
        sections.append(Section(title="Gaps", text=gap_text))
    return report_of(topic, sections, coverage)
