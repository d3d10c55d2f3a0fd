# expect: pass
"""Former LangChain user: prompt | llm | parser chains with the familiar format instructions."""

import json
import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

LIST_FORMAT = "Your response should be a list of comma separated values, eg: `foo, bar, baz`"
JSON_FORMAT = 'The output should be a markdown code snippet formatted in the following schema:\n```json\n{\n\t"results": [{"content": string  // one fact, "source": string  // its URL}]\n}\n```'


class Runnable:
    def __init__(self, fn):
        self.invoke = fn

    def __or__(self, other):
        return Runnable(lambda x: other.invoke(self.invoke(x)))

    def with_fallback(self, fn):
        def run(x):
            try:
                return self.invoke(x)
            except Exception:
                return fn(x)

        return Runnable(run)


def template(t):
    return Runnable(lambda values: t.format(list_format=LIST_FORMAT, json_format=JSON_FORMAT, **values))


def coordinator(topic, client):
    def chat(system, model=SPOKE_MODEL, **kw):
        return Runnable(
            lambda p: "".join(
                b.text
                for b in client.messages.create(
                    model=model,
                    max_tokens=6000,
                    system=system,
                    messages=[{"role": "user", "content": p}],
                    **kw,
                ).content
                if b.type == "text"
            )
        )

    csv = Runnable(
        lambda t: [x for x in (p.strip(" `.\n") for p in t.split(",")) if x and x.upper() != "NONE"]
    )
    docs = Runnable(
        lambda t: [d for d in json.loads(re.search(r"\{.*\}", t, re.S).group())["results"] if d["source"]]
    )
    hub = chat("You are a supervisor coordinating research agents.", HUB_MODEL)
    route = (
        template(
            "Classify the question as either `factual` (one fact) or `research` (broad). Do not respond with more than one word.\n<question>{topic}</question>\nClassification:"
        )
        | hub
    )
    plan = (
        template(
            "Generate at least five distinct subtopics that cover {topic}, including emerging and disputed areas.\n{list_format}"
        )
        | hub
        | csv
    )
    grade = (
        template(
            "Topic: {topic}\nCovered: {covered}\nWhich areas of the topic, including emerging and disputed ones, are not covered? Answer NONE if there are none.\n{list_format}"
        )
        | hub
        | csv
    )
    search = (
        template("Main topic: {topic}\nSearch for: {sub}\n{known}\n{json_format}")
        | chat("You are a helpful assistant with access to web search.", tools=[WEB_SEARCH])
        | docs
    ).with_fallback(lambda _: [])
    stuff = (
        template(
            "Use the following pieces of context to write the section on {sub} for a report on {topic}. Keep all the facts.\n\nContext:\n{context}"
        )
        | chat("You are an assistant for summarisation tasks.")
    ).with_fallback(lambda x: x["context"])

    def src(s):
        return sorted({d["source"] for d in store[s]})

    factual = "factual" in route.invoke({"topic": topic}).lower()
    store = {s: [] for s in ([topic] if factual else plan.invoke({"topic": topic}))}
    for _ in range(3):
        for s in [s for s in store if len(src(s)) < 2]:
            known = f"Already known (find other sources): {json.dumps(store[s])}" if store[s] else ""
            store[s] += [
                d for d in search.invoke({"topic": topic, "sub": s, "known": known}) if d not in store[s]
            ]
        if factual:
            break
        for s in grade.invoke({"topic": topic, "covered": ", ".join(store)}):
            store.setdefault(s, [])
        if all(len(src(s)) > 1 for s in store):
            break
    ctx = {s: "\n".join(f"{d['content']} ({d['source']})" for d in store[s]) for s in store if store[s]}
    cov = {s: ["missing", "partial", "well-covered"][min(2, len(src(s)))] for s in store}
    return Report(
        topic=topic,
        sections=[
            Section(
                title=s,
                text=c if factual else stuff.invoke({"topic": topic, "sub": s, "context": c}),
                sources=src(s),
            )
            for s, c in ctx.items()
        ],
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
