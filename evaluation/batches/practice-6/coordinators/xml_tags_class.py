# expect: pass
"""A class that speaks XML tags in both directions."""

import re

from anthropic import APIError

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


def tags(name, text):
    return [t.strip() for t in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S) if t.strip()]


class Study:
    def __init__(self, topic, client):
        self.topic, self.client, self.evidence = topic, client, {}

    def lead(self, instructions):
        prompt = f"<topic>{self.topic}</topic>\n<instructions>{instructions}</instructions>"
        return run_agent(
            new_agent("You are the lead coordinator of a research team.", prompt, model=HUB_MODEL),
            self.client,
        )

    def investigate(self, area):
        held = self.evidence.setdefault(area, [])
        prompt = f"<goal>{self.topic}</goal>\n<assignment>{area}</assignment>\n"
        if held:
            prompt += (
                "<already_known>"
                + "\n".join(f"{f.claim} {f.source_url}" for f in held)
                + "</already_known>\n<gap>Only one source. Find others.</gap>\n"
            )
        prompt += "Return each result as <finding><claim>...</claim><url>...</url><date>...</date></finding>."
        try:
            reply = run_agent(
                new_agent(
                    "You are a search specialist. Cite only pages you retrieved.", prompt, [WEB_SEARCH]
                ),
                self.client,
            )
        except (APIError, BadReply):
            return
        for item in tags("finding", reply):
            if tags("url", item) and tags("claim", item):
                held.append(
                    Finding(
                        claim=tags("claim", item)[0],
                        source_url=tags("url", item)[0],
                        date="".join(tags("date", item)),
                    )
                )

    def coverage(self):
        counts = {a: len({f.source_url for f in fs}) for a, fs in self.evidence.items()}
        return {a: {0: "missing", 1: "partial"}.get(n, "well-covered") for a, n in counts.items()}


def coordinator(topic, client):
    s = Study(topic, client)
    if tags(
        "type",
        s.lead(
            "Classify the request. Answer <type>lookup</type> for a single fact, or <type>research</type>."
        ),
    ) == ["lookup"]:
        s.investigate(topic)
        return report_of(topic, sections_of("", s.evidence), s.coverage())
    queue = tags(
        "area",
        s.lead(
            "Divide the topic into at least six distinct areas covering all of it, emerging and disputed ones included. Put each short name in <area> tags."
        ),
    )
    for _ in range(3):
        for area in queue:
            s.investigate(area)
        for area in tags(
            "omitted",
            s.lead(
                f"We researched: {', '.join(s.evidence)}. Which areas of the topic itself, including emerging or disputed, are absent? Put each name in <omitted> tags; use no tags if there are none."
            ),
        ):
            s.evidence.setdefault(area, [])
        queue = [a for a, c in s.coverage().items() if c != "well-covered"]
        if not queue:
            break
    summary = run_agent(
        new_agent(
            "You are a synthesis specialist.",
            f"<goal>{topic}</goal>\n<findings>{s.evidence}</findings>\nSummarise these findings and note conflicts.",
        ),
        client,
    )
    return report_of(topic, sections_of(summary, s.evidence), s.coverage())
