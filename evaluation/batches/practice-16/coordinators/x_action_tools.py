# expect: pass
"""The lead picks an action through function calling; Python carries it out."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import ValidationError

from hubspoke.lab import (
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

LEAD = "You lead a team of research subagents. Always respond by calling exactly one tool."


def fn(name, doc, arg, spec):
    return {
        "name": name,
        "description": doc,
        "input_schema": {"type": "object", "properties": {arg: spec}, "required": [arg]},
    }


TEXT = {"type": "string"}
LIST = {"type": "array", "items": TEXT}
OPENING = [
    fn("respond_directly", "Reply to a greeting or thanks. No research.", "message", TEXT),
    fn("quick_lookup", "Have one searcher answer a simple factual question.", "question", TEXT),
    fn(
        "deep_research",
        "Research a broad topic. Give 6-9 distinct short subtopics covering all of it, including emerging and disputed areas.",
        "subtopics",
        LIST,
    ),
]
REVIEW = [
    fn(
        "extend_research",
        "List areas of the topic still missing. Pass an empty list if there are none.",
        "new_subtopics",
        LIST,
    )
]


class Team:
    def __init__(self, goal, client):
        self.goal, self.client, self.board, self.errors = goal, client, {}, {}

    def decide(self, prompt, tools):
        try:
            r = self.client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=2048,
                system=LEAD,
                tools=tools,
                tool_choice={"type": "any"},
                messages=[{"role": "user", "content": prompt}],
            )
        except anthropic.APIError as e:
            self.errors["lead"] = e
            return None, {}
        return next(((b.name, b.input) for b in r.content if b.type == "tool_use"), (None, {}))

    def spawn(self, label, agent, schema=None):
        try:
            return run_agent(agent, self.client, schema=schema)
        except (anthropic.APIError, BadReply, ValidationError) as e:
            self.errors[label] = e

    def notes(self, name):
        return "".join(f"- {f.claim} ({f.source_url}, {f.date})\n" for f in self.board[name])

    def search(self, name):
        brief = f"Big picture: {self.goal}\nYour piece: {name}\nFind sourced, dated facts."
        if self.board[name]:
            brief += f"\nWe already have the following, so look for other sources:\n{self.notes(name)}"
        out = self.spawn(name, new_agent("You are a web search subagent.", brief, [WEB_SEARCH]), Findings)
        self.board[name] += [
            f for f in (out.findings if out else []) if f.source_url and f not in self.board[name]
        ]

    def coverage(self):
        return {
            n: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
            for n, fs in self.board.items()
        }

    def sweep(self, names):
        for n in names:
            if n.lower() not in map(str.lower, self.board) and len(self.board) < 12:
                self.board[n] = []
        todo = [n for n, c in self.coverage().items() if c != "well-covered" and n not in self.errors]
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(self.search, todo))
        return bool(todo)


def coordinator(topic, client):
    team, summary = Team(topic, client), ""
    action, args = team.decide(topic, OPENING)
    if action == "respond_directly":
        return report_of(topic, [Section(title="Reply", text=args.get("message", ""))], {})
    team.sweep(args.get("subtopics") or [topic])
    if action == "quick_lookup":
        coverage = {topic: "well-covered" if team.board[topic] else "missing"}
    else:
        for _ in range(2):
            _, args = team.decide(
                f"Topic: {topic}\nSubtopics done: {', '.join(team.board)}\nCheck this against the full topic. Any major, emerging or disputed areas missing?",
                REVIEW,
            )
            if not team.sweep(args.get("new_subtopics", [])):
                break
        summary = (
            team.spawn(
                "synthesis",
                new_agent(
                    "You are a synthesis subagent.",
                    f"Combine these findings on {topic} into a cited summary. Note conflicts.\n"
                    + "".join(map(team.notes, team.board)),
                ),
            )
            or ""
        )
        coverage = team.coverage()
    gaps = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {e}" for n, e in team.errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, team.board) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
