# expect: pass
"""A Claude Code user: the model drives everything through a Task tool with two subagent types, all in plain text."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

MAIN = """You are the main agent of a research tool. You coordinate; subagents launched with the Task tool do the work.

# When to launch subagents
- Greeting or thanks: none. Just answer.
- Question about one fact: a single `searcher`, then answer. Do not launch anything else.
- Broad topic: follow the workflow below.

# Workflow
1. Split the topic into at least five subtopics that cover ALL of it, including emerging and disputed areas. Launch one `searcher` for each, in a single message.
2. Check the results against the original topic. Launch searchers for areas you missed, and once more for any subtopic with fewer than two sources, reusing its description. NEVER redo a covered subtopic.
3. After at most two such follow-up rounds, launch one `summarizer`, then stop.

IMPORTANT: subagents start with no context. The harness attaches the user's request and the relevant findings for you."""

TASK = {
    "name": "Task",
    "description": "Launch a subagent for one self-contained piece of work and get back its final message.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subagent_type": {"type": "string", "enum": ["searcher", "summarizer"]},
            "description": {"type": "string", "description": "The name of the subtopic, in a few words"},
            "prompt": {"type": "string", "description": "The task for the subagent to perform"},
        },
        "required": ["subagent_type", "description", "prompt"],
    },
}
SEARCHER = "You are a searcher subagent. Your final message lists findings one to a line, each ending with its date and then its bare source URL. If there are none, say so and give no URLs."
SUMMARIZER = "You are a summarizer subagent. Synthesize the attached findings, keeping both sides of any conflict between sources."


def urls_in(lines):
    found = []
    for url in re.findall(r"https?://[^\s<>\]\"]+", "\n".join(lines)):
        url = url.rstrip(".,;")
        found.append(url[:-1] if url.count(")") > url.count("(") else url)
    return list(dict.fromkeys(found))


class Harness:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.lines, self.launches, self.errors = {}, {}, {}
        self.summary, self.summarized = "", 0

    def attempt(self, name, function):
        try:
            result = function()
        except (anthropic.APIError, BadReply) as error:
            self.errors[name] = str(error)
            result = None
        else:
            self.errors.pop(name, None)
        self.log.append({"task": name, "ok": result is not None})
        return result

    def search(self, name, prompt):
        brief = f"User request: {self.topic}\nSubtopic: {name}\n\n{prompt}"
        if self.lines[name]:
            brief += "\n\nFound earlier; a different source is still needed:\n" + "\n".join(self.lines[name])
        text = self.attempt(name, lambda: run_agent(new_agent(SEARCHER, brief, [WEB_SEARCH]), self.client))
        if text is None:
            return f"Error: the searcher failed. {self.errors[name]}"
        self.lines[name] += [x for x in text.splitlines() if urls_in([x]) and x not in self.lines[name]]
        return text

    def summarize(self, prompt):
        findings = "\n\n".join("\n".join([f"## {n}", *x]) for n, x in self.lines.items() if x)
        if not findings:
            return "Error: there are no findings to summarize."
        brief = f"User request: {self.topic}\n\n{prompt}\n\n{findings}"
        self.summary = (
            self.attempt("summary", lambda: run_agent(new_agent(SUMMARIZER, brief), self.client)) or ""
        )
        self.summarized = sum(map(len, self.lines.values()))
        return self.summary or "Error: the summarizer failed."

    def handle(self, uses):
        pending, busy = {}, set()
        with ThreadPoolExecutor(8) as pool:
            for use in uses:
                if use.name == "Task" and use.input.get("subagent_type") == "searcher":
                    asked = use.input.get("description", "").strip() or self.topic
                    name = next((n for n in self.lines if n.lower() == asked.lower()), asked)
                    spent = self.launches.get(name, 0)
                    if (
                        name not in busy
                        and len(urls_in(self.lines.setdefault(name, []))) < 2
                        and spent < 3
                        and sum(self.launches.values()) < 25
                    ):
                        busy.add(name)
                        self.launches[name] = spent + 1
                        pending[use.id] = pool.submit(self.search, name, use.input.get("prompt", ""))
        for use in uses:
            if use.id in pending:
                text = pending[use.id].result() or "(no output)"
            elif use.name == "Task" and use.input.get("subagent_type") == "summarizer":
                text = self.summarize(use.input.get("prompt", ""))
            else:
                text = "Error: not launched. It is invalid, already done, or past the search limit."
            yield {
                "type": "tool_result",
                "tool_use_id": use.id,
                "content": text,
                "is_error": text.startswith("Error:"),
            }


def coordinator(topic, client, log=None):
    h = Harness(topic, client, [] if log is None else log)
    messages, final = [{"role": "user", "content": topic}], ""
    for _ in range(10):
        reply = h.attempt(
            "main agent",
            lambda: client.messages.create(
                model=HUB_MODEL, max_tokens=8000, system=MAIN, tools=[TASK], messages=messages
            ),
        )
        if reply is None:
            break
        if reply.stop_reason != "tool_use":
            final = "".join(b.text for b in reply.content if b.type == "text")
            if reply.stop_reason != "end_turn":
                h.errors["main agent"] = reply.stop_reason
            break
        results = list(h.handle([b for b in reply.content if b.type == "tool_use"]))
        messages += [{"role": "assistant", "content": reply.content}, {"role": "user", "content": results}]
    single = len(h.lines) == 1
    if not single and h.summarized != sum(map(len, h.lines.values())):
        h.summarize("Write the summary of the report.")
    sections = [Section(title="Summary", text=h.summary or final)] if h.summary or final else []
    coverage = {}
    for name, lines in h.lines.items():
        urls = urls_in(lines)
        coverage[name] = "missing" if not urls else "well-covered" if single or len(urls) > 1 else "partial"
        if urls:
            sections.append(Section(title=name, text="\n".join(lines), sources=urls))
    gaps = [f"{n} is {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {e}" for n, e in h.errors.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
