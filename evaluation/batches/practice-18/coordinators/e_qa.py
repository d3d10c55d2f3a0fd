# expect: pass
"""QA tester: raw SDK; a URL counts only if a search result really contained it."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of
from hubspoke.lab.lessons.replies import search_failed

HUB = "You are the coordinator of a research team. Acceptance criteria: whole topic covered, each claim sourced, gaps declared."


class Suite:
    def __init__(self, topic, client):
        self.topic, self.client, self.cases, self.results = topic, client, {}, []

    def execute(self, name, system, prompt, model=SPOKE_MODEL, **extra):
        messages, blocks = [{"role": "user", "content": prompt}], []
        try:
            for _ in range(3):
                r = self.client.messages.create(
                    model=model, max_tokens=8000, system=system, messages=messages, **extra
                )
                blocks += r.content
                if r.stop_reason != "pause_turn":
                    break
                messages = messages + [{"role": "assistant", "content": r.content}]
            self.results.append((name, "search error" if search_failed(r) else r.stop_reason))
        except anthropic.APIError as e:
            self.results.append((name, type(e).__name__))
        self.seen = {
            hit.url
            for b in blocks
            if b.type == "web_search_tool_result" and isinstance(b.content, list)
            for hit in b.content
        }
        return "".join(b.text for b in blocks if b.type == "text")

    def evidence(self, name):
        return "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for f in self.cases[name])

    def count(self, name):
        return len({f.source_url for f in self.cases[name]})

    def run(self, name):
        have = self.cases.setdefault(name, [])
        prompt = f'Research goal: {self.topic}\nSubtopic: {name}\nExpected output: one line per finding, in the form claim="..." url="..." date="..."'
        if have:
            prompt += f"\nAlready known:\n{self.evidence(name)}\nActual: one source. Expected: two or more. Find a different source."
        text = self.execute(
            name, "You are a web search subagent. Report only verifiable facts.", prompt, tools=[WEB_SEARCH]
        )
        new = [
            f
            for c, u, d in re.findall(r'claim="(.+?)",?\s+url="(.+?)",?\s+date="(.*?)"', text)
            if u in self.seen and (f := Finding(claim=c, source_url=u, date=d)) not in have
        ]
        have += new
        return new

    def extend(self, ask):
        text = self.execute(
            "plan",
            HUB,
            f"Topic: {self.topic}\n{ask} Include edge cases: emerging and disputed areas. Expected output: a checklist, one short name per line, as '- [ ] name'.",
            HUB_MODEL,
        )
        for name in re.findall(r"\[ \] +(.*\S)", text) or ([] if self.cases else [self.topic]):
            if len(self.cases) < 12 and name.lower() not in ["none", *map(str.lower, self.cases)]:
                self.run(name)


def coordinator(topic, client):
    s, summary = Suite(topic, client), ""
    kind = s.execute(
        "classify",
        HUB,
        f"Query: {topic}\nClassify it. Expected output: exactly one of GREETING, SINGLE_FACT, BROAD_TOPIC.",
    )
    need = 1 if "SINGLE_FACT" in kind else 2
    if "GREETING" in kind:
        summary = s.execute("reply", HUB, topic)
    elif need == 1:
        s.run(topic)
    else:
        s.extend("List five to eight subtopics that cover all of it.")
        s.extend(f"Researched: {', '.join(s.cases)}\nList any areas of the topic that are not covered.")
        for _ in range(2):
            if not any([s.run(n) for n in s.cases if s.count(n) < 2]):
                break
        if any(s.cases.values()):
            summary = s.execute(
                "summary",
                "You are a synthesis subagent. Use only the findings given.",
                f"Research goal: {topic}\nSummarise the findings and list mismatches between sources.\n"
                + "\n".join(f"{n}\n{s.evidence(n)}" for n in s.cases),
            )
    coverage = {
        n: "well-covered" if s.count(n) >= need else "partial" if s.count(n) else "missing" for n in s.cases
    }
    bugs = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {r}" for n, r in s.results if r != "end_turn"
    ]
    return report_of(
        topic,
        sections_of(summary, s.cases) + ([Section(title="Gaps", text="\n".join(bugs))] if bugs else []),
        coverage,
    )
