# expect: pass
"""A QA engineer: each agent hands in its work through a submit tool (auto choice, one nudge)."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD = "You are the lead coordinating research subagents. Acceptance criteria: the whole topic is covered and every claim is traceable."
STR = {"type": "string"}


def shape(**p):
    return {"type": "object", "properties": p, "required": list(p)}


def many(x):
    return {"type": "array", "items": x}


def coordinator(topic, client):
    evidence, defects = {}, []

    def submit(name, schema, system, text, model=SPOKE_MODEL, extra=()):
        tools = [
            *extra,
            {
                "name": name,
                "description": "Hand in your finished result. Call this once, last.",
                "input_schema": schema,
            },
        ]
        msgs = [{"role": "user", "content": f"{text}\nHand in the result by calling {name}."}]
        try:
            for _ in range(3):
                r = client.messages.create(
                    model=model, max_tokens=6000, system=system, tools=tools, messages=msgs
                )
                for b in r.content:
                    if b.type == "tool_use" and b.name == name:
                        return b.input
                msgs = msgs + [{"role": "assistant", "content": r.content}]
                if r.stop_reason != "pause_turn":
                    msgs.append({"role": "user", "content": f"Please call {name} now."})
            defects.append(f"{name}: nothing was handed in")
        except anthropic.APIError as e:
            defects.append(f"{name}: {type(e).__name__}")
        return {}

    def links(a):
        return sorted({f["url"] for f in evidence[a]})

    def search(a):
        had = evidence.setdefault(a, [])
        text = f"Overall topic: {topic}\nArea to research: {a}\nSearch the web for facts on this area."
        if had:
            text += f"\nKnown so far: {json.dumps(had)}\nExpected two sources, got one. Find different ones."
        out = submit(
            "submit_findings",
            shape(findings=many(shape(fact=STR, url=STR, date=STR))),
            "You are a web search subagent. Submit an empty list if there are no sources.",
            text,
            extra=[WEB_SEARCH],
        )
        had += [f for f in out.get("findings", []) if f.get("url") and f.get("fact") and f not in had]

    simple = submit(
        "submit_triage",
        shape(is_simple_question={"type": "boolean"}),
        LEAD,
        f"Query: {topic}\nIs this a simple question that one fact answers?",
    ).get("is_simple_question")
    sections = []
    if simple:
        search(topic)
    else:
        plan = submit(
            "submit_plan",
            shape(areas=many(STR)),
            LEAD,
            f"Topic: {topic}\nPartition it into 6 to 10 areas with short names. Cover everything, including edge cases such as emerging or disputed areas.",
            HUB_MODEL,
        )
        for a in dict.fromkeys(plan.get("areas") or [topic]):
            search(a)
        review = submit(
            "submit_review",
            shape(missing_areas=many(STR)),
            LEAD,
            f"Topic: {topic}\nAreas researched: {', '.join(evidence)}\nWhich areas of the topic are missing, emerging or disputed ones included?",
            HUB_MODEL,
        )
        for a in review.get("missing_areas", [])[:8]:
            if a not in evidence:
                search(a)
        for a in evidence:
            if len(links(a)) < 2:
                search(a)
        s = submit(
            "submit_summary",
            shape(summary=STR),
            "You are a synthesis subagent. Add nothing of your own.",
            f"Topic: {topic}\nSummarise these findings and mention contradictions.\n{json.dumps(evidence)}",
        )
        sections.append(dict(title="Summary", text=s.get("summary", "Unavailable."), sources=[]))
    cov = {
        a: "missing" if not links(a) else "well-covered" if simple or len(links(a)) > 1 else "partial"
        for a in evidence
    }
    sections += [
        dict(title=a, text="\n".join(f"{f['fact']} ({f['url']})" for f in fs), sources=links(a))
        for a, fs in evidence.items()
        if fs
    ]
    defects += [f"{a}: {c}" for a, c in cov.items() if c != "well-covered"]
    if defects:
        sections.append(dict(title="Gaps", text="\n".join(defects), sources=[]))
    return dict(
        topic=topic,
        sections=sections,
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
