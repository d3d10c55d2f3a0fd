# expect: pass
"""Freight dispatcher: manifests between BEGIN and END, and a budget for second runs."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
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

OFFICE = "You are the coordinator dispatching research subagents. Every part of the topic gets covered, every fact comes with a source."
WRAP = "Put the list between a line saying BEGIN and a line saying END."


def manifest(text):
    loads = re.findall(r"BEGIN\W*?\n(.*?)^\W*END\b", text, re.S | re.M)
    return [line.strip("-*` ") for line in (loads[-1] if loads else "").splitlines() if line.strip("-*` ")]


class Depot:
    def __init__(self, topic, client):
        self.topic, self.client, self.bays, self.sheet, self.spare = topic, client, {}, [], Budget(4)

    def dispatch(self, ref, *a, **k):
        while True:
            try:
                out = run_agent(new_agent(*a, **k), self.client)
                self.sheet.append((ref, ""))
                return out
            except (anthropic.APIError, BadReply) as e:
                self.sheet.append((ref, repr(e)))
                transient = (
                    e.kind == "transient"
                    if isinstance(e, BadReply)
                    else getattr(e, "status_code", 500) in (408, 409, 429, *range(500, 600))
                )
                if not transient or sum(r == ref for r, _ in self.sheet) > 1 or not self.spare.take():
                    return ""

    def stock(self, bay):
        return "\n".join(f"{f.source_url} ; {f.date} ; {f.claim}" for f in self.bays[bay])

    def suppliers(self, bay):
        return len({f.source_url for f in self.bays[bay]})

    def collect(self, bay):
        held = self.bays[bay]
        job = f"Research goal: {self.topic}\nYour subtopic: {bay}\nOne finding per line: URL ; date ; claim\n{WRAP}"
        if held:
            job += f"\nAlready in, from one source. Need a second:\n{self.stock(bay)}"
        rows = [
            re.match(r"(http\S+?) *; *(.*?) *; *(.+)", x)
            for x in manifest(
                self.dispatch(
                    bay, "You are a web search subagent. Bring back sourced facts.", job, [WEB_SEARCH]
                )
            )
        ]
        new = [f for m in rows if m and (f := Finding(claim=m[3], source_url=m[1], date=m[2])) not in held]
        held += new
        return len(new)

    def run(self):
        self.bays = self.bays or {self.topic: []}
        with ThreadPoolExecutor(5) as fleet:
            return sum(fleet.map(self.collect, [b for b in self.bays if self.suppliers(b) < 2]))

    def book(self, ref, ask):
        for b in manifest(
            self.dispatch(
                ref,
                OFFICE,
                f"Topic: {self.topic}\n{ask} Emerging and disputed areas included. One short name per line. {WRAP}",
                model=HUB_MODEL,
            )
        ):
            if len(self.bays) < 12 and b.lower() not in ["none", *map(str.lower, self.bays)]:
                self.bays[b] = []


def coordinator(topic, client):
    d, note = Depot(topic, client), ""
    size = d.dispatch(
        "size",
        OFFICE,
        f"Query: {topic}\nHow much research does it need? One word: NOTHING (greeting), SINGLE (one fact), FULL (broad topic).",
    ).upper()
    need = 1 if "SINGLE" in size else 2
    if "NOTHING" in size:
        note = d.dispatch("reply", OFFICE, topic)
    elif need == 1:
        d.run()
    else:
        d.book("plan", "Split the whole topic into five to eight subtopics, no doubling up.")
        d.run()
        d.book(
            "review",
            f"Covered: {', '.join(d.bays)}\nWhich areas are still missing? Leave the list empty if none.",
        )
        if d.run():
            d.run()
        if any(d.bays.values()):
            note = d.dispatch(
                "summary",
                "You are a synthesis subagent. Consolidate the findings given.",
                f"Research goal: {topic}\nSummarise the findings. Flag discrepancies between sources.\n"
                + "\n".join(f"{b}\n{d.stock(b)}" for b in d.bays),
            )
    coverage = {
        b: "well-covered" if d.suppliers(b) >= need else "partial" if d.bays[b] else "missing" for b in d.bays
    }
    short = [f"{b}: {c}" for b, c in coverage.items() if c != "well-covered"] + [
        f"{r} failed: {e}" for r, e in dict(d.sheet).items() if e
    ]
    return report_of(
        topic,
        sections_of(note, d.bays) + ([Section(title="Gaps", text="\n".join(short))] if short else []),
        coverage,
    )
