# expect: pass
"""One class per agent; replies are INI documents."""

import configparser
import re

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


def parse_ini(text):
    wanted = [line.strip() for line in text.splitlines() if re.match(r"\s*(\[[^\]]+\]\s*$|\w+\s*=)", line)]
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=("=",))
    parser.read_string("\n".join(["[preamble]", *wanted]))
    return [dict(parser[name]) for name in parser.sections()]


class Agent:
    system, tools, model = "", (), SPOKE_MODEL

    def __init__(self, client, topic, errors):
        self.client, self.topic, self.errors = client, topic, errors

    def execute(self, task, instruction):
        self.errors.pop(task, None)
        try:
            return run_agent(
                new_agent(
                    self.system, f"Research topic: {self.topic}\n{instruction}", list(self.tools), self.model
                ),
                self.client,
            )
        except (anthropic.APIError, BadReply) as error:
            self.errors[task] = type(error).__name__
            return ""


class Planner(Agent):
    system, model = "You are the coordinator of a research system. You respond in INI format.", HUB_MODEL
    FORMAT = "\nWrite one numbered INI section for each:\n[subtopic1]\nname = short name"

    def classify(self):
        text = self.execute(
            "classification",
            "Classify the request as greeting, fact (a single fact) or broad. Format:\n[request]\ntype = value",
        )
        return next((s["type"].lower() for s in parse_ini(text) if "type" in s), "broad")

    def propose(self, existing):
        if existing:
            instruction = (
                f"Completed subtopics: {', '.join(existing)}\nIdentify major areas that are missing, including emerging and "
                "disputed areas. Output no sections if nothing is missing."
            )
        else:
            instruction = "Decompose the topic into 5 to 10 distinct subtopics. They MUST cover it entirely, including emerging and disputed areas."
        names = dict.fromkeys(
            s["name"] for s in parse_ini(self.execute("planning", instruction + self.FORMAT)) if s.get("name")
        )
        return [n for n in names if n.lower() not in ["none", *map(str.lower, existing)]][
            : 12 - len(existing)
        ]


class Searcher(Agent):
    system, tools = "You are a web search subagent. You MUST NOT report unsourced claims.", (WEB_SEARCH,)

    def search(self, subtopic, known):
        instruction = (
            f"Assigned subtopic: {subtopic}\nReturn INI in a code block, with one numbered section per finding:\n"
            "[finding1]\nclaim = one sentence\nurl = source URL\ndate = publication date"
        )
        if known is not None:
            instruction += "\nAdditional sources are required. Known findings:\n" + "\n".join(
                f"- {f.claim} ({f.source_url})" for f in known
            )
        found = [
            Finding(claim=s["claim"], source_url=s["url"], date=s.get("date", ""))
            for s in parse_ini(self.execute(subtopic, instruction))
            if s.get("claim") and s.get("url", "").startswith("http")
        ]
        return [f for f in found if f not in (known or [])]


class Synthesizer(Agent):
    system = "You are a synthesis subagent. You MUST use only the supplied findings."

    def summarize(self, repository):
        lines = [
            f"- {name}: {f.claim} ({f.source_url}, {f.date})"
            for name, found in repository.items()
            for f in found
        ]
        return (
            self.execute("synthesis", "Summarize the findings and state any conflicts.\n" + "\n".join(lines))
            if lines
            else ""
        )


def assess(repository, required):
    counts = {name: len({f.source_url for f in found}) for name, found in repository.items()}
    return {
        name: "well-covered" if n >= required else "partial" if n else "missing" for name, n in counts.items()
    }


def coordinator(topic, client):
    errors, repository, summary = {}, {}, ""
    planner, searcher, synthesizer = (cls(client, topic, errors) for cls in (Planner, Searcher, Synthesizer))
    request_type = planner.classify()
    if request_type == "greeting":
        return report_of(topic, [Section(title="Reply", text="Thank you. No research was required.")], {})
    if request_type == "fact":
        repository[topic] = searcher.search(topic, None)
    else:
        for subtopic in planner.propose([]) or [topic]:
            repository[subtopic] = searcher.search(subtopic, None)
        for _ in range(2):
            backlog = [n for n, s in assess(repository, 2).items() if s != "well-covered"] + planner.propose(
                list(repository)
            )
            additions = {n: searcher.search(n, repository.get(n)) for n in backlog}
            for name, found in additions.items():
                repository.setdefault(name, []).extend(found)
            if not any(additions.values()):
                break
        summary = synthesizer.summarize(repository)
    coverage = assess(repository, 1 if request_type == "fact" else 2)
    sections = sections_of(summary, repository)
    notes = [f"{n}: {s}" for n, s in coverage.items() if s != "well-covered"] + [
        f"{t} failed: {e}" for t, e in errors.items()
    ]
    if notes:
        sections.append(Section(title="Gaps", text="\n".join(notes)))
    return report_of(topic, sections, coverage)
