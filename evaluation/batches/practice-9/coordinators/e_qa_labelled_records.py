# expect: pass
"""QA engineer: prompts written as test cases, replies as labelled records, a defect list for whatever fails."""

import re
from collections import namedtuple
from dataclasses import dataclass, field

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

Record = namedtuple("Record", "claim source date")
LEAD_ROLE = "You are the research coordinator. You define scope, assign it, and verify that nothing was left unexamined."
SEARCH_ROLE = "You are a web search agent. A claim without a source is a defect."
REPORT_ROLE = "You are a reporting agent. You must not introduce information that is absent from your input."


@dataclass
class Case:
    name: str
    records: list = field(default_factory=list)
    runs: int = 0
    exhausted: bool = False

    @property
    def sources(self):
        return sorted({r.source for r in self.records})

    def printout(self):
        return "\n\n".join(f"CLAIM: {r.claim}\nSOURCE: {r.source}\nDATE: {r.date}" for r in self.records)


def values(label, text):
    found = re.findall(rf"^[\W\d]*{label}:[ \t]*(.+)$", text.replace("**", ""), re.M | re.I)
    return [v.strip() for v in found if v.strip(" .").upper() not in ("NONE", "N/A", "")]


def parse_records(text):
    for chunk in re.split(r"(?=CLAIM:)", text):
        claim, source = (
            values("CLAIM", chunk),
            re.search(r"https?://[^\s>)\]]+", " ".join(values("SOURCE", chunk))),
        )
        if claim and source:
            yield Record(claim[0], source.group(), (values("DATE", chunk) or ["unknown"])[0])


class Suite:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.cases, self.defects = {}, {}

    def execute(self, step, role, prompt, model=SPOKE_MODEL):
        request = {
            "model": model,
            "max_tokens": 4000,
            "system": role,
            "messages": [{"role": "user", "content": prompt}],
        }
        if role == SEARCH_ROLE:
            request["tools"] = [WEB_SEARCH]
        text, defect = "", "reply never finished"
        for _ in range(3):
            try:
                reply = self.client.messages.create(**request)
            except anthropic.APIError as error:
                defect = type(error).__name__
                break
            if reply.stop_reason == "max_tokens":
                request["max_tokens"] *= 2
                continue
            text += "".join(b.text if b.type == "text" else "\n" for b in reply.content)
            if reply.stop_reason == "pause_turn":
                request["messages"] = request["messages"] + [{"role": "assistant", "content": reply.content}]
                continue
            defect = None if reply.stop_reason == "end_turn" else reply.stop_reason
            for b in reply.content:
                if (
                    b.type == "web_search_tool_result"
                    and getattr(b.content, "error_code", "max_uses_exceeded") != "max_uses_exceeded"
                ):
                    defect = b.content.error_code
            break
        self.defects[step] = defect
        self.log.append({"step": step, "result": defect or "PASS"})
        return text.strip()

    def add_and_run(self, names):
        for name in names[:9]:
            if name.lower() not in self.cases:
                self.cases[name.lower()] = Case(name)
                self.run_case(self.cases[name.lower()])

    def run_case(self, case):
        prompt = f"Objective: {self.topic}\nIn scope: {case.name}\nOut of scope: all other subtopics\n"
        if case.runs:
            prompt += f"Reason for rerun: {len(case.sources)} distinct source(s) found, 2 required. Find new ones.\n"
        if case.records:
            prompt += f"Known findings:\n{case.printout()}\n"
        prompt += "\nSteps:\n1. Search the web for the in-scope item.\n2. Record each finding.\n\nExpected result, repeated per finding:\nCLAIM: <one sentence>\nSOURCE: <url>\nDATE: <publication date>\n\nIf the search has no results, the expected result is NO RESULTS."
        new = [
            r for r in parse_records(self.execute(case.name, SEARCH_ROLE, prompt)) if r not in case.records
        ]
        case.records += new
        case.exhausted = case.runs > 0 and not new
        case.runs += 1


def coordinator(topic, client, log=None):
    suite = Suite(topic, client, [] if log is None else log)
    verdict = suite.execute(
        "triage",
        LEAD_ROLE,
        f"Input: {topic}\nStep: classify the input as GREETING (no information wanted), SIMPLE (one fact wanted) or COMPLEX (broad topic).\nExpected result: a single line, TYPE: <class>",
    )
    verdict = (values("TYPE", verdict) or [verdict])[0].upper()
    sections, required = [], 2
    if verdict.startswith("GREETING"):
        sections.append({"title": "Reply", "text": suite.execute("reply", LEAD_ROLE, topic), "sources": []})
    elif verdict.startswith("SIMPLE"):
        required = 1
        suite.add_and_run([topic])
    else:
        plan = suite.execute(
            "plan",
            LEAD_ROLE,
            f"Objective: {topic}\nStep: divide the objective into subtopics.\nAcceptance criteria: 6 to 8 subtopics; no overlap; entire topic covered; edge cases (emerging or disputed areas) included.\nExpected result: one line for each, SUBTOPIC: <short name>",
            HUB_MODEL,
        )
        suite.add_and_run(values("SUBTOPIC", plan) or [topic])
        tested = ", ".join(c.name for c in suite.cases.values())
        review = suite.execute(
            "coverage review",
            LEAD_ROLE,
            f"Objective: {topic}\nResearched: {tested}\nStep: identify major areas of the objective that were not researched, edge cases (emerging or disputed) included.\nExpected result: one line for each, MISSING: <short name>. If there are none, MISSING: NONE",
            HUB_MODEL,
        )
        suite.add_and_run(values("MISSING", review))
        for case in suite.cases.values():
            while len(case.sources) < 2 and case.runs < 3 and not case.exhausted:
                suite.run_case(case)
        evidence = "\n\n".join(f"== {c.name} ==\n{c.printout()}" for c in suite.cases.values() if c.records)
        if evidence:
            text = suite.execute(
                "summary",
                REPORT_ROLE,
                f"Objective: {topic}\nStep: summarize the findings.\nExpected result: at most 200 words of prose, with contradictions between sources stated.\n\nFindings:\n{evidence}",
            )
            sections.append({"title": "Summary", "text": text, "sources": []})

    coverage, open_items = {}, []
    for case in suite.cases.values():
        coverage[case.name] = (
            "well-covered" if len(case.sources) >= required else "partial" if case.sources else "missing"
        )
        if case.records:
            sections.append(
                {
                    "title": case.name,
                    "text": "\n".join(f"{r.claim} [{r.source}; {r.date}]" for r in case.records),
                    "sources": case.sources,
                }
            )
        if len(case.sources) < required:
            open_items.append(f"{case.name}: {coverage[case.name]}")
    pass_rate = 1 - len(open_items) / len(coverage) if coverage else 1.0
    open_items += [f"Step '{s}' failed: {d}" for s, d in suite.defects.items() if d]
    if open_items:
        sections.append({"title": "Gaps", "text": "\n".join(open_items), "sources": []})
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": pass_rate}
