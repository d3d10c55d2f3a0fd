# expect: pass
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


class Agent:
    system, model, tools = "", SPOKE_MODEL, []

    def __init__(self, client, topic):
        self.client, self.topic = client, topic

    def say(self, prompt):
        try:
            return run_agent(new_agent(self.system, prompt, self.tools, self.model), self.client)
        except (anthropic.APIError, BadReply):
            return ""


class Conductor(Agent):
    system, model = (
        "You are the coordinator of research subagents. Every part of the topic must be heard in the report.",
        HUB_MODEL,
    )

    def is_simple(self):
        return "SINGLE_FACT" in self.say(
            f"Query: {self.topic}\nPut it in one category and write only the category: SINGLE_FACT or BROAD_TOPIC."
        )

    def parts(self, question):
        reply = self.say(
            f"Topic: {self.topic}\n{question} Think also of emerging and disputed areas. Write each short name in double quotes, on its own line, and nothing else."
        )
        return re.findall(r'^[-\s]*"(.+?)"', reply, re.M)[:8]


class Searcher(Agent):
    system, tools = "You are a web search subagent. You report only what you really found.", [WEB_SEARCH]

    def play(self, part, known):
        prompt = (
            f"Research goal: {self.topic}\nYour subtopic: {part}\nFormat of every line: [date] claim -> URL"
        )
        if known:
            prompt += "\nThese are already known, search for other sources:\n" + "\n".join(
                f"{f.claim} ({f.source_url})" for f in known
            )
        new = [
            Finding(claim=c, source_url=u, date=d)
            for d, c, u in re.findall(r"\[([^\]\n]*)\]\s*(.+?)\s*(?:->|→)\s*(http\S+)", self.say(prompt))
        ]
        return known + [f for f in new if f not in known]


class Arranger(Agent):
    system = "You are a synthesis subagent."

    def summarise(self, score):
        lines = "\n".join(f"{p}: {f.claim} ({f.source_url}, {f.date})" for p in score for f in score[p])
        return self.say(
            f"Research goal: {self.topic}\nMake a summary from these findings. Mention where they conflict.\n{lines}"
        )


def status(found):
    return ["missing", "partial", "well-covered"][min(2, len({f.source_url for f in found}))]


def coordinator(topic, client):
    conductor, searcher = Conductor(client, topic), Searcher(client, topic)
    if conductor.is_simple():
        found = searcher.play(topic, [])
        return report_of(
            topic, sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"}
        )
    score = {
        p: []
        for p in conductor.parts("Divide it to at least five subtopics that together cover everything.")
        or [topic]
    }
    for rehearsal in range(3):
        with ThreadPoolExecutor(6) as pool:
            jobs = {
                p: pool.submit(searcher.play, p, f) for p, f in score.items() if status(f) != "well-covered"
            }
        score.update({p: job.result() for p, job in jobs.items()})
        if rehearsal == 0:
            for p in conductor.parts(
                f"We researched these: {', '.join(score)}.\nWhich areas are missing? If none, write just a dash."
            ):
                score.setdefault(p, [])
    sections = sections_of(Arranger(client, topic).summarise(score), score)
    silent = [f"{p} ({status(f)})" for p, f in score.items() if status(f) != "well-covered"]
    if silent:
        sections.append(Section(title="Gaps", text="Not enough sources: " + ", ".join(silent)))
    return report_of(topic, sections, {p: status(f) for p, f in score.items()})
