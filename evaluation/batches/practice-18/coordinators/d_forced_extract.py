# expect: pass
"""Searchers write notes, and a forced tool turns the notes into records."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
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


def tool(name, description, /, **fields):
    schema = {"type": "object", "properties": fields, "required": list(fields)}
    return {"name": name, "description": description, "input_schema": schema}


STR = {"type": "string"}
STRS = {"type": "array", "items": STR}


def rows_schema(*keys):
    row = {"type": "object", "properties": {key: {"type": "string"} for key in keys}, "required": list(keys)}
    return {"type": "array", "items": row}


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


def fact(claim, url, date=""):
    link = re.search(r"https?://[^\s<>\"\])]+", url or "")
    return Finding(
        claim=claim.strip(), source_url=link[0].rstrip(".,;") if link else "", date=str(date or "").strip()
    )


HUB = "You coordinate a small group of researchers. You decide who looks into what, and do no searching yourself."
SIZE = tool(
    "size_up",
    "Say whether the request needs research, and how much.",
    needs_research={"type": "boolean"},
    is_single_fact={"type": "boolean", "description": "True if one lookup answers it."},
)
AREAS = tool("list_areas", "Hand over a list of short area names.", areas=STRS)
RECORD = tool(
    "record_facts",
    "Store the sourced facts in the notes.",
    facts=rows_schema("statement", "url", "published"),
)


def kind_of(answer):
    return "fact" if answer["is_single_fact"] else "broad" if answer["needs_research"] else "chat"


DIRECT = HUB


def triage(run):
    return kind_of(force(run, HUB, f"How much work does this request take?\nRequest: {run.topic}", SIZE))


def plan(run):
    return force(
        run,
        HUB,
        f"Map out the whole of this subject: {run.topic}\nI want 5 to 9 non-overlapping areas, and do not forget the new or contested ones.",
        AREAS,
    )["areas"]


def review(run):
    return force(
        run,
        HUB,
        f"Subject: {run.topic}\nWe have looked into: {'; '.join(run.found)}\nList only the important areas that we overlooked, new or contested ones too. List none if there are none.",
        AREAS,
    )["areas"]


def search(run, name, known):
    brief = f"The project is about {run.topic}. Look into this part: {name}. Write the full URL and the publication date next to each fact."
    if known:
        brief += f"\nThese are on file, so look for other sources:\n{dump(known)}"
    text = run.ask("You search the web and take careful notes.", brief, [WEB_SEARCH])
    if "http" not in text:
        return []
    rows = force(
        run,
        "You extract facts from notes and add nothing.",
        f"Project: {run.topic}\nPart: {name}\nRecord each sourced fact in these notes.\n<notes>\n{text}\n</notes>",
        RECORD,
    )["facts"]
    return [fact(row["statement"], row["url"], row["published"]) for row in rows if row["url"] in text]


def write(run):
    return run.ask(
        "You write overviews from other people's notes.",
        f"Write an overview of {run.topic} from the notes below. Keep the URLs. Where figures differ, give both.\n{run.evidence()}",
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
