# expect: pass
"""Prompts are JSON envelopes; replies carry their own status field."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, report_of, sections_of

ROLES = {
    "hub": "You are the coordinator service. Requests are JSON. Follow `instruction` and reply with JSON shaped like `reply_format`.",
    "search": "You are the web search service. Requests are JSON. Research `subtopic` for `goal` and reply with JSON shaped like `reply_format`.",
    "merge": "You are the synthesis service. Summarise the `findings` for the `goal` and reply with JSON shaped like `reply_format`.",
}


def rpc(client, role, **payload):
    options = {"tools": [WEB_SEARCH]} if role == "search" else {}
    message = client.messages.create(
        model=HUB_MODEL if role == "hub" else SPOKE_MODEL,
        max_tokens=6000,
        system=ROLES[role],
        messages=[{"role": "user", "content": json.dumps(payload, indent=1)}],
        **options,
    )
    body = "".join(b.text for b in message.content if b.type == "text")
    return json.loads(body[body.find("{") : body.rfind("}") + 1])


def coordinator(topic, client):
    cache, summary = {}, ""

    def refresh(key):
        known = cache.setdefault(key, [])
        context = {"already_known": known, "gap": "more independent sources"} if known else {}
        form = {
            "status": "ok | no_results | error",
            "data": [{"claim": "string", "source_url": "string", "date": "string"}],
        }
        try:
            reply = rpc(client, "search", goal=topic, subtopic=key, **context, reply_format=form)
            known += [d for d in reply["data"] if d.get("source_url") and d not in known]
        except (anthropic.APIError, ValueError, KeyError) as error:
            print(json.dumps({"failed": key, "error": str(error)}))

    def weight(key):
        return min(2, len({d["source_url"] for d in cache[key]}))

    if (
        rpc(
            client,
            "hub",
            query=topic,
            instruction="Decide if the query is a one-fact lookup or broad research.",
            reply_format={"route": "lookup | research"},
        )["route"]
        == "lookup"
    ):
        refresh(topic)
    else:
        keys = rpc(
            client,
            "hub",
            topic=topic,
            instruction="Decompose into six or more distinct subtopics covering everything, including emerging and disputed areas.",
            reply_format={"subtopics": ["short name"]},
        )["subtopics"]
        for _ in range(3):
            for key in keys:
                refresh(key)
            review = rpc(
                client,
                "hub",
                topic=topic,
                researched=list(cache),
                instruction="List areas of the whole topic that were not researched, including emerging and disputed ones. May be empty.",
                reply_format={"gaps": ["short name"]},
            )
            cache.update({k: [] for k in review["gaps"] if k not in cache})
            keys = [k for k in cache if weight(k) < 2]
            if not keys:
                break
        summary = rpc(client, "merge", goal=topic, findings=cache, reply_format={"summary": "string"})[
            "summary"
        ]
    findings = {
        k: [Finding(claim=d["claim"], source_url=d["source_url"], date=d.get("date") or "") for d in v]
        for k, v in cache.items()
    }
    return report_of(
        topic,
        sections_of(summary, findings),
        {k: ["missing", "partial", "well-covered"][weight(k)] for k in cache},
    )
