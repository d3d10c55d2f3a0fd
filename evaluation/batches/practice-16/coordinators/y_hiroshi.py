# expect: pass
import json
from dataclasses import dataclass, field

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

SYSTEM = "Role: research coordinator. Target: complete coverage of the topic, with sources."


@dataclass
class Ticket:
    name: str
    tries: int = 0
    error: str = ""
    findings: list = field(default_factory=list)

    @property
    def status(self):
        return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in self.findings}))]


def json_lines(text):
    for line in text.splitlines():
        if "{" in line:
            try:
                yield json.loads(line[line.index("{") : line.rindex("}") + 1])
            except ValueError:
                pass


def safe(agent, client):
    try:
        return run_agent(agent, client), ""
    except (anthropic.APIError, BadReply) as e:
        return "", type(e).__name__


def process(t, topic, client):
    t.tries += 1
    p = f'[Goal] {topic}\n[Subtopic] {t.name}\n[Output] JSON Lines. One object per line: {{"claim": "...", "source_url": "...", "date": "..."}}'
    if t.findings:
        p += "\n[Already known] Find different sources from these.\n" + "\n".join(
            f.model_dump_json() for f in t.findings
        )
    text, t.error = safe(
        new_agent("Role: web search subagent. Report facts from sources only.", p, [WEB_SEARCH]), client
    )
    for o in json_lines(text):
        if o.get("claim") and o.get("source_url"):
            f = Finding(claim=o["claim"], source_url=o["source_url"], date=str(o.get("date") or ""))
            if f not in t.findings:
                t.findings.append(f)


def coordinator(topic, client):
    text, _ = safe(
        new_agent(
            SYSTEM,
            f'[Query] {topic}\n[Task] Classify the query.\n[Output] {{"kind": "fact"}} for a one-fact question, {{"kind": "broad"}} for a broad topic.',
        ),
        client,
    )
    if any(o.get("kind") == "fact" for o in json_lines(text)):
        t = Ticket(topic)
        process(t, topic, client)
        return report_of(
            topic, sections_of("", {topic: t.findings}), {topic: "well-covered" if t.findings else "missing"}
        )
    board = {}
    for step in ("plan", "review"):
        task = (
            "Divide the topic into 5 to 8 subtopics. Cover all of it."
            if step == "plan"
            else f"List the areas of the topic that are missing. Output nothing if there are none.\n[Researched] {', '.join(board)}"
        )
        text, _ = safe(
            new_agent(
                SYSTEM,
                f'[Topic] {topic}\n[Task] {task}\n[Note] Include emerging and disputed areas.\n[Output] JSON Lines. One object per line: {{"name": "short name"}}',
                model=HUB_MODEL,
            ),
            client,
        )
        for name in [o["name"] for o in json_lines(text) if o.get("name")][:8] or list(board) or [topic]:
            if name not in board:
                board[name] = Ticket(name)
                process(board[name], topic, client)
    for t in board.values():
        if t.status != "well-covered":
            process(t, topic, client)
    data = "\n".join(f.model_dump_json() for t in board.values() for f in t.findings)
    summary, _ = safe(
        new_agent(
            "Role: synthesis subagent.",
            f"[Goal] {topic}\n[Task] Summarize the findings in prose. Note conflicts.\n[Findings]\n{data}",
        ),
        client,
    )
    sections = sections_of(summary, {n: t.findings for n, t in board.items()})
    gaps = [
        f"{n}: {t.status} after {t.tries} tries. {t.error}"
        for n, t in board.items()
        if t.status != "well-covered"
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, {n: t.status for n, t in board.items()})
