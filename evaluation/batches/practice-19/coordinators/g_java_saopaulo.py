# expect: pass
"""Renato, 46, enterprise Java developer. XML tags and service classes."""

import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)


class XmlUtils:
    @staticmethod
    def getAll(text, tag):
        return [v.strip() for v in re.findall(f"<{tag}>(.*?)</{tag}>", text, re.S) if v.strip()]

    @staticmethod
    def serialize(findings):
        return "\n".join(
            f"<finding><claim>{f.claim}</claim><url>{f.source_url}</url><date>{f.date}</date></finding>"
            for f in findings
        )


class PlanningService:
    SYSTEM = "You are the coordinator responsible for planning and auditing a research. Answer always with the requested XML tags."

    def __init__(self, client, topic):
        self.client, self.topic = client, topic

    def execute(self, instruction, tag):
        return XmlUtils.getAll(
            run_agent(
                new_agent(self.SYSTEM, f"<topic>{self.topic}</topic>\n{instruction}", model=HUB_MODEL),
                self.client,
            ),
            tag,
        )

    def isSimple(self):
        return self.execute(
            "Classify the request. Return <type>simple</type> for one fact or <type>complex</type> for a broad theme.",
            "type",
        ) == ["simple"]

    def decompose(self):
        return self.execute(
            "Decompose in at least five distinct subtopics covering the totality, including emerging and disputed. Put each short name inside <subtopic></subtopic>.",
            "subtopic",
        )

    def audit(self, done):
        return self.execute(
            f"<researched>{', '.join(done)}</researched>\nWhich areas of the topic are missing, including emerging and disputed? Put each one inside <missing></missing>. Use no tags if there is none.",
            "missing",
        )


class FindingRepository(dict):
    def countSources(self, key):
        return len({f.source_url for f in self.get(key, [])})


class SearchService:
    def __init__(self, client, topic, repository):
        self.client, self.topic, self.repository = client, topic, repository

    def search(self, key):
        prompt = f"<goal>{self.topic}</goal>\n<subtopic>{key}</subtopic>\nReturn each result as <finding><claim>...</claim><url>...</url><date>...</date></finding>."
        if key in self.repository:
            prompt += f"\n<known>{XmlUtils.serialize(self.repository[key])}</known>\n<gap>More independent sources are necessary.</gap>"
        saved = self.repository.setdefault(key, [])
        try:
            response = run_agent(new_agent("You are a web search agent.", prompt, [WEB_SEARCH]), self.client)
        except (anthropic.APIError, BadReply):
            return
        for node in XmlUtils.getAll(response, "finding"):
            claim, url, date = ((XmlUtils.getAll(node, t) or [""])[0] for t in ("claim", "url", "date"))
            entity = Finding(claim=claim, source_url=url, date=date)
            if url.startswith("http") and entity not in saved:
                saved.append(entity)


def coordinator(topic, client):
    repository = FindingRepository()
    planner, searcher = PlanningService(client, topic), SearchService(client, topic, repository)
    if planner.isSimple():
        searcher.search(topic)
        return report_of(
            topic,
            sections_of("", dict(repository)),
            {topic: "well-covered" if repository[topic] else "missing"},
        )
    for key in dict.fromkeys(planner.decompose()):
        searcher.search(key)
    for _ in range(2):
        pending = [
            k
            for k in dict.fromkeys([*repository, *planner.audit(repository)])
            if repository.countSources(k) < 2
        ]
        if not pending:
            break
        for key in pending:
            searcher.search(key)
    summary = run_agent(
        new_agent(
            "You are a synthesis agent.",
            f"<goal>{topic}</goal>\n{XmlUtils.serialize(sum(repository.values(), []))}\nCombine the findings in a summary in plain text.",
        ),
        client,
    )
    return report_of(
        topic,
        sections_of(summary, dict(repository)),
        {k: {0: "missing", 1: "partial"}.get(repository.countSources(k), "well-covered") for k in repository},
    )
