# expect: pass
"""Very polite letter-like prompts in Indian English, with fenced JSON."""

import json
import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

INCHARGE = "You are the in-charge coordinating our research team."


def fenced(reply):
    match = re.search(r"```(?:json)?\s*(.*?)```", reply, re.S)
    return json.loads(match.group(1) if match else reply)


def letter(body, sample):
    return f"Dear colleague,\n\n{body}\n\nKindly revert in a json code block as per below format:\n```json\n{json.dumps(sample)}\n```\nThanks and regards."


def do_the_needful(topic, portion, in_hand, client):
    body = (
        f"Our study is regarding {topic}. The portion allotted to you is {portion}. Kindly search the same."
    )
    if in_hand:
        body += f" Below points are already in hand, hence please find some other sources: {in_hand}"
    sample = {"points": [{"point": "the claim", "reference": "source URL", "dated": "source date"}]}
    try:
        points = fenced(
            run_agent(
                new_agent("You are a web search executive.", letter(body, sample), [WEB_SEARCH]), client
            )
        )["points"]
        in_hand += [
            Finding(claim=p["point"], source_url=p["reference"], date=p["dated"] or "")
            for p in points
            if p["reference"]
        ]
    except (anthropic.APIError, BadReply, ValueError, KeyError):
        print("Could not complete", portion)


def position(register):
    counts = {p: len({f.source_url for f in v}) for p, v in register.items()}
    return {p: "well-covered" if c >= 2 else "partial" if c == 1 else "missing" for p, c in counts.items()}


def coordinator(topic, client):
    def write_to_incharge(body, sample):
        return fenced(run_agent(new_agent(INCHARGE, letter(body, sample), model=HUB_MODEL), client))

    if (
        write_to_incharge(
            f"We have received this query: {topic}\nPlease advise whether it is a single fact or a broad topic.",
            {"query_type": "single_fact or broad_topic"},
        )["query_type"]
        == "single_fact"
    ):
        register = {topic: []}
        do_the_needful(topic, topic, register[topic], client)
        return report_of(topic, sections_of("", register), position(register))
    portions = write_to_incharge(
        f"Please bifurcate {topic} into minimum six distinct subtopics covering it fully, emerging and disputed areas also.",
        {"portions": ["short name"]},
    )["portions"]
    register = {p: [] for p in portions}
    for _ in range(3):
        for portion in portions:
            do_the_needful(topic, portion, register[portion], client)
        for p in write_to_incharge(
            f"For the topic {topic}, we have researched {', '.join(register)}. Please check against the full topic and intimate any areas left out, emerging and disputed also. The list may be empty.",
            {"left_out": ["short name"]},
        )["left_out"]:
            register.setdefault(p, [])
        portions = [p for p, s in position(register).items() if s != "well-covered"]
        if not portions:
            break
    gist = run_agent(
        new_agent(
            "You consolidate the findings of colleagues.",
            f"Kindly prepare a summary regarding {topic} from the below only.\n{register}",
        ),
        client,
    )
    return report_of(topic, sections_of(gist, register), position(register))
