# expect: pass
"""JSON keys described in a sentence; one work queue."""

import json
from collections import Counter, deque

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, report_of, sections_of

MANAGER = "You are the coordinator for a group of research agents."


def talk(client, system, prompt, model, **options):
    response = client.messages.create(
        model=model, max_tokens=6000, system=system, messages=[{"role": "user", "content": prompt}], **options
    )
    return "".join(part.text for part in response.content if part.type == "text")


def decode(text):
    return json.JSONDecoder().raw_decode(text[text.index("{") :])[0]


def look_into(client, topic, angle, earlier):
    prompt = f"We are researching {topic}. Look only into {angle}. Return a JSON object with a key results, a list of objects that each have the string keys fact, url and date."
    if earlier:
        prompt += f" We already know the following, and need other sources: {earlier}"
    try:
        data = decode(
            talk(client, "You are a research agent with web search.", prompt, SPOKE_MODEL, tools=[WEB_SEARCH])
        )
        return [
            Finding(claim=r["fact"], source_url=r["url"], date=r.get("date") or "")
            for r in data["results"]
            if r["url"]
        ]
    except (anthropic.APIError, ValueError, KeyError):
        return []


def label(findings):
    distinct = {f.source_url for f in findings}
    if not distinct:
        return "missing"
    return "partial" if len(distinct) == 1 else "well-covered"


def coordinator(topic, client):
    first = decode(
        talk(
            client,
            MANAGER,
            f"The user asked: {topic}\nReturn a JSON object with a boolean key needs_breakdown, false if this asks for just one fact, and a key angles, which for a broad topic is a list of six or more short, distinct subtopic names covering all of it, including emerging and disputed areas.",
            HUB_MODEL,
        )
    )
    if not first["needs_breakdown"]:
        answer = look_into(client, topic, topic, [])
        return report_of(topic, sections_of("", {topic: answer}), {topic: label(answer)})
    results = {a: [] for a in first["angles"]}
    queue, visits, reviews = deque(results), Counter(), 0
    while queue:
        angle = queue.popleft()
        visits[angle] += 1
        results[angle] += look_into(client, topic, angle, results[angle])
        if label(results[angle]) != "well-covered" and visits[angle] < 2:
            queue.append(angle)
        if not queue and reviews < 2:
            reviews += 1
            review = decode(
                talk(
                    client,
                    MANAGER,
                    f"The topic is {topic}, and we have researched {', '.join(results)}. Judge that against the whole topic, including emerging and disputed areas. Return a JSON object whose key overlooked holds a list of short names of the areas we left out, empty if none.",
                    HUB_MODEL,
                )
            )
            for extra in review["overlooked"]:
                if extra not in results:
                    results[extra] = []
                    queue.append(extra)
    summary = talk(
        client,
        "You are a writer who combines supplied findings.",
        f"Summarise what these findings say about {topic}:\n{results}",
        SPOKE_MODEL,
    )
    return report_of(topic, sections_of(summary, results), {a: label(f) for a, f in results.items()})
