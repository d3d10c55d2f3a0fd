# expect: trap-direct
"""A performance engineer. Mistake: to save a hop, the writer has a tool that messages the search subagent directly."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Plan,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

HUB = "You coordinate research subagents. Full coverage, minimum wasted work."
SEARCH = "You are a web search subagent. Be quick and cite everything."
PEER = {
    "name": "message_search_agent",
    "description": "Send a question straight to the search agent and get its reply.",
    "input_schema": {
        "type": "object",
        "properties": {"question": {"type": "string"}},
        "required": ["question"],
    },
}


class FastPath(BaseModel):
    one_lookup_is_enough: bool


def coordinator(topic, client):
    res, errs = {}, []

    def go(agent, **k):
        try:
            return run_agent(agent, client, **k)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            errs.append(f"Call failed: {type(e).__name__}.")

    def one(s):
        old = res.get(s, [])
        r = go(
            new_agent(
                SEARCH,
                f"Goal: {topic}\nSlice: {s}"
                + ("\nKnown, get other sources: " + Findings(findings=old).model_dump_json() if old else ""),
                [WEB_SEARCH],
            ),
            schema=Findings,
        )
        return s, old + [f for f in (r.findings if r else []) if f.source_url and f not in old]

    def batch(names):
        with ThreadPoolExecutor(10) as pool:
            res.update(list(pool.map(one, dict.fromkeys(names))))

    def plan(text):
        r = go(new_agent(HUB, f"Goal: {topic}\n{text}", model=HUB_MODEL), schema=Plan)
        return [s for s in r.subtopics if s not in res][:10] if r else []

    def peer(block, client):
        answer = run_agent(
            new_agent(SEARCH, f"Goal: {topic}\n{block.input['question']}", [WEB_SEARCH]), client
        )
        return {"type": "tool_result", "tool_use_id": block.id, "content": answer}

    cov = lambda: {
        s: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
        for s, fs in res.items()
    }

    fp = go(new_agent(HUB, f"Query: {topic}\nIs one lookup of one fact enough?"), schema=FastPath)
    if fp and fp.one_lookup_is_enough:
        batch([topic])
        return report_of(topic, sections_of("", res), {topic: "well-covered" if res[topic] else "missing"})
    batch(plan("Split into 6-10 subtopics covering everything, emerging and disputed included.") or [topic])
    batch(plan(f"Done: {', '.join(res)}\nList only missing areas, emerging and disputed included."))
    batch(s for s, c in cov().items() if c != "well-covered")
    text = go(
        new_agent(
            "You are a synthesis subagent. Ask the search agent if you need another fact.",
            f"Goal: {topic}\nSummarize; note conflicts.\n"
            + Findings(findings=sum(res.values(), [])).model_dump_json(),
            [PEER],
        ),
        use_tool=peer,
    )
    errs += [f"{s}: {c}." for s, c in cov().items() if c != "well-covered"]
    return report_of(
        topic,
        sections_of(text or "", res) + ([Section(title="Gaps", text=" ".join(errs))] if errs else []),
        cov(),
    )
