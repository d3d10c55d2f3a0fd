# expect: pass
"""Diligent beginner: the notebook's six steps, with Python literals read by ast.literal_eval."""

import ast

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

HUB_PROMPT = "You are the coordinator of a research team. A good report covers the whole topic and has sources. Reply with just a Python literal."


def ask(client, system, prompt, model=SPOKE_MODEL, tools=()):
    reply = client.messages.create(
        model=model,
        max_tokens=6000,
        system=system,
        messages=[{"role": "user", "content": prompt}],
        tools=list(tools),
    )
    return "".join(block.text for block in reply.content if block.type == "text")


def as_list(text):
    return ast.literal_eval(text[text.index("[") : text.rindex("]") + 1])


def search(topic, subtopic, client, known=()):
    prompt = f"Research goal: {topic}\nYour subtopic: {subtopic}\nGive me a Python list of (fact, url) tuples, or [] if you can't find any."
    if known:
        prompt += f"\nAlready known: {known}\nGap: there is only one source so far."
    try:
        return [
            (fact, url)
            for fact, url in as_list(
                ask(client, "You are a web search subagent.", prompt, tools=[WEB_SEARCH])
            )
            if url
        ]
    except Exception:
        return []


def analyse(topic, subtopic, found, client):
    try:
        return ask(
            client,
            "You are an analysis subagent.",
            f"Research goal: {topic}\nYour subtopic: {subtopic}\nFindings: {found}\nGo over these findings and tell me in a few sentences what they show and if any of them disagree.",
        )
    except Exception:
        return ""


def rate(found):
    number = len({url for fact, url in found})
    if number >= 2:
        return "well-covered"
    return "partial" if number == 1 else "missing"


def investigate(topic, client):
    plan = as_list(
        ask(
            client,
            HUB_PROMPT,
            f"Divide {topic} into at least five distinct subtopics, including emerging and disputed areas. I want a Python list of strings.",
            HUB_MODEL,
        )
    )
    findings = {name: [] for name in plan}
    for _ in range(3):
        for name in findings:
            if rate(findings[name]) != "well-covered":
                findings[name] += [
                    f for f in search(topic, name, client, findings[name]) if f not in findings[name]
                ]
        for name in as_list(
            ask(
                client,
                HUB_PROMPT,
                f"Topic: {topic}\nFindings: {findings}\nJudge against the topic itself. Which areas was nobody assigned, including emerging and disputed ones? Python list of strings, [] if none.",
                HUB_MODEL,
            )
        ):
            findings.setdefault(name, [])
        if all(rate(f) == "well-covered" for f in findings.values()):
            break
    return findings


def coordinator(topic, client):
    lookup = "True" in ask(
        client,
        HUB_PROMPT,
        f"Does this need just one fact and not a whole report? True or False.\n{topic}",
        HUB_MODEL,
    )
    findings = {topic: search(topic, topic, client)} if lookup else investigate(topic, client)
    sections = []
    for name, found in findings.items():
        if found:
            text = " ".join(fact for fact, url in found)
            if not lookup:
                text += "\n\n" + analyse(topic, name, found, client)
            sections.append(Section(title=name, text=text, sources=sorted({url for fact, url in found})))
    coverage = {name: rate(found) for name, found in findings.items()}
    return Report(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=list(coverage.values()).count("well-covered") / len(coverage),
    )
