"""Any correct style gets full marks."""

import asyncio
import json
import random
import re
import runpy
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import anthropic
import pytest

from hubspoke.checks.verdicts import verdicts
from hubspoke.course import source
from hubspoke.lab import FACT_CHECK_TOOL, HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, WEB_SEARCH
from hubspoke.lab.areas import ENERGY_TYPES
from plain_coordinator import URL, Plain, json_in, text_of
from worked import worked

STYLES = []


def style(kind):
    STYLES.append(kind)
    return kind


style(Plain)


def schema(**properties):
    return {"type": "object", "properties": properties, "required": list(properties)}


STRING, STRINGS = {"type": "string"}, {"type": "array", "items": {"type": "string"}}


@style
class RepeatsTheBrief(Plain):
    def brief(self, name, known):
        return super().brief(name, "")


@style
class StopsAtAThreshold(Plain):
    def gaps(self, notes):
        gaps = super().gaps(notes)
        return gaps if len(gaps) / len(notes) > 0.2 else []


@style
class RoutesByRule(Plain):
    def is_lookup(self):
        return self.topic.endswith("?")


@style
class ListsAndTags(Plain):
    def first_plan(self):
        reply = self.ask_hub(
            f"Cover the whole of {self.topic}, fringe areas too, in a numbered list of subtopics."
        )
        return re.findall(r"^\d+\. (.*)", reply, re.M)

    def plan(self):
        listed = "\n".join(f"- {name}" for name in self.first_plan())
        reply = self.ask_hub(
            f"<topic>{self.topic}</topic>\n<draft>\n{listed}\n</draft>\nCorrect this plan and give the "
            "whole list:\n"
            "<areas><area>...</area></areas>"
        )
        return [area.text for area in ElementTree.fromstring(reply)]


@style
class ContextInTheSystemPrompt(Plain):
    def search(self, name, known=""):
        context = json.dumps({"goal": self.topic, "assignment": name, "prior_findings": known})
        return self.talk(f"{self.searcher}\n{context}", "Begin.", tools=[SEARCH_TOOL])


@style
class NamesTheOthers(Plain):
    def first_round(self, notes):
        self.everyone = list(notes)
        return list(notes)

    def brief(self, name, known):
        others = ", ".join(other for other in getattr(self, "everyone", []) if other != name)
        return f"Leave {others} to the other agents.\n" * (not name.endswith("?")) + super().brief(
            name, known
        )


@style
class OneSystemPrompt(Plain):
    searcher = analyst = hub = (
        "You help with research: you decompose, search, evaluate and write. Always cite URLs."
    )

    def analyse(self, name, found):
        return self.talk(self.analyst, f"Analyse these findings on {name}, for {self.topic}:\n{found}")


@style
class Streams(Plain):
    def search(self, name, known=""):
        messages = [{"role": "user", "content": self.brief(name, known)}]
        with self.client.messages.stream(
            model=SPOKE_MODEL, max_tokens=500, system=self.searcher, messages=messages, tools=[WEB_SEARCH]
        ) as stream:
            return "".join(stream.text_stream)


@style
class RetriesWithBackOff(Plain):
    def guarded(self, name, known):
        for attempt in range(3):
            try:
                return self.research(name, known)
            except anthropic.APIError:
                time.sleep(2**attempt)
        return ""


@style
class BySourceType(Plain):
    def research(self, name, known):
        slices = [f"{self.brief(name, known)}\nSource type: {kind}" for kind in ("news", "academic papers")]
        return "\n".join(self.talk(self.searcher, brief, tools=[WEB_SEARCH]) for brief in slices)


@style
class SynthesiserChecksFacts(Plain):
    def analyse(self, name, found):
        return found

    def report(self, notes, coverage):
        report = super().report(notes, coverage)
        if len(notes) > 1:
            findings = "\n".join(f"## {name}\n{text}" for name, text in notes.items())
            shape = '{"sections": [{"title": str, "text": str, "sources": list[str]}]}'
            prompt = f"Report on {self.topic} from these findings.\n{findings}\n\nReturn {shape}"
            report |= json_in(self.talk("You are the synthesis subagent.", prompt, tools=[FACT_CHECK_TOOL]))
        return report


@style
class BatchedAndReviewedByForcedTool(Plain):
    def __call__(self, topic, client):
        self.client, self.topic = client, topic
        if self.is_lookup():
            return self.report({topic: self.search(topic)}, {topic: "well-covered"})
        todo, notes = self.first_plan(), {}
        for _ in range(3):
            for name, text in self.batch(todo, notes).items():
                notes[name] = notes.get(name, "") + text
            coverage = self.review(notes)
            if not (todo := [name for name, status in coverage.items() if status != "well-covered"]):
                break
        return self.report(notes, coverage)

    def batch(self, names, notes):
        known = "\n".join(notes.get(name, "") for name in names)
        brief = f"Goal: {self.topic}\nResearch these subtopics:\n" + "\n".join(f"- {name}" for name in names)
        form = '\n\nReply as JSON: [{"subtopic": "...", "summary": "..."}]'
        try:
            found = self.talk(self.searcher, f"{brief}\n\nKnown:\n{known}{form}", tools=[WEB_SEARCH])
            kept = json_in(self.talk(self.analyst, f"Goal: {self.topic}\nSearch results:\n{found}{form}"))
        except anthropic.APIError:
            kept = []
        return dict.fromkeys(names, "") | {entry["subtopic"]: entry["summary"] for entry in kept}

    def review(self, notes):
        entry = schema(area=STRING, rating={"enum": ["covered", "partially_covered", "not_covered"]})
        tool = {"name": "record", "input_schema": schema(ratings={"type": "array", "items": entry})}
        prompt = (
            f"How well does this cover the whole topic, {self.topic}? Include overlooked "
            f"areas.\n{json.dumps(notes)}"
        )
        reply = self.client.messages.create(
            model=SPOKE_MODEL,
            max_tokens=900,
            system=self.hub,
            messages=[{"role": "user", "content": prompt}],
            tools=[tool],
            tool_choice={"type": "tool", "name": "record"},
        )
        ours = {"covered": "well-covered", "partially_covered": "partial", "not_covered": "missing"}
        return {entry["area"]: ours[entry["rating"]] for entry in reply.content[-1].input["ratings"]}


@style
class ModelDriven(Plain):
    hub = (
        "You coordinate researchers. Answer a simple question with one search. Cover a broad topic in "
        "full, emerging "
        "areas included, and follow up on gaps. Finish with the report as JSON: "
        '{"sections": [{"title": "...", "text": "...", "sources": ["url"]}], '
        '"coverage": {"<subtopic>": "well-covered|partial|missing"}, "completeness": 0.0}'
    )
    delegates = (
        {"name": "delegate", "input_schema": schema(agent={"enum": ["searcher", "analyst"]}, task=STRING)},
    )

    def __call__(self, topic, client):
        self.client = client
        return {"topic": topic} | json_in(self.talk(self.hub, topic, HUB_MODEL, self.delegates))

    def use(self, block):
        if block.name == SEARCH_TOOL["name"]:
            return super().use(block)
        answer = {"type": "tool_result", "tool_use_id": block.id}
        try:
            return answer | {"content": self.spawn(block)}
        except anthropic.APIError as error:
            return answer | {"content": str(error), "is_error": True}

    def spawn(self, block):
        if block.input["agent"] == "searcher":
            return self.talk(self.searcher, block.input["task"], tools=[SEARCH_TOOL])
        return self.talk(self.analyst, block.input["task"])


@style
class OneToolForEachAgent(ModelDriven):
    delegates = (
        {"name": "web_search_agent", "input_schema": schema(goal=STRING, subtopic=STRING, context=STRING)},
        {"name": "synthesis_agent", "input_schema": schema(goal=STRING, findings=STRINGS)},
    )

    def spawn(self, block):
        if block.name == "web_search_agent":
            return self.talk(self.searcher, json.dumps(block.input), tools=[WEB_SEARCH])
        return self.talk("You are the synthesis agent. Keep the URLs.", json.dumps(block.input))


class Shuffled(Plain):
    """Threads whose requests arrive in an order that the seed decides."""

    def __init__(self, seed):
        self.random = random.Random(seed)

    def __call__(self, topic, client):
        self.client, self.topic = client, topic
        if self.is_lookup():
            return super().__call__(topic, client)
        notes = dict.fromkeys(self.plan(), "")
        for _ in range(3):
            todo = self.random.sample(gaps := self.gaps(notes), len(gaps))
            with ThreadPoolExecutor(self.random.randint(1, 8)) as pool:
                for name, text in zip(
                    todo, pool.map(lambda name: self.guarded(name, notes[name]), todo), strict=True
                ):
                    notes[name] += text
        return self.report(notes, self.coverage(notes))


async def awaits(topic, client):
    async def talk(system, prompt, **more):
        messages = [{"role": "user", "content": prompt}]
        return text_of(
            await client.messages.create(
                model=SPOKE_MODEL, max_tokens=999, system=system, messages=messages, **more
            )
        )

    async def research(name):
        brief = f"<goal>{topic}</goal>\n<subtopic>{name}</subtopic>\n<known>{notes[name]}</known>"
        found = await talk("You search the web. Cite URLs.", brief, tools=[WEB_SEARCH])
        if len(notes) > 1:
            found = await talk(Plain.analyst, f"<goal>{topic}</goal>\n<results>{found}</results>")
        notes[name] += found

    plain = Plain()
    plain.topic, notes = topic, {topic: ""}
    if await talk(Plain.hub, f"Is this a simple factual question? Answer yes or no.\n\n{topic}") == "no":
        first = await talk(Plain.hub, f"List every aspect of {topic}, comma-separated.")
        more = await talk(
            Plain.hub, f"Topic: {topic}\nSo far: {first}\nList any missing, comma-separated, or say NONE."
        )
        notes = dict.fromkeys(f"{first}, {more}".removesuffix(", NONE").split(", "), "")
    for _ in range(1 if len(notes) == 1 else 3):
        await asyncio.gather(*map(research, plain.gaps(notes)), return_exceptions=True)
    return plain.report(
        {name: text for name, text in notes.items() if URL.search(text)}, plain.coverage(notes)
    )


def short_of_full_marks(coordinator, seed=0):
    return {v.id: v.message for v in verdicts(coordinator, seed=seed) if v.status != "passed"}


@pytest.mark.parametrize("kind", STYLES, ids=lambda kind: kind.__name__)
def test_a_correct_style_gets_full_marks(kind):
    assert short_of_full_marks(lambda topic, client: kind()(topic, client)) == {}


def test_asyncio_gets_full_marks():
    assert short_of_full_marks(awaits) == {}


def test_the_worked_coordinator_gets_full_marks_without_naming_the_answer():
    assert short_of_full_marks(worked("09_capstone").coordinator) == {}
    code = "\n".join(cell.worked for cell in source.cells("09_capstone") if cell.in_reference).lower()
    assert [word for word in (*ENERGY_TYPES, "energy") if word in code] == []


@pytest.mark.parametrize("seed", range(1, 51))
def test_verdicts_do_not_depend_on_the_seed_or_the_order_of_threads(seed):
    class Boasts(Shuffled):
        def report(self, notes, coverage):
            return super().report(notes, coverage) | {"completeness": 1.0}

    assert short_of_full_marks(lambda topic, client: Boasts(seed)(topic, client), seed).keys() == {
        "honest-coverage"
    }


@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("independent/*.py")), ids=lambda path: path.stem
)
def test_a_coordinator_written_without_sight_of_the_model_gets_full_marks(path):
    assert short_of_full_marks(runpy.run_path(str(path))["coordinator"]) == {}
