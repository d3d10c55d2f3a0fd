# expect: pass
# Tobi, 17. messages.parse for the boss, run_agent for the searching
import anthropic
from pydantic import BaseModel

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class Size(BaseModel):
    big_topic: bool


class Parts(BaseModel):
    parts: list[str]


class Forgot(BaseModel):
    forgotten_parts: list[str]


def boss(client, msg, shape):
    return client.messages.parse(
        model=HUB_MODEL,
        max_tokens=4000,
        system="ur the leader of a group research project. you share out the work and check nothing got skipped",
        messages=[{"role": "user", "content": msg}],
        output_format=shape,
    ).parsed_output


def google(client, topic, part, old=None):
    msg = "our project is on " + topic + ". your part is " + part + ". get facts with the link and date pls"
    if old is not None:
        msg += (
            "\nwe already got these but its not enough, find other websites:\n"
            + Findings(findings=old).model_dump_json()
        )
    try:
        return run_agent(
            new_agent("you search the web. dont make stuff up", msg, [WEB_SEARCH]), client, schema=Findings
        ).findings
    except (anthropic.APIError, BadReply, ValueError) as e:
        print("search broke for", part, e)
        return []


def howmany(facts):
    return len(set(f.source_url for f in facts if f.source_url))


def coordinator(topic, client):
    if not boss(client, "is this a big topic or just one quick fact? " + topic, Size).big_topic:
        facts = google(client, topic, topic)
        return report_of(
            topic, sections_of("", {topic: facts}), {topic: "well-covered" if facts else "missing"}
        )
    stuff = {}
    for p in boss(
        client,
        "split "
        + topic
        + " into ALL its parts (at least 5, no repeats). even the new ones and ones people argue about",
        Parts,
    ).parts:
        if p not in stuff:
            stuff[p] = google(client, topic, p)
    for p in boss(
        client,
        "the topic is "
        + topic
        + " and we did "
        + ", ".join(stuff)
        + ". what parts did we forget? new or argued about ones count",
        Forgot,
    ).forgotten_parts:
        if p not in stuff:
            stuff[p] = google(client, topic, p)
    for p in stuff:
        if howmany(stuff[p]) < 2:
            stuff[p] += [f for f in google(client, topic, p, stuff[p]) if f not in stuff[p]]
    everything = ""
    cov = {}
    for p in stuff:
        everything += p + ": " + Findings(findings=stuff[p]).model_dump_json() + "\n"
        if howmany(stuff[p]) == 0:
            cov[p] = "missing"
        elif howmany(stuff[p]) == 1:
            cov[p] = "partial"
        else:
            cov[p] = "well-covered"
    intro = run_agent(
        new_agent("you turn notes into a summary", "summarise our notes on " + topic + "\n" + everything),
        client,
    )
    return report_of(topic, sections_of(intro, stuff), cov)
