# expect: pass
"""Data comes back through forced tool calls (small model: the big one refuses tool_choice)."""

import json
import re

import anthropic

from hubspoke.lab import (
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MANAGER = "You are the research coordinator. You answer by filling in the form you are given."
STR = {"type": "string"}
NAMES = {"type": "array", "items": STR}
FORMS = {
    "route_request": (
        "Record what sort of request this is.",
        {"request_type": {"type": "string", "enum": ["greeting", "factual", "broad"]}},
    ),
    "submit_plan": ("Submit the subtopics to research.", {"subtopics": NAMES}),
    "flag_gaps": ("Report areas of the topic nobody has researched.", {"areas": NAMES}),
    "save_findings": (
        "Save the sourced findings.",
        {
            "findings": {
                "type": "array",
                "items": {
                    "type": "object",
                    "properties": {"claim": STR, "source_url": STR, "date": STR},
                    "required": ["claim", "source_url", "date"],
                },
            }
        },
    ),
}


class Office:
    def __init__(self, client):
        self.client, self.log = client, []

    def guarded(self, label, action):
        try:
            result = action()
            self.log.append((label, None))
            return result
        except (anthropic.APIError, BadReply, LookupError) as e:
            self.log.append((label, type(e).__name__))

    def form(self, name, prompt, system=MANAGER):
        about, props = FORMS[name]

        def send():
            r = self.client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4000,
                system=system,
                messages=[{"role": "user", "content": prompt}],
                tools=[
                    {
                        "name": name,
                        "description": about,
                        "input_schema": {"type": "object", "properties": props, "required": list(props)},
                    }
                ],
                tool_choice={"type": "tool", "name": name},
            )
            return [b.input for b in r.content if b.type == "tool_use"][0][next(iter(props))]

        return self.guarded(name, send) or []

    def prose(self, label, *agent):
        return self.guarded(label, lambda: run_agent(new_agent(*agent), self.client)) or ""


def coordinator(topic, client):
    office, found = Office(client), {}
    kind = office.form("route_request", f"Request: {topic}")
    if kind == "greeting":
        return report_of(
            topic,
            [
                Section(
                    title="Reply", text=office.prose("reply", "You are a polite research coordinator.", topic)
                )
            ],
            {},
        )

    def research(name):
        brief = f"Goal: {topic}\nSubtopic: {name}\nList what you find, one fact per line, with the full source URL and date."
        if name in found:
            brief += "\nWe need more sources than these known ones: " + json.dumps(
                [f.model_dump() for f in found[name]]
            )
        have = found.setdefault(name, [])
        notes = office.prose(name, "You are a web researcher.", brief, [WEB_SEARCH])
        if "http" not in notes:
            return 0
        if kind == "factual":
            have += [
                Finding(claim=line, source_url=u.rstrip(".,;"), date="")
                for line, u in [(notes, u) for u in re.findall(r"https?://[^\s)\]>]+", notes)[:1]]
            ]
            return 1
        rows = office.form(
            "save_findings",
            f"Goal: {topic}\nSubtopic: {name}\nCopy every finding in these notes into the form.\n<notes>\n{notes}\n</notes>",
            "You extract findings from research notes, verbatim.",
        )
        new = [
            Finding(claim=r["claim"], source_url=r["source_url"], date=r.get("date", ""))
            for r in rows
            if r.get("claim") and r.get("source_url") and r["source_url"] in notes
        ]
        new = [f for f in new if f not in have]
        have += new
        return len(new)

    def grade(name):
        n = len({f.source_url for f in found[name]})
        return "missing" if n == 0 else "well-covered" if n > 1 or kind == "factual" else "partial"

    summary = ""
    if kind == "factual":
        research(topic)
    else:
        for name in dict.fromkeys(
            office.form(
                "submit_plan",
                f"Split this topic into 5-10 short, distinct subtopics covering all of it, even emerging or disputed areas: {topic}",
            )[:12]
            or [topic]
        ):
            research(name)
        for _ in range(2):
            extra = office.form(
                "flag_gaps",
                f"Topic: {topic}\nResearched: {', '.join(found)}\nWhat major areas of the topic are missing? Consider emerging or disputed ones.",
            )
            todo = [n for n in found if grade(n) != "well-covered"] + [
                n for n in extra if n.lower() not in map(str.lower, found)
            ][:8]
            if not sum(map(research, todo)):
                break
        if facts := "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for v in found.values() for f in v):
            summary = office.prose(
                "summary",
                "You are a synthesis writer.",
                f"Goal: {topic}\nSummarise with citations; show conflicts.\n{facts}",
            )
    cov = {n: grade(n) for n in found}
    notes = [f"{n}: {s}" for n, s in cov.items() if s != "well-covered"] + [
        f"{n} failed: {e}" for n, e in office.log if e
    ]
    return report_of(
        topic,
        sections_of(summary, found) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        cov,
    )
