# expect: pass
"""A CrewAI user: agents with role, goal and backstory, tasks with an expected output, Markdown bullets and links."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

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


@dataclass
class Agent:
    role: str
    goal: str
    backstory: str
    tools: list = field(default_factory=list)
    llm: str = SPOKE_MODEL


manager = Agent(
    "Research Manager",
    "Coordinate the crew so that every side of a topic gets investigated",
    "You have run research teams for twenty years and are known for spotting blind spots.",
    llm=HUB_MODEL,
)
dispatcher = Agent(
    "Intake Coordinator", "Send each request down the right path", "You hate wasting the crew's time."
)
analyst = Agent(
    "Senior Web Researcher",
    "Uncover verifiable facts",
    "A former fact checker, you trust nothing without a link.",
    [WEB_SEARCH],
)
writer = Agent(
    "Report Writer",
    "Turn research notes into a clear narrative",
    "You never embellish your colleagues' notes.",
)

BULLET = re.compile(r"^[ \t]*(?:[-*•]|\d+\.)\s+(.+)$", re.M)
LINK = re.compile(r"\[([^\]]*)\]\((\w+://(?:[^\s()]|\([^\s()]*\))+)\)")


def bullets(text):
    return [b.strip(" *") for b in BULLET.findall(text) if b.strip(" *.").lower() != "none"]


def linked_bullets(text):
    for line in text.splitlines():
        link = LINK.search(line)
        if link:
            claim = line[: link.start()].strip(" -*•(\t")
            date = line[link.end() :].strip(" ,.()-")
            if claim:
                yield Finding(claim=claim, source_url=link[2], date=date or "undated")


class Crew:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.memory, self.failed = {}, {}

    def execute(self, name, agent, description, expected_output, context=""):
        system = f"You are {agent.role}. {agent.backstory}\nYour personal goal is: {agent.goal}"
        prompt = f"Current Task: {description}\n\nThis is the expected criteria for your final answer: {expected_output}"
        if context:
            prompt += f"\n\nThis is the context you're working with:\n{context}"
        try:
            output = run_agent(new_agent(system, prompt, agent.tools, agent.llm), self.client)
            self.failed.pop(name, None)
        except (anthropic.APIError, BadReply) as error:
            output, self.failed[name] = "", str(error)
        self.log.append({"agent": agent.role, "task": name, "failed": name in self.failed})
        return output

    def notes(self, area):
        return "\n".join(f"- {f.claim} [source]({f.source_url}) ({f.date})" for f in self.memory[area])

    def depth(self, area):
        return len({f.source_url for f in self.memory[area]})

    def research_task(self, area):
        description = f"Conduct thorough research about {area}, as part of our study of {self.topic}."
        if self.memory[area]:
            description += (
                " The context shows what is already known. It rests on a single source, so find further ones."
            )
        output = self.execute(
            area,
            analyst,
            description,
            "A bullet list, one fact per bullet, each written as: - fact [source title](URL) (date). No bullets if you found nothing.",
            self.notes(area),
        )
        new = [f for f in linked_bullets(output) if f not in self.memory[area]]
        self.memory[area] += new
        return bool(new)

    def kickoff(self, areas):
        for area in areas[:10]:
            if area.lower() not in {a.lower() for a in self.memory}:
                self.memory[area] = []
        with ThreadPoolExecutor(5) as pool:
            return any(list(pool.map(self.research_task, [a for a in self.memory if self.depth(a) < 2])))


def coordinator(topic, client, log=None):
    crew = Crew(topic, client, [] if log is None else log)
    verdict = crew.execute(
        "intake",
        dispatcher,
        f'Categorize this request: "{topic}"',
        "A single word: SOCIAL for a greeting or thanks, SIMPLE for a one-fact question, COMPLEX for a broad topic.",
    )
    verdict = (re.findall("SOCIAL|SIMPLE|COMPLEX", verdict.upper()) or ["COMPLEX"])[0]
    text = ""
    if verdict == "SOCIAL":
        text = crew.execute("reply", dispatcher, f'Respond to "{topic}"', "One friendly sentence.")
    elif verdict == "SIMPLE":
        crew.kickoff([topic])
    else:
        plan = crew.execute(
            "planning",
            manager,
            f"Identify the subtopics needed for a complete study of {topic}. Make sure to include up-and-coming and disputed areas.",
            "A bullet list of 6 to 8 short subtopic names, without descriptions.",
        )
        crew.kickoff(bullets(plan) or [topic])
        for _ in range(2):
            review = crew.execute(
                "review",
                manager,
                f"Find the blind spots in our study of {topic}: areas, up-and-coming or disputed ones included, that the crew has not researched.",
                "A bullet list of only the missing areas' short names, or the word None.",
                "Researched: " + ", ".join(crew.memory),
            )
            if not crew.kickoff(bullets(review)):
                break
        context = "\n\n".join(f"### {a}\n{crew.notes(a)}" for a in crew.memory if crew.memory[a])
        if context:
            text = crew.execute(
                "writing",
                writer,
                f"Summarize the research on {topic}.",
                "Two paragraphs, followed by any conflicts between the sources.",
                context,
            )
    need = 1 if verdict == "SIMPLE" else 2
    coverage = {
        a: "well-covered" if crew.depth(a) >= need else "partial" if crew.depth(a) else "missing"
        for a in crew.memory
    }
    sections = list(sections_of(text, crew.memory)) if crew.memory else [Section(title="Reply", text=text)]
    gaps = [f"- {a}: {c}" for a, c in coverage.items() if c != "well-covered"]
    gaps += [f"- Task {t} failed: {e}" for t, e in crew.failed.items()]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
