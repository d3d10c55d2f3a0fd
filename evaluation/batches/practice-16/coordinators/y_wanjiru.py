# expect: pass
import json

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

LEAD = "You are the coordinator of a field survey team. You plan the survey and evaluate its coverage."


def text_from(agent, client):
    try:
        return run_agent(agent, client)
    except (anthropic.APIError, BadReply):
        return ""


def dict_from(agent, client):
    text = text_from(agent, client)
    try:
        return json.loads(text[text.find("{") : text.rfind("}") + 1])
    except json.JSONDecodeError:
        return {}


def sample(topic, plot, focus, harvest, client):
    brief = (
        f"Research goal: {topic}\nYour subtopic: {plot}\n{focus}\n"
        + 'Reply with only a JSON object: {"results": [{"statement": "...", "source": "https://...", "date": "..."}], "confidence": "high, medium or low"}'
    )
    if harvest:
        brief += "\nAlready known, so look for other sources:\n" + "\n".join(
            f"{f.claim} ({f.source_url})" for f in harvest
        )
    rows = dict_from(new_agent("You are a web search subagent.", brief, [WEB_SEARCH]), client).get(
        "results", []
    )
    new = [
        Finding(claim=r["statement"], source_url=r["source"], date=str(r.get("date") or ""))
        for r in rows
        if r.get("statement") and r.get("source")
    ]
    return harvest + [f for f in new if f not in harvest]


def score(harvest):
    return ("missing", "partial", "well-covered")[min(len({f.source_url for f in harvest}), 2)]


def coordinator(topic, client):
    intake = dict_from(
        new_agent(
            LEAD,
            f"Query: {topic}\n"
            + 'Classify it. Reply with only JSON: {"query_type": "factual" or "broad", "reason": "..."}',
        ),
        client,
    )
    if intake.get("query_type") == "factual":
        harvest = sample(topic, topic, "", [], client)
        return report_of(
            topic, sections_of("", {topic: harvest}), {topic: "well-covered" if harvest else "missing"}
        )
    shape = '[{"title": "short name", "question": "what to find out"}]'
    design = dict_from(
        new_agent(
            LEAD,
            f'Topic: {topic}\nDesign 5 to 8 subtopics covering the whole topic, including emerging and disputed areas. Reply with only JSON: {{"subtopics": {shape}}}',
            model=HUB_MODEL,
        ),
        client,
    )
    questions = {s["title"]: s.get("question", "") for s in design.get("subtopics", [])[:8]} or {topic: ""}
    plots = {p: sample(topic, p, q, [], client) for p, q in questions.items()}
    evaluation = dict_from(
        new_agent(
            LEAD,
            f'Topic: {topic}\nSurveyed so far: {", ".join(plots)}\nWhich areas of the topic were not surveyed, including emerging and disputed ones? Reply with only JSON (the list may be empty): {{"missing_areas": {shape}}}',
            model=HUB_MODEL,
        ),
        client,
    )
    for s in evaluation.get("missing_areas", [])[:6]:
        questions.setdefault(s["title"], s.get("question", ""))
        plots.setdefault(s["title"], [])
    for season in range(2):
        for p in plots:
            if score(plots[p]) != "well-covered":
                plots[p] = sample(topic, p, questions[p], plots[p], client)
    data = "\n".join(f"{p}: {f.claim} ({f.source_url}, {f.date})" for p in plots for f in plots[p])
    sections = sections_of(
        text_from(
            new_agent(
                "You are a synthesis subagent.",
                f"Research goal: {topic}\nWrite a short policy summary of these findings, noting conflicts.\n{data}",
            ),
            client,
        ),
        plots,
    )
    gaps = [f"{p} is {score(h)}." for p, h in plots.items() if score(h) != "well-covered"]
    if gaps:
        sections.append(Section(title="Gaps", text=" ".join(gaps)))
    return report_of(topic, sections, {p: score(h) for p, h in plots.items()})
