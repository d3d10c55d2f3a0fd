# expect: pass
import re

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

ENGINEER = (
    "You are the coordinator of a research team, responsible for the scope of works and final inspection."
)


def between(text, start, end):
    m = re.search(f"{start}(.*?){end}", text, re.S)
    return [line.strip("-* \t") for line in m[1].splitlines() if line.strip("-* \t")] if m else []


class Project:
    def __init__(self, topic, client):
        self.topic, self.client, self.packages, self.snags = topic, client, {}, set()

    def issue(self, task, agent):
        try:
            return run_agent(agent, self.client)
        except (anthropic.APIError, BadReply) as e:
            self.snags.add(f"{task} failed with {type(e).__name__}.")
            return ""

    def scope(self, instruction):
        text = self.issue(
            "Scoping",
            new_agent(
                ENGINEER,
                f"Topic: {self.topic}\n{instruction} Emerging and disputed areas shall be included. Write one short name per line between the markers BEGIN_LIST and END_LIST.",
                model=HUB_MODEL,
            ),
        )
        for name in between(text, "BEGIN_LIST", "END_LIST")[:8]:
            self.packages.setdefault(name, [])

    def execute(self):
        for name, status in self.inspect().items():
            if status == "well-covered":
                continue
            have = self.packages[name]
            order = f"Project goal: {self.topic}\nAssigned subtopic: {name}\nFindings shall be written between the markers BEGIN_FINDINGS and END_FINDINGS, one per line, as: URL; date; statement"
            if have:
                order += "\nThe following is already known. Additional sources are required.\n" + "\n".join(
                    f"{f.claim} ({f.source_url})" for f in have
                )
            for line in between(
                self.issue(name, new_agent("You are a web search subagent.", order, [WEB_SEARCH])),
                "BEGIN_FINDINGS",
                "END_FINDINGS",
            ):
                cells = [c.strip() for c in line.split(";", 2)]
                if len(cells) == 3 and cells[0].startswith("http"):
                    f = Finding(source_url=cells[0], date=cells[1], claim=cells[2])
                    if f not in have:
                        have.append(f)

    def inspect(self):
        return {
            n: ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in fs}))]
            for n, fs in self.packages.items()
        }


def coordinator(topic, client):
    p = Project(topic, client)
    grade = p.issue(
        "Classification",
        new_agent(
            ENGINEER,
            f"Query: {topic}\nSelect the applicable option and reply with its number only.\n1 = single fact question\n2 = broad research topic",
        ),
    )
    if grade.strip("* \n").startswith("1"):
        p.packages[topic] = []
        p.execute()
        return report_of(
            topic, sections_of("", p.packages), {topic: "well-covered" if p.packages[topic] else "missing"}
        )
    p.scope("Divide the topic into minimum five subtopics covering the complete scope.")
    p.packages = p.packages or {topic: []}
    p.execute()
    p.scope(
        f"Subtopics completed: {', '.join(p.packages)}\nIdentify the areas of the topic which are missing. Leave the list empty if there are none."
    )
    p.execute()
    p.execute()
    record = "\n".join(
        f"{n}: {f.claim} ({f.source_url}, {f.date})" for n, fs in p.packages.items() for f in fs
    )
    sections = sections_of(
        p.issue(
            "Summary",
            new_agent(
                "You are a synthesis subagent.",
                f"Project goal: {topic}\nSummarise the findings and state any discrepancies.\n{record}",
            ),
        ),
        p.packages,
    )
    notes = [f"{n} is {s}." for n, s in p.inspect().items() if s != "well-covered"] + sorted(p.snags)
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, p.inspect())
