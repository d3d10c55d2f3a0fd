# expect: pass
"""A stateless dispatcher: each shift, the hub sees a fresh status board and calls tools."""

import anthropic
from pydantic import ValidationError

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

DISPATCH = "You coordinate research subagents from a dispatch desk. Act by calling tools. Use the smallest crew that can do the job."
TOOLS = [
    {
        "name": "look_up_fact",
        "description": "Send a single search subagent to answer a simple one-fact question.",
        "input_schema": {
            "type": "object",
            "properties": {"question": {"type": "string"}},
            "required": ["question"],
        },
    },
    {
        "name": "assign_researchers",
        "description": "For a broad topic: send one search subagent to each subtopic (short, distinct names).",
        "input_schema": {
            "type": "object",
            "properties": {"subtopics": {"type": "array", "items": {"type": "string"}}},
            "required": ["subtopics"],
        },
    },
]


class Desk:
    def __init__(self, topic, client):
        self.topic, self.client, self.board, self.radio = topic, client, {}, []

    def key_up(self, who, fn):
        try:
            heard = fn()
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.radio.append(f"FAILED {who}: {type(e).__name__}")
            return None
        self.radio.append(f"ok {who}")
        return heard

    def decide(self, text, tools):
        r = self.key_up(
            "dispatch",
            lambda: self.client.messages.create(
                model=HUB_MODEL,
                max_tokens=4000,
                system=DISPATCH,
                tools=tools,
                messages=[{"role": "user", "content": text}],
            ),
        )
        blocks = r.content if r else []
        calls = [b for b in blocks if b.type == "tool_use"]
        names = [n for c in calls for n in c.input.get("subtopics", [])]
        return (
            list(dict.fromkeys(names))[:12],
            any(c.name == "look_up_fact" for c in calls),
            "".join(b.text for b in blocks if b.type == "text"),
        )

    def send(self, name):
        job = f"The job: {self.topic}\nYour sector: {name}\nReport each claim with URL and date."
        if name in self.board:
            job += (
                "\nThe last crew came back short. Get other sources than these:\n"
                + Findings(findings=self.board[name]).model_dump_json()
            )
        have = self.board.setdefault(name, [])
        got = self.key_up(
            name,
            lambda: run_agent(
                new_agent("You are a field researcher with web search.", job, [WEB_SEARCH]),
                self.client,
                schema=Findings,
            ),
        )
        new = [f for f in (got.findings if got else []) if f.source_url and f not in have]
        have += new
        return len(new)

    def status(self, need=2):
        counts = {n: len({f.source_url for f in v}) for n, v in self.board.items()}
        return {n: "well-covered" if c >= need else "partial" if c else "missing" for n, c in counts.items()}


def coordinator(topic, client):
    desk = Desk(topic, client)
    names, lookup, said = desk.decide(
        f"Incoming request: {topic}\nIf it is broad, assign at least five subtopics that cover all of it, with emerging and disputed areas. If it is only a greeting, just reply.",
        TOOLS,
    )
    if not names and not lookup and said:
        return report_of(topic, [Section(title="Reply", text=said)], {})
    for name in names or [topic]:
        desk.send(name)
    summary = ""
    if names:
        for _ in range(2):
            more, _, _ = desk.decide(
                f"Topic: {topic}\nAlready researched: {'; '.join(desk.board)}\nCheck that list against the whole topic, emerging and disputed areas included. Assign researchers only to major areas that are missing. If there are none, say so.",
                TOOLS[1:],
            )
            todo = [n for n, s in desk.status().items() if s != "well-covered"] + [
                n for n in more if n.lower() not in map(str.lower, desk.board)
            ]
            if not sum(map(desk.send, todo)):
                break
        facts = Findings(findings=sum(desk.board.values(), []))
        if facts.findings:
            summary = (
                desk.key_up(
                    "writer",
                    lambda: run_agent(
                        new_agent(
                            "You write up reports from findings.",
                            f"The job: {topic}\nSummarise, cite, and point out conflicts.\n{facts.model_dump_json()}",
                        ),
                        client,
                    ),
                )
                or ""
            )
    cov = desk.status(2 if names else 1)
    open_items = [f"{n}: {s}" for n, s in cov.items() if s != "well-covered"] + [
        r for r in desk.radio if r.startswith("FAILED")
    ]
    return report_of(
        topic,
        sections_of(summary, desk.board)
        + ([Section(title="Gaps", text="\n".join(open_items))] if open_items else []),
        cov,
    )
