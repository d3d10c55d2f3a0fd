# expect: pass
"""Bootcamp graduate: chatty prompts, numbered steps, plain for loops and the course's schemas."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

BOSS = "You are the coordinator of an awesome research team! You figure out who does what so the final report covers everything."


class MessageType(BaseModel):
    is_small_talk: bool
    is_simple_question: bool


class Forgotten(BaseModel):
    forgotten_subtopics: list[str]


def safe_call(name, system, prompt, client, log, schema=None, tools=None, model=SPOKE_MODEL):
    try:
        result = run_agent(new_agent(system, prompt, tools or [], model), client, schema=schema)
        log.append({"task": name, "worked": True, "error": ""})
        return result
    except (anthropic.APIError, BadReply, ValidationError) as e:
        log.append({"task": name, "worked": False, "error": type(e).__name__})
        return None


def count_links(findings):
    links = []
    for f in findings:
        if f.source_url not in links:
            links.append(f.source_url)
    return len(links)


def do_search(topic, subtopic, old, is_retry, client, log):
    prompt = "Hi! We're working on a report about " + topic + ". Your part is: " + subtopic + "\n"
    prompt += "Please look it up and send back some facts, with the link and the date for every one."
    if len(old) > 0:
        prompt += "\nHere's the stuff we already have:\n" + Findings(findings=old).model_dump_json()
        prompt += "\nThat's just one source, so please find different ones!"
    elif is_retry:
        prompt += "\nWe have zero sources for this so far, so maybe try searching it another way."
    result = safe_call(
        subtopic,
        "You are a super thorough web search helper. Don't make anything up.",
        prompt,
        client,
        log,
        Findings,
        [WEB_SEARCH],
    )
    new_ones = []
    if result is not None:
        for f in result.findings:
            if f.source_url != "" and f not in old:
                new_ones.append(f)
    return new_ones


def coordinator(topic, client, log=None):
    if log is None:
        log = []
    results = {}
    coverage = {}
    summary = ""

    # STEP 1: what kind of message is it?
    kind = safe_call(
        "sort",
        BOSS,
        "Is this message small talk, a simple question with one fact as the answer, or neither (a big topic)?\n\nMessage: "
        + topic,
        client,
        log,
        MessageType,
    )
    if kind is not None and kind.is_small_talk:
        answer = safe_call("chat", BOSS, topic, client, log)
        return report_of(topic, [Section(title="Answer", text=answer or "Hi!")], {})

    if kind is not None and kind.is_simple_question:
        results[topic] = do_search(topic, topic, [], False, client, log)
        coverage[topic] = "well-covered" if results[topic] else "missing"
    else:

        def search_new(subtopics):
            for s in subtopics:
                if s.lower() not in [k.lower() for k in results] and len(results) < 15:
                    results[s] = do_search(topic, s, [], False, client, log)

        # STEP 2: plan + first searches
        plan = safe_call(
            "plan",
            BOSS,
            f'Can you break "{topic}" down into at least 5 (max 8) subtopics? Keep the names short and make sure ALL of it is covered, even the brand new or controversial parts.',
            client,
            log,
            Plan,
            model=HUB_MODEL,
        )
        search_new(plan.subtopics if plan and plan.subtopics else [topic])

        # STEP 3: did we forget anything??
        check = safe_call(
            "double check",
            BOSS,
            f'Our topic is "{topic}". So far we researched: {", ".join(results)}.\nDid we forget any big areas of the topic (new or controversial ones too)? Just the names please, and an empty list is totally fine.',
            client,
            log,
            Forgotten,
            model=HUB_MODEL,
        )
        if check is not None:
            search_new(check.forgotten_subtopics)

        # STEP 4: go again on the weak ones (2 times max)
        for i in range(2):
            got_something = False
            for s in results:
                if count_links(results[s]) < 2:
                    more = do_search(topic, s, results[s], True, client, log)
                    if more:
                        results[s] = results[s] + more
                        got_something = True
            if not got_something:
                break

        # STEP 5: score it and summarize
        notes = ""
        for s in results:
            if count_links(results[s]) >= 2:
                coverage[s] = "well-covered"
            elif count_links(results[s]) == 1:
                coverage[s] = "partial"
            else:
                coverage[s] = "missing"
            if results[s]:
                notes += s + "\n" + Findings(findings=results[s]).model_dump_json() + "\n\n"
        if notes:
            summary = (
                safe_call(
                    "summary",
                    "You are a writing helper who turns research notes into summaries.",
                    f"Please write a nice summary about {topic} using only these findings. If the sources don't agree on something, mention it!\n\n{notes}",
                    client,
                    log,
                )
                or ""
            )

    # STEP 6: build the report
    sections = list(sections_of(summary, {s: results[s] for s in results if results[s]}))
    gaps = ""
    for s in coverage:
        if coverage[s] != "well-covered":
            gaps += f"We couldn't get enough sources for {s} ({coverage[s]}).\n"
    for row in log:
        if row.get("error"):
            gaps += f"A call for {row['task']} failed with {row['error']}.\n"
    if gaps:
        sections.append(Section(title="Gaps", text=gaps))
    return report_of(topic, sections, coverage)
