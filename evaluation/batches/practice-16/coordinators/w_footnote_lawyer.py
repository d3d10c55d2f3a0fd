# expect: pass
import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

COUNSEL = "You are the coordinator of a research team. You shall ensure that the report addresses the whole of the topic and that no assertion is made without authority."


def authorities(memo):
    """The URLs in the numbered list at the foot of a memo."""
    return [u.rstrip(".,;") for u in re.findall(r"^\W*\[\d+\][^\n]*?(https?://[^\s)>\]]+)", memo, re.M)]


def between(text):
    match = re.search(r"BEGIN LIST(.*?)END LIST", text, re.S)
    names = (
        [re.sub(r"^\s*(?:[-*]|\d+[.)])\s*", "", line).strip("* ") for line in match[1].splitlines()]
        if match
        else []
    )
    return [n for n in names if n]


class Matter:
    def __init__(self, topic, client):
        self.topic, self.client, self.memos, self.caveats = topic, client, {}, []

    def instruct(self, *args, **kwargs):
        try:
            return run_agent(new_agent(*args, **kwargs), self.client)
        except (anthropic.APIError, BadReply) as error:
            self.caveats.append(f"An instruction failed ({type(error).__name__}).")
            return ""

    def cited(self, issue):
        return list(dict.fromkeys(authorities(self.memos[issue])))

    def research(self, issue):
        prior = self.memos.setdefault(issue, "")
        text = (
            f"Research goal: {self.topic}\nYour issue: {issue}\n\nSet out what your sources say on this issue and no other. Mark each statement with a "
            'footnote number such as [1]. Conclude with the heading "Sources", followed by one line per source in the form: [1] URL (date). '
            "Should you find no source, state as much and cite nothing."
        )
        if prior:
            text += f"\n\nThe following is already known. A further, independent source is required.\n{prior}"
        memo = self.instruct(
            "You are a web search subagent. You shall not cite any source you have not consulted.",
            text,
            [WEB_SEARCH],
        )
        if set(authorities(memo)) - set(self.cited(issue)):
            self.memos[issue] = f"{prior}\n\n{memo}".strip()

    def issues(self, question):
        reply = self.instruct(
            COUNSEL,
            f"Topic: {self.topic}\n{question} Emerging and disputed areas are to be included. Give short names, one per line, "
            "between a line reading BEGIN LIST and a line reading END LIST.",
            model=HUB_MODEL,
        )
        held = {k.lower() for k in self.memos}
        return [n for n in dict.fromkeys(between(reply)) if n.lower() not in held][:10]


def coordinator(topic, client):
    matter, sections = Matter(topic, client), []
    ruling = matter.instruct(
        COUNSEL,
        f"Query: {topic}\n\nTrue or false: this query can be fully answered by a single fact. Answer TRUE or FALSE and nothing further.",
    )
    narrow = "TRUE" in ruling.upper()
    if narrow:
        matter.research(topic)
    else:
        for issue in matter.issues(
            "Divide the topic into not fewer than five distinct subtopics which together exhaust it."
        ) or [topic]:
            matter.research(issue)
        for issue in matter.issues(
            f"The following have been researched: {'; '.join(matter.memos)}. Identify the areas of the topic, if any, which have been omitted. The list may be empty."
        ):
            matter.research(issue)
        for issue in matter.memos:
            if len(matter.cited(issue)) < 2:
                matter.research(issue)
        bundle = "\n\n".join(f"{k}\n{v}" for k, v in matter.memos.items() if v)
        sections.append(
            Section(
                title="Summary",
                text=matter.instruct(
                    "You are a synthesis subagent.",
                    f"Research goal: {topic}\nSummarise the findings below, identifying any conflict between the sources.\n\n{bundle}",
                ),
            )
        )
    coverage = {}
    for issue, memo in matter.memos.items():
        cited = matter.cited(issue)
        coverage[issue] = (
            "missing" if not cited else "well-covered" if narrow or len(cited) > 1 else "partial"
        )
        if cited:
            sections.append(Section(title=issue, text=memo, sources=cited))
        if coverage[issue] != "well-covered":
            matter.caveats.append(f"The evidence on {issue} is {coverage[issue]}.")
    if matter.caveats:
        sections.append(Section(title="Gaps", text=" ".join(dict.fromkeys(matter.caveats))))
    return report_of(topic, sections, coverage)
