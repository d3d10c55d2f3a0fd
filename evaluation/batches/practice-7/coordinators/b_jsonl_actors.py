# expect: pass
"""An SRE: async workers, runbook-style prompts, and JSON Lines so that a cut-off reply still yields records."""

import asyncio
import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

CONTROL = (
    "You are the coordinator (control plane) for a pool of research subagents. Output is machine-parsed."
)
PROBE = "You are a search subagent. MUST use web search. MUST NOT report anything unsourced."
ROLLUP = "You are a synthesis subagent. MUST restrict yourself to INPUT."


def records(text, *keys):
    out = []
    for line in text.splitlines():
        found = re.search(r"\{.*\}", line)
        try:
            row = json.loads(found[0]) if found else {}
        except ValueError:
            continue
        if all(isinstance(row.get(k), str) and row[k].strip() for k in keys):
            out.append(row)
    return out


def jsonl(rows):
    return "\n".join(json.dumps(r, ensure_ascii=False) for r in rows)


class Run:
    def __init__(self, goal, client, log):
        self.goal, self.client, self.log = goal, client, log
        self.state, self.alerts, self.dead = {}, {}, set()
        self.error_budget = 4

    async def once(self, system, body, model, extra):
        msgs, out, alert = [{"role": "user", "content": body}], "", None
        for _ in range(3):
            r = await self.client.messages.create(
                model=model, max_tokens=7000, system=system, messages=msgs, **extra
            )
            for b in r.content:
                out += b.text if b.type == "text" else "\n"
                if (
                    b.type == "web_search_tool_result"
                    and not isinstance(b.content, list)
                    and b.content.error_code != "max_uses_exceeded"
                ):
                    alert = f"search backend: {b.content.error_code}"
            if r.stop_reason != "pause_turn":
                break
            msgs = msgs + [{"role": "assistant", "content": r.content}]
        return out.strip(), alert if r.stop_reason == "end_turn" else f"stop_reason={r.stop_reason}"

    async def call(self, name, system, body, model=SPOKE_MODEL, **extra):
        while True:
            retryable = False
            try:
                out, alert = await self.once(system, body, model, extra)
            except anthropic.APIError as e:
                code = getattr(e, "status_code", 503)
                out, alert, retryable = "", f"{type(e).__name__}: {e}", code >= 500 or code in (408, 409, 429)
                if not retryable:
                    self.dead.add(name)
            self.alerts[name] = alert
            self.log.append({"task": name, "alert": alert})
            if not retryable or self.error_budget <= 0:
                return out
            self.error_budget -= 1

    def health(self, name, quorum=2):
        n = len({r["url"] for r in self.state[name]})
        return (
            "missing"
            if n == 0
            else "well-covered"
            if n >= quorum and not self.alerts.get(name)
            else "partial"
        )

    async def probe(self, name):
        body = f"GOAL: {self.goal}\nSUBTOPIC: {name}\n"
        if self.state[name]:
            body += f"KNOWN:\n{jsonl(self.state[name])}\nMISSING: additional independent sources\n"
        body += (
            'OUTPUT: JSON Lines, one finding per line, keys "claim", "url", "date". Zero lines if zero hits.'
        )
        rows = records(await self.call(name, PROBE, body, tools=[WEB_SEARCH]), "claim", "url")
        rows = [r for r in rows if r not in self.state[name]]
        self.state[name] += rows
        return len(rows)

    async def reconcile(self, desired):
        for name in desired[:10]:
            if name.lower() not in {k.lower() for k in self.state}:
                self.state[name] = []
        todo = [n for n in self.state if self.health(n) != "well-covered" and n not in self.dead]
        return sum(await asyncio.gather(*(self.probe(n) for n in todo)))

    async def subtopics(self, name, task):
        body = f'GOAL: {self.goal}\n{task}\nOUTPUT: JSON Lines, one {{"subtopic": "<short name>"}} per line.'
        return [
            r["subtopic"].strip()
            for r in records(await self.call(name, CONTROL, body, HUB_MODEL), "subtopic")
        ]


async def coordinator(topic, client, log=None):
    run = Run(topic, client, [] if log is None else log)
    tier = await run.call(
        "triage",
        CONTROL,
        f"REQUEST: {topic}\nTASK: triage the request.\nOUTPUT: one of NOOP (greeting/thanks), LOOKUP (single fact), RESEARCH (broad topic).",
    )
    tier = (re.findall("NOOP|LOOKUP|RESEARCH", tier.upper()) + ["RESEARCH"])[0]
    head = ""
    if tier == "NOOP":
        head = await run.call("ack", CONTROL, f"Reply politely in one plain sentence: {topic}")
    elif tier == "LOOKUP":
        await run.reconcile([topic])
    else:
        await run.reconcile(
            await run.subtopics(
                "plan",
                "TASK: decompose GOAL into 5-9 disjoint subtopics. MUST span all of it. MUST include emerging and disputed areas.",
            )
            or [topic]
        )
        for _ in range(2):
            drift = await run.subtopics(
                "gap scan",
                f"ASSIGNED: {', '.join(run.state)}\nTASK: list areas of GOAL absent from ASSIGNED, incl. emerging and disputed. MAY be empty.",
            )
            if not await run.reconcile(drift):
                break
        rows = [{"subtopic": n, **r} for n, rs in run.state.items() for r in rs]
        if rows:
            head = await run.call(
                "rollup",
                ROLLUP,
                f"GOAL: {topic}\nINPUT:\n{jsonl(rows)}\nTASK: summarize INPUT in prose. MUST surface conflicting sources.",
            )
    coverage = {n: run.health(n, 1 if tier == "LOOKUP" else 2) for n in run.state}
    sections = [dict(title="Summary", text=head, sources=[])] if head else []
    for n, rs in run.state.items():
        if rs:
            text = "\n".join(f"{r['claim']} <{r['url']}> {r.get('date') or ''}" for r in rs)
            sections.append(dict(title=n, text=text, sources=sorted({r["url"] for r in rs})))
    gaps = [f"{n}: {h}" for n, h in coverage.items() if h != "well-covered"] + [
        f"{n} failed: {a}" for n, a in run.alerts.items() if a
    ]
    if gaps:
        sections.append(dict(title="Gaps", text="\n".join(gaps), sources=[]))
    healthy = list(coverage.values()).count("well-covered")
    return dict(
        topic=topic, sections=sections, coverage=coverage, completeness=healthy / max(1, len(coverage))
    )
