# expect: pass
"""A careful beginner: the course's helpers, schemas, plain loops and a comment on every step."""

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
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

BOSS = "You are the coordinator. You have helpers who do research for you, and you want a report that leaves nothing out."


class QuestionType(BaseModel):
    is_just_chat: bool
    is_simple_question: bool


def safe_run(name, system, prompt, client, log, schema=None, tools=(), big=False):
    # every call goes through here. I give it two tries and return None if both fail
    for attempt in range(2):
        if big:
            agent = new_agent(system, prompt, model=HUB_MODEL)
        elif tools:
            agent = new_agent(system, prompt, list(tools))
        else:
            agent = new_agent(system, prompt)
        try:
            result = run_agent(agent, client, schema=schema) if schema else run_agent(agent, client)
            log.append({"agent": name, "outcome": "ok"})
            return result
        except (anthropic.APIError, BadReply, ValidationError) as error:
            log.append({"agent": name, "outcome": type(error).__name__})
            if getattr(error, "status_code", None) in (400, 401, 403, 404, 413):
                break
    return None


def search(topic, subtopic, already, client, log):
    prompt = "I am working on this: " + topic + "\nPlease look up this part of it: " + subtopic
    prompt += "\nFor everything you find I need the claim, the URL and the date."
    if len(already) > 0:
        prompt += "\nI already have the following, but it is only one source so please find different ones:\n"
        prompt += Findings(findings=already).model_dump_json()
    system = "You are a helper who searches the web. Never make up a source."
    result = safe_run("web_search", system, prompt, client, log, Findings, [WEB_SEARCH])
    if result is None:
        return None
    return [f for f in result.findings if f.source_url != ""]


def get_status(found):
    how_many = len(set(f.source_url for f in found))
    if how_many >= 2:
        return "well-covered"
    if how_many == 1:
        return "partial"
    return "missing"


def coordinator(topic, client, log=None):
    if log is None:
        log = []

    # step 1: do we need the whole team?
    prompt = (
        "Is this just chat, a simple question with one fact as the answer, or neither (a big topic)?\n\n"
        + topic
    )
    kind = safe_run("coordinator", BOSS, prompt, client, log, QuestionType)
    if kind is not None and kind.is_just_chat:
        text = safe_run("coordinator", BOSS, topic, client, log)
        return report_of(topic, [Section(title="Reply", text=text or "Sorry, something went wrong.")], {})
    if kind is not None and kind.is_simple_question:
        found = search(topic, topic, [], client, log)
        if found:
            return report_of(topic, sections_of("", {topic: found}), {topic: "well-covered"})
        why = "The search failed." if found is None else "Nothing was found."
        return report_of(topic, [Section(title="Gaps", text=why)], {topic: "missing"})

    # step 2: make the plan
    prompt = f"Split '{topic}' into 6 to 8 subtopics with short names. Cover everything, also new and disputed areas."
    plan = safe_run("coordinator", BOSS, prompt, client, log, Plan, big=True)
    findings = {}
    for name in plan.subtopics[:9] if plan else [topic]:
        if name.lower() not in [n.lower() for n in findings]:
            findings[name] = []

    # step 3: first pass and then up to two more rounds
    failed = set()
    for round_number in range(3):
        something_new = False
        for name in findings:
            if get_status(findings[name]) == "well-covered":
                continue
            found = search(topic, name, findings[name], client, log)
            if found is None:
                failed.add(name)
                continue
            failed.discard(name)
            for f in found:
                if f not in findings[name]:
                    findings[name].append(f)
                    something_new = True
        if round_number == 0:
            # step 4: my plan might have been too narrow
            prompt = f"The topic is '{topic}'. So far we researched: {', '.join(findings)}.\n"
            prompt += "What big areas of the topic did we forget? Think of new and disputed ones too. Short names, empty list if none."
            extra = safe_run("coordinator", BOSS, prompt, client, log, Plan, big=True)
            for name in extra.subtopics if extra else []:
                if name.lower() not in [n.lower() for n in findings] and len(findings) < 12:
                    findings[name] = []
        elif not something_new:
            break

    # step 5: write it up
    summary = None
    if any(findings.values()):
        prompt = (
            "Please sum up our research on " + topic + ". If two sources disagree, say so and give both.\n"
        )
        for name in findings:
            prompt += "\n" + name + ": " + Findings(findings=findings[name]).model_dump_json()
        summary = safe_run(
            "synthesis", "You are a helper who combines findings into a summary.", prompt, client, log
        )
    sections = sections_of(summary or "", {name: found for name, found in findings.items() if found})

    coverage = {name: get_status(findings[name]) for name in findings}
    notes = []
    for name in coverage:
        if coverage[name] != "well-covered":
            notes.append(
                name + (": the search failed." if name in failed else ": not enough sources were found.")
            )
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
