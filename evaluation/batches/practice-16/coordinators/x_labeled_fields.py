# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

RECORD = re.compile(r"CLAIM:\s*(.+?)\s*SOURCE:\s*<?(https?://[^\s>]+)>?\s*DATE:[ \t]*([^\n]*)", re.S)


def values(key, text):
    return [v.strip() for v in re.findall(rf"^\W*{key}:\s*(.+)$", text.replace("**", ""), re.M)]


class Coordinator:
    SYSTEM = (
        "Act as a senior research director coordinating junior analysts. Follow the requested format exactly."
    )

    def __init__(self, client, topic):
        self.client, self.topic, self.files, self.incidents = client, topic, {}, {}

    def send(self, label, *args, **kwargs):
        try:
            return run_agent(new_agent(*args, **kwargs), self.client)
        except (anthropic.APIError, BadReply) as e:
            self.incidents[label] = str(e)
            return ""

    def render(self, area):
        return "".join(
            f"CLAIM: {f.claim}\nSOURCE: {f.source_url}\nDATE: {f.date}\n\n" for f in self.files[area]
        )

    def analyst(self, area):
        prompt = f"PROJECT: {self.topic}\nASSIGNMENT: {area}\n\nUse this exact format for each finding:\nCLAIM: <one sentence>\nSOURCE: <url>\nDATE: <date or unknown>"
        if self.files[area]:
            prompt += "\n\nALREADY KNOWN (single-sourced, so find other sources):\n" + self.render(area)
        for c, u, d in RECORD.findall(
            self.send(area, "Act as a research analyst with web search.", prompt, [WEB_SEARCH]).replace(
                "**", ""
            )
        ):
            f = Finding(claim=c, source_url=u, date=d.strip())
            if f not in self.files[area]:
                self.files[area].append(f)

    def coverage(self, need=2):
        return {
            a: "well-covered" if len({f.source_url for f in fs}) >= need else "partial" if fs else "missing"
            for a, fs in self.files.items()
        }

    def assign(self, areas):
        for a in areas:
            if a.lower() not in ["none", *map(str.lower, self.files)] and len(self.files) < 12:
                self.files[a] = []
        todo = [a for a, c in self.coverage().items() if c != "well-covered" and a not in self.incidents]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(self.analyst, todo))
        return todo

    def report(self, summary, coverage):
        gaps = [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"] + [
            f"{a} failed: {e}" for a, e in self.incidents.items()
        ]
        return report_of(
            self.topic,
            sections_of(summary, self.files)
            + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
            coverage,
        )

    def run(self):
        t = self.topic
        kind = " ".join(
            values(
                "TYPE",
                self.send(
                    "intake",
                    self.SYSTEM,
                    f"REQUEST: {t}\n\nIs this a greeting, a single-fact question, or a broad topic? Respond as:\nREASON: <one line>\nTYPE: <GREETING, FACT or BROAD>",
                ),
            )
        ).upper()
        if "GREETING" in kind:
            return self.report("Glad to help.", {})
        if "FACT" in kind:
            self.assign([t])
            return self.report("", self.coverage(1))
        self.assign(
            values(
                "SUBTOPIC",
                self.send(
                    "plan",
                    self.SYSTEM,
                    f"TOPIC: {t}\n\nSplit the topic into six to nine separate subtopics with full coverage, emerging and disputed areas included. One line each:\nSUBTOPIC: <short name>",
                    model=HUB_MODEL,
                ),
            )
            or [t]
        )
        for _ in range(2):
            review = self.send(
                "review",
                self.SYSTEM,
                f"TOPIC: {t}\nRESEARCHED: {', '.join(self.files)}\n\nWhat major parts of the topic were overlooked, including emerging or disputed ones? One line each:\nMISSING: <short name>\nIf nothing was overlooked, write COMPLETE.",
                model=HUB_MODEL,
            )
            if not self.assign(values("MISSING", review)):
                break
        summary = self.send(
            "summary",
            "Act as a synthesis writer.",
            f"PROJECT: {t}\n\n{''.join(map(self.render, self.files))}Summarize the findings above, citing sources and noting conflicts.",
        )
        return self.report(summary, self.coverage())


def coordinator(topic, client):
    return Coordinator(client, topic).run()
