# expect: pass
"""Solicitor: exhibits in XML tags."""

import html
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

LEAD = "You act as coordinator of a research team. Your report shall address the whole of the matter and cite authority for each assertion."


def tagged(tag, text):
    return [html.unescape(t.strip()) for t in re.findall(f"<{tag}>(.*?)</{tag}>", text, re.S)]


def instruct(file, matter, agent):
    try:
        answer = run_agent(agent, file["client"])
        file["record"].append((matter, ""))
        return answer
    except (anthropic.APIError, BadReply) as error:
        file["record"].append((matter, repr(error)))
        return ""


def recite(exhibits):
    return "\n".join(f"{e.claim} (source: {e.source_url}, dated {e.date})" for e in exhibits)


def discover(file, issue, held):
    letter = (
        f"The research goal is: {file['topic']}\nYour subtopic, to which you shall confine yourself, is: {issue}\n"
        "Set out each finding in the following form: <finding><claim>...</claim><url>...</url><date>...</date></finding>"
    )
    if held:
        letter += f"\nThe following is already known:\n{recite(held)}\nIt rests on one source only; kindly obtain further sources."
    reply = instruct(
        file,
        issue,
        new_agent(
            "You are a web search subagent. You shall not assert anything your sources do not.",
            letter,
            [WEB_SEARCH],
        ),
    )
    out = list(held)
    for item in tagged("finding", reply):
        claim, url, date = ((tagged(t, item) or [""])[0] for t in ("claim", "url", "date"))
        exhibit = Finding(claim=claim, source_url=url, date=date)
        if claim and url.startswith("http") and exhibit not in out:
            out.append(exhibit)
    return out


def weight(exhibits):
    return {0: "missing", 1: "partial"}.get(len({e.source_url for e in exhibits}), "well-covered")


def pursue(file, bundle, rounds):
    amended = {i: e if weight(e) == "well-covered" else discover(file, i, e) for i, e in bundle.items()}
    return amended if rounds == 1 or amended == bundle else pursue(file, amended, rounds - 1)


def issues(file, question):
    prompt = f"Topic: {file['topic']}\n{question} Include emerging and disputed areas. Enclose each short name in <subtopic></subtopic> tags."
    return [
        i for i in tagged("subtopic", instruct(file, "scope", new_agent(LEAD, prompt, model=HUB_MODEL))) if i
    ]


def coordinator(topic, client):
    file = {"topic": topic, "client": client, "record": []}
    track = tagged(
        "track",
        instruct(
            file,
            "allocation",
            new_agent(
                LEAD,
                f"Classify the query below as courtesy (no research required), fact (a single fact) or broad. Give the answer within <track></track> tags.\nQuery: {topic}",
            ),
        ).lower(),
    )
    if track == ["courtesy"]:
        return report_of(
            topic, [Section(title="Reply", text=instruct(file, "reply", new_agent(LEAD, topic)))], {}
        )
    opinion = ""
    if track == ["fact"]:
        bundle = {topic: discover(file, topic, [])}
        coverage = {topic: "well-covered" if bundle[topic] else "missing"}
    else:
        bundle = pursue(
            file,
            {
                i: []
                for i in issues(
                    file, "Divide the topic into five to eight distinct subtopics which together exhaust it."
                )[:9]
                or [topic]
            },
            1,
        )
        for i in issues(
            file,
            f"The subtopics researched to date are: {'; '.join(bundle)}.\nState which areas of the topic, if any, have been omitted.",
        ):
            if i.lower() not in map(str.lower, bundle) and len(bundle) < 12:
                bundle[i] = []
        bundle = pursue(file, bundle, 2)
        coverage = {i: weight(e) for i, e in bundle.items()}
        if any(bundle.values()):
            opinion = instruct(
                file,
                "synthesis",
                new_agent(
                    "You are a synthesis subagent, confined to the evidence before you.",
                    f"Research goal: {topic}\nSummarise the findings and identify any conflict between sources.\n"
                    + "\n".join(f"{i}:\n{recite(e)}" for i, e in bundle.items() if e),
                ),
            )
    caveats = [f"The evidence on {i} is {s}." for i, s in coverage.items() if s != "well-covered"] + [
        f"{m} could not be completed: {e}" for m, e in file["record"] if e
    ]
    return report_of(
        topic,
        sections_of(opinion, bundle) + ([Section(title="Gaps", text="\n".join(caveats))] if caveats else []),
        coverage,
    )
