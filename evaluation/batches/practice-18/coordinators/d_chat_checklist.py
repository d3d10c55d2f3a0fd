# expect: pass
"""A running conversation around a checklist."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Finding,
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


def chat(run, prompt):
    """One more turn in the coordinator's single conversation. A failed turn is not kept."""
    messages = [*getattr(run, "history", []), {"role": "user", "content": prompt}]
    reply = run.client.messages.create(model=HUB_MODEL, max_tokens=4000, system=HUB, messages=messages)
    if reply.stop_reason != "end_turn":
        raise ValueError(f"stopped with {reply.stop_reason}")
    run.history = [*messages, {"role": "assistant", "content": reply.content}]
    return text_of(reply)


def choice(text, **labels):
    match = re.search(r"\b(" + "|".join(labels) + r")\b", text, re.I)
    if not match:
        raise ValueError("no label in the reply")
    return labels[match[1].upper()]


def grab(pattern, text):
    return [item.strip(" *`\t\r") for item in re.findall(pattern, text, re.M)]


def fact(claim, url, date=""):
    link = re.search(r"https?://[^\s<>\"\])]+", url or "")
    return Finding(
        claim=claim.strip(), source_url=link[0].rstrip(".,;") if link else "", date=str(date or "").strip()
    )


HUB = """You are a research coordinator who keeps a checklist of subtopics for the current project.
Write open items as "- [ ] name" and finished items as "- [x] name". Names are a few words long, and never change.
The checklist should represent the entire topic, including up-and-coming areas and those that only some people would include.
Subagents work through the open items, and I will tell you how they did."""
OPEN = r"^\s*(?:[-*]\s*)?\[ \]\s*(.+)$"
DIRECT = HUB


def triage(run):
    return choice(
        chat(
            run,
            f"Project: {run.topic}\nBefore any checklist: does this need wide research? Reply with just YES, or NO if one fact answers it, or SKIP if it is merely a greeting or thanks.",
        ),
        YES="broad",
        NO="fact",
        SKIP="chat",
    )


def plan(run):
    return grab(OPEN, chat(run, f"Write the checklist for {run.topic}, with five to nine open items."))


def review(run):
    return grab(
        OPEN,
        chat(
            run,
            f"Progress:\n{run.status()}\nTick off what is well covered, add an open item for any major area of {run.topic} that the list lacks, and show the checklist again without comments.",
        ),
    )


def search(run, name, known):
    brief = f"Project: {run.topic}\nItem: {name}\nGive each finding on its own line as: claim :: URL :: date"
    if known:
        brief += f"\nThe item stays open until there is another source. We have:\n{dump(known)}"
    text = run.ask("You complete one checklist item by searching the web.", brief, [WEB_SEARCH])
    return [fact(*line.lstrip("-* ").split("::")[:3]) for line in text.splitlines() if "::" in line]


def write(run):
    return run.ask(
        "You write up finished research projects.",
        f"Project: {run.topic}\nWrite the key takeaways with their sources, followed by any points where the sources conflict.\n{run.evidence()}",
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
