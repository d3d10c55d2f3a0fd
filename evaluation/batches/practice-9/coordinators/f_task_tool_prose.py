# expect: pass
"""A coding-agent enthusiast: the model drives with a Task tool and writes the briefs; subagents answer in plain text."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

MAIN = """You are the main agent, coordinating research for the user. You can't browse; use the Task tool to launch subagents.

- Small talk: answer it yourself.
- One quick fact: launch a single researcher, then answer.
- Anything broad: launch a researcher for each subtopic (5-10, no overlap, the whole field, including experimental
  and disputed corners). Afterwards ask yourself what an expert would say is missing, and launch researchers for
  that. Relaunch a subtopic with fewer than two sources once, keeping its description. Accept gaps you can't fill.
  Last, launch the synthesizer, which is given all the research automatically.

Subagents start with a blank slate, so write each prompt to stand alone."""
SUBAGENTS = {
    "researcher": "You research one subtopic on the web. Report one fact per line, with its date and full source URL on that same line. Say so plainly if you come up empty.",
    "synthesizer": "You synthesize research notes into a short summary. Keep the URLs, flag conflicting figures, and add nothing new.",
}
TASK = {
    "name": "Task",
    "description": "Launch a subagent and get back its final message.",
    "input_schema": {
        "type": "object",
        "properties": {
            "subagent_type": {"type": "string", "enum": list(SUBAGENTS)},
            "description": {"type": "string", "description": "The subtopic's name, 1-4 words"},
            "prompt": {"type": "string", "description": "The full task for the subagent"},
        },
        "required": ["subagent_type", "description", "prompt"],
    },
}


def urls_in(lines):
    return sorted({u.rstrip(".,;:*") for u in re.findall(r"https?://[^\s<>()\[\]\"]+", "\n".join(lines))})


class Session:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.notes, self.launches, self.errors, self.summary = {}, [], {}, None

    def spawn(self, kind, label, prompt):
        tools = [WEB_SEARCH] if kind == "researcher" else []
        try:
            text = run_agent(
                new_agent(SUBAGENTS[kind], f"The user asked about: {self.topic}\n\n{prompt}", tools),
                self.client,
            )
            self.errors.pop(label, None)
        except (anthropic.APIError, BadReply) as exc:
            text, self.errors[label] = "", type(exc).__name__
        self.log.append({"agent": kind, "task": label, "error": self.errors.get(label)})
        return text

    def synthesize(self, prompt):
        research = "\n\n".join(f"{name}\n" + "\n".join(lines) for name, lines in self.notes.items() if lines)
        self.summary = (
            self.spawn("synthesizer", "synthesis", f"{prompt}\n\n<research>\n{research}\n</research>")
            if research
            else ""
        )
        return self.summary or "No summary could be written."

    def task(self, subagent_type="", description="", prompt="", **_):
        if subagent_type == "synthesizer":
            return self.synthesize(prompt)
        if subagent_type != "researcher" or not description:
            return "Error: give a valid subagent_type and description."
        name = {n.lower(): n for n in self.notes}.get(description.lower(), description)
        lines = self.notes.setdefault(name, [])
        if len(urls_in(lines)) >= 2 or self.launches.count(name) >= 2 or len(self.launches) >= 26:
            return f"No more research will be done on {name}. Move on."
        self.launches.append(name)
        prompt = f"Subtopic: {name}\n{prompt}"
        if lines:
            prompt += "\n\nFound earlier (we need a different source):\n" + "\n".join(lines)
        text = self.spawn("researcher", name, prompt)
        lines += [line for line in text.splitlines() if urls_in([line]) and line not in lines]
        self.summary = None  # any earlier summary is now stale
        if name in self.errors:
            return f"The researcher on {name} failed with {self.errors[name]}."
        return f"{text}\n\n[{name}: {len(urls_in(lines))} distinct sources so far]"


def coordinator(topic, client, log=None):
    s = Session(topic, client, [] if log is None else log)
    transcript, final = [{"role": "user", "content": topic}], ""
    for _ in range(20):
        try:
            turn = client.messages.create(
                model=HUB_MODEL,
                max_tokens=10000,
                system=MAIN,
                tools=[TASK],
                tool_choice={"type": "auto"},
                messages=transcript,
            )
        except anthropic.APIError as exc:
            s.errors["main agent"] = type(exc).__name__
            break
        s.log.append({"agent": "main", "task": turn.stop_reason, "error": None})
        if turn.stop_reason != "tool_use":
            final = "".join(b.text for b in turn.content if b.type == "text")
            break
        results = [
            {
                "type": "tool_result",
                "tool_use_id": b.id,
                "content": s.task(**b.input) if b.name == "Task" else "Error: no such tool.",
            }
            for b in turn.content
            if b.type == "tool_use"
        ]
        transcript += [{"role": "assistant", "content": turn.content}, {"role": "user", "content": results}]

    broad = len(s.notes) > 1
    if broad and s.summary is None:
        s.synthesize("Summarize the research below.")
    sections = [Section(title="Summary", text=s.summary or final)]
    coverage = {}
    for name, lines in s.notes.items():
        found = urls_in(lines)
        coverage[name] = (
            "missing" if not found else "partial" if broad and len(found) == 1 else "well-covered"
        )
        if found:
            sections.append(Section(title=name, text="\n".join(lines), sources=found))
    todo = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n}: failed, {e}" for n, e in s.errors.items()
    ]
    if todo:
        sections.append(Section(title="Gaps", text="\n".join(todo)))
    return report_of(topic, sections, coverage)
