# expect: pass
"""JSON Lines for findings and bare JSON arrays for lists, with a generator."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent


def records(text):
    for line in text.splitlines():
        try:
            row = json.loads(line[line.index("{") :])
        except ValueError:
            continue
        if row.get("src") and row.get("text"):
            yield row


def array(text):
    return json.loads(text[text.find("[") : text.rfind("]") + 1])


def crawl(client, topic, shard, prior):
    prompt = f"Dataset topic: {topic}\nCollect facts on: {shard}\n"
    if prior:
        prompt += f"Skip these, which we hold already, and find new sources: {json.dumps(prior)}\n"
    prompt += 'Output JSON Lines, one object per line: {"text": "<claim>", "src": "<url>", "date": "<date>"}'
    try:
        yield from records(
            run_agent(new_agent("You are a fact collector using web search.", prompt, [WEB_SEARCH]), client)
        )
    except (anthropic.APIError, BadReply) as exc:
        print("shard failed", shard, exc)


def coordinator(topic, client):
    def driver(prompt):
        return run_agent(
            new_agent("You are the coordinator of a research pipeline.", prompt, model=HUB_MODEL), client
        )

    def srcs(shard):
        return sorted({r["src"] for r in lake[shard]})

    point = (
        "point"
        in driver(
            f"Query: {topic}\nAnswer with one word: point (asks for one fact) or scan (broad subject)."
        ).lower()
    )
    lake = (
        {topic: []}
        if point
        else {
            s: []
            for s in array(
                driver(
                    f"Partition {topic} into 6-10 disjoint subtopics with full coverage, emerging and disputed areas included. Output a JSON array of short strings."
                )
            )
        }
    )
    for _epoch in range(3):
        dirty = [s for s in lake if len(srcs(s)) < 2]
        for shard in dirty:
            lake[shard] = lake[shard] + list(crawl(client, topic, shard, lake[shard]))
        if point or not dirty:
            break
        extra = array(
            driver(
                f"Topic: {topic}\nResearched: {json.dumps(list(lake))}\nOutput a JSON array of the topic's areas that are missing, emerging and disputed included. [] if none."
            )
        )
        lake.update({s: [] for s in extra if s not in lake})
    out = [
        {"title": s, "text": " ".join(r["text"] for r in rows), "sources": srcs(s)}
        for s, rows in lake.items()
        if rows
    ]
    if not point:
        digest = run_agent(
            new_agent(
                "You summarise collected facts.",
                f"Topic: {topic}\nFacts: {json.dumps(lake)}\nWrite a prose summary.",
            ),
            client,
        )
        out.insert(0, {"title": "Summary", "text": digest, "sources": []})
    coverage = {s: ["missing", "partial", "well-covered"][min(2, len(srcs(s)))] for s in lake}
    return {
        "topic": topic,
        "sections": out,
        "coverage": coverage,
        "completeness": sum(len(srcs(s)) > 1 for s in lake) / len(lake),
    }
