# expect: pass
"""A support engineer who read the prompting guide: XML tags going in and coming out, on the raw SDK."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

SYSTEM = {
    "lead": "You are the lead researcher, coordinating several subagents. You care about breadth and about being honest on gaps.",
    "searcher": "You are a research subagent with web search. Everything you report must come from a page you retrieved.",
    "editor": "You are a synthesis editor. You work strictly from the evidence supplied in the message.",
}
TRIAGE = """<query>{0}</query>

Decide how much effort this query deserves. Put exactly one of these in <effort> tags:
none - a pleasantry, no research needed
single - one fact answers it
full - a broad subject that needs a team"""
PLAN = """<topic>{0}</topic>

Break the topic into at least five mutually exclusive subtopics (eight at most) that span the entire field, including emerging and disputed areas. Wrap each short name in <subtopic> tags."""
SEARCH = """<goal>{0}</goal>
<assignment>{1}</assignment>
{2}
Research your assignment and nothing else. Format every finding like this:
<finding><claim>...</claim><url>...</url><date>...</date></finding>
If you find no sources, reply with <no_results/>."""
REVIEW = """<topic>{0}</topic>
<researched>
{1}
</researched>

Compare the researched list with the topic as a whole. Name each important area that is absent, emerging and disputed ones included, in its own <gap> tag. Use no tags if nothing is absent."""
EDIT = """<goal>{0}</goal>
<evidence>
{1}
</evidence>

Write an overview, with source URLs, in <summary> tags. Describe each disagreement between sources in a <conflict> tag, giving both sides."""


def tags(name, text):
    return [html.unescape(t.strip()) for t in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S) if t.strip()]


def to_xml(items):
    return "\n".join(
        f"<finding><claim>{c}</claim><url>{u}</url><date>{d}</date></finding>" for c, u, d in items
    )


class Run:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.evidence, self.incidents = {}, []

    def complete(self, role, label, prompt, model=SPOKE_MODEL):
        turns, text = [{"role": "user", "content": prompt}], ""
        options = {"tools": [WEB_SEARCH]} if role == "searcher" else {}
        try:
            for _ in range(3):
                msg = self.client.messages.create(
                    model=model, max_tokens=8000, system=SYSTEM[role], messages=turns, **options
                )
                text += "".join(b.text for b in msg.content if b.type == "text")
                if msg.stop_reason != "pause_turn":
                    break
                turns.append({"role": "assistant", "content": msg.content})
            state = msg.stop_reason
            for b in msg.content:
                if (
                    b.type == "web_search_tool_result"
                    and not isinstance(b.content, list)
                    and "<finding>" not in text
                ):
                    state = b.content.error_code
        except anthropic.APIError as err:
            state = type(err).__name__
        self.log.append({"role": role, "task": label, "state": state})
        if state != "end_turn":
            self.incidents.append(f"An attempt at '{label}' failed: {state}.")
        return text

    def sources(self, name):
        return sorted({url for _, url, _ in self.evidence[name]})

    def search(self, name, repeat=False):
        have = self.evidence[name]
        context = (
            (
                f"<already_known>\n{to_xml(have)}\n</already_known>\n"
                "<still_missing>Further independent sources; we need two or more.</still_missing>\n"
            )
            if repeat
            else ""
        )
        count = len(have)
        for block in tags(
            "finding", self.complete("searcher", name, SEARCH.format(self.topic, name, context))
        ):
            item = tuple((tags(field, block) or [""])[0] for field in ("claim", "url", "date"))
            if item[0] and "://" in item[1] and item not in have:
                have.append(item)
        return len(have) - count

    def wave(self, new_names, repeats=()):
        jobs = [(name, True) for name in repeats]
        for name in new_names:
            if name.casefold() not in [n.casefold() for n in self.evidence] + ["none"]:
                self.evidence[name] = []
                jobs.append((name, False))
        with ThreadPoolExecutor(5) as pool:
            return sum(pool.map(lambda job: self.search(*job), jobs))


def coordinator(topic, client, log=None):
    run = Run(topic, client, [] if log is None else log)
    effort = (tags("effort", run.complete("lead", "triage", TRIAGE.format(topic))) or ["full"])[0].lower()
    prose, enough = {}, 2
    if effort == "none":
        prose["Reply"] = run.complete("lead", "reply", topic)
    elif effort == "single":
        enough = 1
        run.wave([topic])
    else:
        run.wave(tags("subtopic", run.complete("lead", "plan", PLAN.format(topic), HUB_MODEL)) or [topic])
        for _ in range(2):
            review = run.complete("lead", "review", REVIEW.format(topic, "\n".join(run.evidence)), HUB_MODEL)
            if not run.wave(tags("gap", review)[:8], [n for n in run.evidence if len(run.sources(n)) < 2]):
                break
        body = "\n".join(f'<area name="{n}">\n{to_xml(e)}\n</area>' for n, e in run.evidence.items() if e)
        if body:
            edited = run.complete("editor", "synthesis", EDIT.format(topic, body))
            prose["Summary"] = "\n".join(tags("summary", edited)) or edited
            prose["Conflicts"] = "\n".join(tags("conflict", edited))

    coverage = {
        n: "well-covered" if len(run.sources(n)) >= enough else "partial" if e else "missing"
        for n, e in run.evidence.items()
    }
    short = [n for n in coverage if coverage[n] != "well-covered"]
    sections = [{"title": t, "text": x, "sources": []} for t, x in prose.items() if x]
    sections += [
        {"title": n, "text": " ".join(f"{c} [{u}, {d}]" for c, u, d in e), "sources": run.sources(n)}
        for n, e in run.evidence.items()
        if e
    ]
    if short or run.incidents:
        lines = [f"Evidence on {n} is {coverage[n]}." for n in short] + sorted(set(run.incidents))
        sections.append({"title": "Gaps", "text": "\n".join(lines), "sources": []})
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": (len(coverage) - len(short)) / len(coverage) if coverage else 1.0,
    }
