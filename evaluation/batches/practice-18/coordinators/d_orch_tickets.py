# expect: pass
"""An orchestrator that opens tickets with instructions."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Findings,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MAX_SUBTOPICS, MAX_ROUNDS, MAX_SEARCHES, MAX_RETRIES = 12, 2, 20, 4


def text_of(reply):
    return "".join(b.text for b in reply.content if b.type == "text")


def dump(found):
    return "\n".join(f"- {f.claim} (source: {f.source_url}, date: {f.date})" for f in found)


def rate(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found}))]


class Run:
    """Records, limits and the failure policy of one run."""

    def __init__(self, topic, client, log):
        self.topic, self.log = topic, [] if log is None else log
        self.found, self.tries, self.errors, self.dead = {}, {}, {}, set()
        self.searches, self.retries = Budget(MAX_SEARCHES), Budget(MAX_RETRIES)
        self.sender, self.client = client.with_options(timeout=300), client.with_options()
        self.client.messages.create = self.send

    def send(self, **request):
        for _ in range(3):
            reply = self.sender.messages.create(**request)
            if reply.stop_reason == "pause_turn":
                request["messages"] = [*request["messages"], {"role": "assistant", "content": reply.content}]
            elif reply.stop_reason == "max_tokens":
                request["max_tokens"] *= 2
            else:
                break
        return reply

    def ask(self, system, prompt, tools=(), model=SPOKE_MODEL, **options):
        return run_agent(new_agent(system, prompt, list(tools), model=model), self.client, **options)

    def attempt(self, agent, task, work, default=None):
        for _ in range(2):
            try:
                result = work()
            except anthropic.APIError as error:
                status = getattr(error, "status_code", 500)
                kind = "transient" if status in (408, 409, 429) or status >= 500 else "permanent"
                reason = type(error).__name__
            except BadReply as error:
                kind, reason = error.kind, str(error)
            except (ValueError, KeyError, TypeError) as error:
                kind, reason = "transient", f"unreadable reply, {type(error).__name__}"
            else:
                self.log.append({"agent": agent, "task": task, "outcome": "ok"})
                self.errors.pop((agent, task), None)
                return result
            self.log.append({"agent": agent, "task": task, "outcome": kind, "reason": reason})
            self.errors[agent, task] = f"{kind} failure ({reason})"
            if kind == "permanent":
                self.dead.add(task)
            if kind != "transient" or not self.retries.take():
                break
        return default

    def research(self, names):
        """Search the named subtopics in parallel. Returns the number of new findings."""
        todo = []
        for name in filter(None, map(str.strip, names)):
            name = next((old for old in self.found if old.lower() == name.lower()), name)
            known = self.found.setdefault(name, [])
            tries = self.tries.get(name, 0)
            if name in todo or name in self.dead or tries > MAX_ROUNDS or rate(known) == "well-covered":
                continue
            if (tries or len(self.tries) < MAX_SUBTOPICS) and self.searches.take():
                self.tries[name] = tries + 1
                todo.append(name)

        def one(name):
            return self.attempt("web_search", name, lambda: search(self, name, list(self.found[name])), [])

        with ThreadPoolExecutor(max_workers=8) as pool:
            batches = list(pool.map(one, todo))
        added = 0
        for name, batch in zip(todo, batches):
            for finding in batch:
                if finding.source_url and finding not in self.found[name]:
                    self.found[name].append(finding)
                    added += 1
        return added

    def evidence(self):
        return "\n\n".join(f"## {name}\n{dump(found)}" for name, found in self.found.items() if found)

    def status(self):
        return "\n".join(f"- {name}: {rate(found)}" for name, found in self.found.items())

    def report(self, summary="", lookup=False):
        urls = {f.source_url for found in self.found.values() for f in found}
        summary = re.sub(
            r"https?://[^\s<>\"')\]]*[^\s<>\"')\].,;:]",
            lambda m: m[0] if any(url.startswith(m[0]) for url in urls) else "unverified source",
            summary or "",
        )
        coverage = {n: "well-covered" if lookup and f else rate(f) for n, f in self.found.items()}
        if urls:
            sections = list(sections_of(summary, {n: f for n, f in self.found.items() if f}))
        else:
            sections = [Section(title="Reply", text=summary)] if summary else []
        notes = [
            f"{name}: coverage is {state}." for name, state in coverage.items() if state != "well-covered"
        ]
        notes += [f"{agent} could not finish '{task}': {why}." for (agent, task), why in self.errors.items()]
        if notes:
            sections.append(Section(title="Gaps", text="\n".join(notes)))
        return report_of(self.topic, sections, coverage)


def tool(name, description, /, **fields):
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    return {"name": name, "description": description, "input_schema": schema}


STR = {"type": "string"}
STRS = {"type": "array", "items": STR}


def rows_schema(*keys):
    row = {"type": "object", "properties": {key: {"type": "string"} for key in keys}, "required": list(keys)}
    return {"type": "array", "items": row}


HUB = """You coordinate researchers by opening tickets. Each ticket has a short title that names one subtopic, and instructions.
Open no ticket for chit-chat, and one for a question with a single answer. For a wide subject, open five to nine tickets that do
not overlap and that span the subject, with its experimental and contested corners. When results arrive, open tickets for
anything you forgot, and reopen thin ones by their exact title, twice at most. Then close a wide project with close_project."""
OPENING = "New job: {topic}"
TOOLS = [
    tool(
        "open_tickets",
        "Send each ticket to its own web researcher and wait for the results.",
        tickets=rows_schema("title", "instructions"),
    ),
    tool("close_project", "Send the collected findings to the report writer."),
]


def handle(run, name, args):
    if name == "close_project":
        return synthesise(run)
    run.notes = {ticket["title"].strip(): ticket["instructions"] for ticket in args["tickets"]}
    return dispatch(run, list(run.notes))


def search(run, name, known):
    brief = (
        f"Job: {run.topic}\nTicket: {name}\n{run.notes.get(name, str())}\nAnswer with claims, URLs and dates."
    )
    if known:
        brief += f"\nThis ticket was reopened for more sources. Found last time:\n{dump(known)}"
    return run.ask(
        "You are a web researcher working on one ticket.", brief, [WEB_SEARCH], schema=Findings
    ).findings


def write(run):
    return run.ask(
        "You are a report writer.",
        f"Job: {run.topic}\nWrite the closing summary, citing these results and naming any contradictions.\n{run.evidence()}",
    )


def coordinator(topic: str, client: anthropic.Anthropic, log: list | None = None):
    run = Run(topic, client, log)
    run.summary, final = None, ""
    messages = [{"role": "user", "content": OPENING.format(topic=topic)}]
    request = {"model": HUB_MODEL, "max_tokens": 8000, "system": HUB, "tools": TOOLS}

    def answer(block):
        result = {"type": "tool_result", "tool_use_id": block.id}
        try:
            if block.name not in [spec["name"] for spec in TOOLS]:
                raise KeyError(block.name)
            return result | {"content": handle(run, block.name, block.input) or "Nothing came back."}
        except (KeyError, TypeError, AttributeError) as error:
            return result | {"content": f"Bad tool call: {error!r}", "is_error": True}

    for turn in range(24):
        reply = run.attempt(
            "coordinator", f"turn {turn}", lambda: run.send(**request, messages=list(messages))
        )
        if reply is None:
            break
        if reply.stop_reason != "tool_use":
            final = text_of(reply)
            break
        results = [answer(block) for block in reply.content if block.type == "tool_use"]
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    if len(run.found) <= 1:
        return run.report(final, lookup=True)
    if run.summary is None:
        synthesise(run)
    return run.report(run.summary)


def dispatch(run, names):
    """Run the searches and describe each outcome to the coordinator."""
    if run.research(names):
        run.summary = None  # an earlier synthesis is out of date
    wanted, parts = {name.strip().lower() for name in names}, []
    for name, found in run.found.items():
        if name.lower() in wanted:
            error = run.errors.get(("web_search", name))
            detail = dump(found) or (f"The search failed: {error}" if error else "No sources were found.")
            if name not in run.tries:
                detail = "Not searched, because the limit for this run was reached."
            parts.append(f"{name}: {rate(found)}\n{detail}")
    return "\n\n".join(parts)


def synthesise(run):
    if not any(run.found.values()):
        return "There are no findings to combine."
    run.summary = run.attempt("synthesis", "write", lambda: write(run), "")
    return run.summary or "Synthesis failed. The findings are kept."
