# expect: pass
"""XML tags in and out, the way the prompting guide recommends."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

COORDINATOR = "You are the coordinator of a research team. Your reader will make decisions from the report, so omissions are costly."
TRIAGE = """<query>{topic}</query>
Decide whether this is a greeting, a simple factual question, or a broad research topic.
Put exactly one of greeting, simple or broad inside <verdict></verdict> tags."""
PLAN = """<topic>{topic}</topic>
Divide the topic into five to ten subtopics that do not overlap and together cover all of it, including emerging and
disputed areas. Write each short name in its own <subtopic></subtopic> tag."""
REVIEW = """<topic>{topic}</topic>
<researched>{done}</researched>
Which significant areas of the topic have not been researched? Remember emerging and disputed areas.
Write each short name in its own <gap></gap> tag. If there are none, write no tags."""
SEARCH = """<goal>{topic}</goal>
<subtopic>{name}</subtopic>
{follow_up}
Research the subtopic on the web. Report each finding like this:
<finding><claim>one sentence</claim><url>source URL</url><date>publication date</date></finding>"""
SYNTHESIS = """<goal>{topic}</goal>
<findings>
{findings}
</findings>
Write a summary inside <summary></summary> tags. Describe each disagreement between sources inside <conflict></conflict> tags."""


def tags(name, text):
    return [html.unescape(m.strip()) for m in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S) if m.strip()]


def as_xml(findings):
    return "\n".join(
        f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
        for f in findings
    )


class Run:
    def __init__(self, topic, client):
        self.topic, self.client, self.findings, self.errors = topic, client, {}, {}

    def send(self, label, system, template, tools=(), model=SPOKE_MODEL, **slots):
        self.errors.pop(label, None)
        try:
            return run_agent(
                new_agent(system, template.format(topic=self.topic, **slots), list(tools), model), self.client
            )
        except (anthropic.APIError, BadReply) as error:
            self.errors[label] = type(error).__name__
            return ""

    def search(self, name):
        known = list(self.findings.get(name, []))
        follow_up = (
            f"<already_known>{as_xml(known)}</already_known>\nWe need further, different sources."
            if name in self.findings
            else ""
        )
        reply = self.send(
            name, "You are a web search subagent.", SEARCH, [WEB_SEARCH], name=name, follow_up=follow_up
        )
        for block in tags("finding", reply):
            claim, url, date = (next(iter(tags(t, block)), "") for t in ("claim", "url", "date"))
            if (
                claim
                and url.startswith("http")
                and (f := Finding(claim=claim, source_url=url, date=date)) not in known
            ):
                known.append(f)
        return known

    def wave(self, names):
        with ThreadPoolExecutor(8) as pool:
            results = dict(zip(names, pool.map(self.search, names)))
        progressed = any(found != self.findings.get(n, []) for n, found in results.items())
        self.findings |= results
        return progressed

    def coverage(self, enough=2):
        counts = {n: len({f.source_url for f in found}) for n, found in self.findings.items()}
        return {
            n: "well-covered" if c >= enough else "partial" if c else "missing" for n, c in counts.items()
        }


def coordinator(topic, client):
    run = Run(topic, client)
    verdict = (tags("verdict", run.send("triage", COORDINATOR, TRIAGE)) or ["broad"])[-1].lower()
    if verdict == "greeting":
        return report_of(topic, [Section(title="Reply", text=run.send("reply", COORDINATOR, "{topic}"))], {})
    written = ""
    if verdict == "simple":
        run.wave([topic])
    else:
        run.wave(
            list(dict.fromkeys(tags("subtopic", run.send("plan", COORDINATOR, PLAN, model=HUB_MODEL))))[:12]
            or [topic]
        )
        for _ in range(2):
            review = run.send("review", COORDINATOR, REVIEW, model=HUB_MODEL, done=", ".join(run.findings))
            new = [
                g
                for g in dict.fromkeys(tags("gap", review))
                if g.lower() not in ["none", *map(str.lower, run.findings)]
            ]
            if not run.wave(
                [n for n, s in run.coverage().items() if s != "well-covered"] + new[: 12 - len(run.findings)]
            ):
                break
        if any(run.findings.values()):
            written = run.send(
                "synthesis",
                "You are a synthesis subagent.",
                SYNTHESIS,
                findings="\n".join(map(as_xml, run.findings.values())),
            )
    coverage = run.coverage(1 if verdict == "simple" else 2)
    sections = sections_of(" ".join(tags("summary", written)) or written, run.findings)
    gaps = [f"{n} is {s}." for n, s in coverage.items() if s != "well-covered"] + [
        f"{n} failed with {e}." for n, e in run.errors.items()
    ]
    for title, lines in (("Conflicts between sources", tags("conflict", written)), ("Gaps", gaps)):
        if lines:
            sections.append(Section(title=title, text="\n".join(lines)))
    return report_of(topic, sections, coverage)
