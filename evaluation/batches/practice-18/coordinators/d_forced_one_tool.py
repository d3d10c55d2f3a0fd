# expect: pass
"""One decision tool, forced at every step."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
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


def force(run, system, prompt, spec):
    # The API refuses a forced tool on HUB_MODEL, so this uses the small model.
    reply = run.client.messages.create(
        model=SPOKE_MODEL,
        max_tokens=4000,
        system=system,
        tools=[spec],
        tool_choice={"type": "tool", "name": spec["name"]},
        messages=[{"role": "user", "content": prompt}],
    )
    if reply.stop_reason != "tool_use":
        raise ValueError(f"stopped with {reply.stop_reason}")
    return next(b.input for b in reply.content if b.type == "tool_use")


HUB = """You are a research coordinator. Record every decision with the decide tool.
Set action to reply for a pleasantry, lookup for a question with one factual answer, research when there are
subtopics to assign, and finish when nothing is left to assign. Subtopics are short names, and only go with research."""
DECIDE = tool(
    "decide",
    "Record the next step.",
    action={"type": "string", "enum": ["reply", "lookup", "research", "finish"]},
    subtopics=STRS,
)
DIRECT = "You are a research coordinator. Reply briefly and politely."


def triage(run):
    return {"reply": "chat", "lookup": "fact"}.get(
        force(run, HUB, f"The user says: {run.topic}", DECIDE)["action"], "broad"
    )


def plan(run):
    return force(
        run,
        HUB,
        f"We will research {run.topic}. Assign between five and nine subtopics so that the full breadth is covered, emerging and borderline areas as well.",
        DECIDE,
    )["subtopics"]


def review(run):
    return force(
        run,
        HUB,
        f"Topic: {run.topic}\nAlready assigned:\n{run.status()}\nAssign any major area that is still left out, emerging and borderline ones as well, or finish.",
        DECIDE,
    )["subtopics"]


def search(run, name, known):
    brief = f"Overall question: {run.topic}\nAssignment: {name}\nBring back claims, source URLs and dates."
    if known:
        brief += f"\nKnown already (do not repeat):\n{dump(known)}\nStill needed: a second source."
    return run.ask(
        "You are a search subagent. Stay within your assignment.", brief, [WEB_SEARCH], schema=Findings
    ).findings


def write(run):
    return run.ask(
        "You merge research results into one account.",
        f"Question: {run.topic}\n{run.evidence()}\nCombine the above into a short cited answer and flag contradictions.",
    )


def coordinator(topic: str, client: anthropic.Anthropic, log: list | None = None):
    run = Run(topic, client, log)
    kind = run.attempt("coordinator", "select", lambda: triage(run), "broad")
    if kind == "chat":
        return run.report(run.attempt("coordinator", "reply", lambda: run.ask(DIRECT, topic)))
    if kind == "fact":
        run.research([topic])
        return run.report(lookup=True)
    run.research(run.attempt("coordinator", "decompose", lambda: plan(run)) or [topic])
    for number in range(1, MAX_ROUNDS + 1):
        extra = run.attempt("coordinator", f"review {number}", lambda: review(run), [])
        if not run.research([*run.found, *extra]):  # only the gaps are searched
            break
    if not any(run.found.values()):
        return run.report()
    return run.report(run.attempt("synthesis", "write", lambda: write(run)))
