# expect: pass
"""A handbook as the system prompt, with JSON array replies."""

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


def choice(text, **labels):
    match = re.search(r"\b(" + "|".join(labels) + r")\b", text, re.I)
    if not match:
        raise ValueError("no label in the reply")
    return labels[match[1].upper()]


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


HUB = """# Coordinator's handbook

## Who you are
You coordinate researchers who cannot see each other or this conversation. You never do the research.

## Sizing a request
When asked to size a request, say just one of these: trivial (a pleasantry), lookup (one fact), survey (a wide subject).

## Planning
When asked for a plan, think of every major branch of the subject, including those that are young or that only some experts
would count. Reply with a JSON array of five to nine short strings and nothing else.

## Checking
When asked to check coverage, the measure is the subject and not the plan. Reply with a JSON array of the major branches
that are absent. Reply [] when none is absent. Do not repeat or rename a branch that is already there.

## Anything else
Answer in a friendly sentence."""
DIRECT = HUB


def triage(run):
    return choice(hub(run, f"Size this request: {run.topic}"), TRIVIAL="chat", LOOKUP="fact", SURVEY="broad")


def plan(run):
    return [str(name) for name in json_in(hub(run, f"Make a plan for: {run.topic}"), list)]


def review(run):
    return [
        str(name)
        for name in json_in(
            hub(run, f"Check coverage of: {run.topic}\nBranches so far:\n{run.status()}"), list
        )
    ]


def search(run, name, known):
    brief = f"Subject: {run.topic}\nBranch: {name}"
    if known:
        brief += f"\nCorroborate or extend these from other sources:\n{dump(known)}"
    text = run.ask(
        "You are a researcher. Search the web, then print one JSON object per line with the keys claim, url and date. Print nothing else. With no results, print the word EMPTY.",
        brief,
        [WEB_SEARCH],
    )
    rows = [json.loads(item) for item in re.findall(r"\{[^{}]*\}", text)]
    return [fact(row["claim"], row["url"], row.get("date")) for row in rows]


def write(run):
    return run.ask(
        "You are the team's writer. You add no facts of your own.",
        f"Subject: {run.topic}\nGive an abstract with citations, plus a note on disputed figures.\n{run.evidence()}",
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
