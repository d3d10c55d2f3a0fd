# expect: pass
"""JSON requested in the prompt, without a schema."""

import json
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


def hub(run, prompt):
    return run.ask(HUB, prompt, model=HUB_MODEL)


def json_in(text, kind):
    for match in re.finditer(r"\[" if kind is list else r"\{", text):
        try:
            return json.JSONDecoder().raw_decode(text[match.start() :])[0]
        except ValueError:
            continue
    raise ValueError("no JSON in the reply")


def fact(claim, url, date=""):
    link = re.search(r"https?://[^\s<>\"\])]+", url or "")
    return Finding(
        claim=claim.strip(), source_url=link[0].rstrip(".,;") if link else "", date=str(date or "").strip()
    )


HUB = "You are a research coordinator who plans and reviews the work of subagents."
DIRECT = HUB


def triage(run):
    return {"none": "chat", "low": "fact", "high": "broad"}[
        json_in(
            run.ask(
                HUB,
                f'Message: {run.topic}\nReturn only JSON like {{"complexity": "low"}}. Use "none" for a greeting, "low" for a single fact and "high" for a broad topic.',
            ),
            dict,
        )["complexity"]
    ]


def plan(run):
    return json_in(
        hub(
            run,
            f'Plan research on: {run.topic}\nCover its entire breadth, also emerging or debated areas, in 5-9 short names. Return only JSON: {{"subtopics": ["..."]}}',
        ),
        dict,
    )["subtopics"]


def review(run):
    return json_in(
        hub(
            run,
            f'The topic is {run.topic}. We researched {json.dumps(list(run.found))}. What major areas did we leave out, counting emerging or debated ones? Return only JSON: {{"missing": ["..."]}}, with an empty list if none.',
        ),
        dict,
    )["missing"]


def search(run, name, known):
    brief = f'Goal: {run.topic}\nSearch for: {name}\nAnswer as {{"results": [{{"fact": "...", "url": "...", "date": "..."}}]}}. The list may be empty.'
    if known:
        brief += f"\nSkip these, which we have:\n{dump(known)}"
    text = run.ask("You are a web researcher. Your final answer is JSON.", brief, [WEB_SEARCH])
    return [fact(row["fact"], row["url"], row.get("date")) for row in json_in(text, dict)["results"]]


def write(run):
    return run.ask(
        "You are a technical writer.",
        f"Produce a short cited digest on {run.topic} from this research. Highlight numbers that do not match.\n{run.evidence()}",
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
