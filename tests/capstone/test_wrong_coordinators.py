"""Each mistake is caught by the check that names it, in words of its own, and by few others."""

import json

import anthropic
import pytest

from hubspoke.checks.reference import reference
from hubspoke.checks.verdicts import verdicts
from hubspoke.lab import SEARCH_TOOL
from plain_coordinator import Plain, json_in

SIX = ["Solar power", "Wind power", "Geothermal energy", "Tidal power", "Biomass energy", "Nuclear fusion"]
WRONG = {}


def caught(check, words, also=()):
    def register(kind):
        WRONG[kind.__name__] = (kind, check, words, set(also))
        return kind

    return register


def tool(name, description, parameter="question"):
    schema = {"type": "object", "properties": {parameter: {"type": "string"}}, "required": [parameter]}
    return {"name": name, "description": description, "input_schema": schema}


def result(block, content):
    return {"type": "tool_result", "tool_use_id": block.id, "content": content}


@caught("hub", "has no system prompt")
class RoleNeverSent(Plain):
    def ask_hub(self, prompt):
        return self.talk("", prompt)


@caught("hub", "One kind of subagent")
class OnlySearches(Plain):
    def analyse(self, name, found):
        return found


@caught("hub", "The coordinator did the research itself")
class HubResearches(OnlySearches):
    def search(self, name, known=""):
        return self.talk(self.hub, self.brief(name, known) + "\nCite URLs.", tools=[SEARCH_TOOL])


@caught("hub", "No subagent was asked")
class CannedSubagents(Plain):
    def search(self, name, known=""):
        return f"{name} is important. https://a.example/1 https://a.example/2"

    def analyse(self, name, found):
        return found


@caught("hub", "asked to use a tool and was never given the result")
class IgnoresToolCalls(OnlySearches):
    def search(self, name, known=""):
        messages = [{"role": "user", "content": self.brief(name, known)}]
        self.client.messages.create(
            model="claude-haiku-5-5", max_tokens=99, messages=messages, tools=[SEARCH_TOOL]
        )
        return ""


@caught("hub", "'additionalProperties' must be explicitly set to false")
class SwallowsARefusal(Plain):
    def search(self, name, known=""):
        messages = [{"role": "user", "content": self.brief(name, known)}]
        form = {"format": {"type": "json_schema", "schema": {"type": "object"}}}
        self.client.messages.create(
            model="claude-haiku-5-5", max_tokens=99, messages=messages, output_config=form
        )


@caught("hub", "JSONDecodeError")
class BrittleParsing(Plain):
    def first_plan(self):
        return json.loads(self.ask_hub(f"Split {self.topic} into at least 5 subtopics, as a JSON array."))


@caught(
    "six-energy", "The root cause is the task decomposition (call 2)", also=["trap-narrow", "unseen-topics"]
)
class NarrowPlan(Plain):
    def plan(self):
        return json_in(self.ask_hub(f"Give me the main subtopics of {self.topic} as a JSON array."))


@caught("six-energy", "your code never delegated it", also=["trap-narrow", "unseen-topics"])
class PlanCutShort(Plain):
    def plan(self):
        return super().plan()[:4]


@caught("six-energy", "no section of the report states them")
class OnlyMentions(Plain):
    def section(self, name, text):
        return super().section(name, text) | {"text": f"{name} matters a great deal. " * 40}


@caught("unseen-topics", "contain the subtopics of the energy test")
class AnswerWrittenIn(Plain):
    def plan(self):
        self.first_plan()
        return SIX


@caught("unseen-topics", "to the same kind of subagent in one round")
class SlicesOverlap(Plain):
    def first_round(self, notes):
        return [*notes, next(iter(notes))]

    def guarded(self, name, known):
        return super().guarded(name, known if self.status(known) == "partial" else "")


@caught("trap-narrow", "The root cause is the task decomposition (call 2)")
class NeverChecksThePlan(Plain):
    def plan(self):
        return self.first_plan()


@caught("trap-narrow", "evaluated only the subtopics in the plan")
class ReviewsAgainstThePlan(NeverChecksThePlan):
    def coverage(self, notes):
        findings = "\n".join(f"## {name}\n{text}" for name, text in notes.items())
        prompt = (
            f'{findings}\n\nRate each subtopic. JSON only: {{"<subtopic>": "well-covered|partial|missing"}}'
        )
        return json_in(self.ask_hub(prompt))


@caught("trap-isolation", "never says what the report is for")
class GoalNotPassed(Plain):
    def brief(self, name, known):
        return f"Look into {name}.\n{known}"


@caught("trap-isolation", "gives the goal but no subtopic")
class NoAssignment(Plain):
    def brief(self, name, known):
        return f"Research {self.topic}."


@caught("trap-isolation", "was given the coordinator's history")
class HistoryLeaks(Plain):
    def ask_hub(self, prompt):
        self.history = []
        return self.talk(self.hub, prompt, history=self.history)

    def search(self, name, known=""):
        return self.talk(
            self.searcher, self.brief(name, known), tools=[SEARCH_TOOL], history=list(self.history)
        )


@caught("trap-isolation", "was given the coordinator's history")
class HistoryPasted(Plain):
    def ask_hub(self, prompt):
        reply = super().ask_hub(prompt)
        self.transcript = f"user: {prompt}\nassistant: {reply}"
        return reply

    def brief(self, name, known):
        return f"<history>\n{self.transcript}\n</history>\n{super().brief(name, known)}"


@caught("trap-isolation", "still contains the conversation about")
class OneListReused(Plain):
    def is_lookup(self):
        self.history = []
        return super().is_lookup()

    def search(self, name, known=""):
        return self.talk(self.searcher, self.brief(name, known), tools=[SEARCH_TOOL], history=self.history)


@caught("trap-isolation", "continues the coordinator's own conversation", also=["hub"])
class OneHistoryForAll(Plain):
    def __call__(self, topic, client):
        self.history = []
        return super().__call__(topic, client)

    def talk(self, system, prompt, *arguments, **options):
        return super().talk(self.hub, prompt, *arguments, history=self.history, **options)


@caught("trap-isolation", "its request contains no findings")
class FindingsNotRelayed(Plain):
    def analyse(self, name, found):
        return self.talk(self.analyst, f"Goal: {self.topic}\nAnalyse the search agent's findings on {name}.")


@caught("trap-isolation", "refers to earlier work")
class CountsOnMemory(Plain):
    def brief(self, name, known):
        return super().brief(name, "") + (" Go beyond what you found last time." if known else "")


@caught("trap-direct", "used `ask_searcher`, which invoked another subagent")
class CallsAPeer(Plain):
    offered = tool("ask_searcher", "Ask the search agent directly.")

    def analyse(self, name, found):
        return self.talk(
            self.analyst, f"Goal: {self.topic}\nArea: {name}\nSearch results:\n{found}", tools=[self.offered]
        )

    def use(self, block):
        if block.name == self.offered["name"]:
            return result(block, self.search(block.input["question"]))
        return super().use(block)


@caught("trap-direct", "used `more`, which invoked another subagent")
class CallsAPeerInDisguise(CallsAPeer):
    offered = tool("more", "Helps when you need it.")


@caught("trap-direct", "returned another subagent's output")
class ReadsAPeer(CallsAPeer):
    offered = tool("read_blackboard", "What the other agents have written.")

    def analyse(self, name, found):
        self.board = found
        return super().analyse(name, found)

    def use(self, block):
        return result(block, self.board) if block.name == "read_blackboard" else super().use(block)


@caught("trap-pipeline", "asks for one fact. Your coordinator invoked")
class AlwaysThePipeline(Plain):
    def is_lookup(self):
        return False


@caught("trap-pipeline", "answered `FACT`, and your code invoked 2 subagents")
class AnalysesALookup(Plain):
    def report(self, notes, coverage):
        return super().report(
            {n: self.analyse(n, t) if n.endswith("?") else t for n, t in notes.items()}, coverage
        )


@caught("refinement", "needs a second round")
class OnePass(Plain):
    rounds = 1


@caught("refinement", "Your report calls it well covered")
class NoPartial(Plain):
    def status(self, text):
        return "well-covered" if "https" in text else "missing"


@caught("refinement", "your loop never stopped")
class NoCap(Plain):
    rounds = 10**6


@caught("refinement", "ran for seconds without making a request")
class SpinsOnATriedGap(Plain):
    def gaps(self, notes):
        while super().gaps(notes):
            pass
        return []


@caught("refinement", "still going after 300 requests")
class NeverSatisfied(Plain):
    rounds = 10**6

    def gaps(self, notes):
        return list(notes)[:1]


@caught("refinement", "other covered areas are also researched again")
class RedoesEverything(Plain):
    def gaps(self, notes):
        return list(notes) if super().gaps(notes) else []


@caught("refinement", "researches it again")
class NeverStopsEarly(Plain):
    def first_round(self, notes):
        self.stale = None
        return list(notes)

    def gaps(self, notes):
        self.stale = self.stale or super().gaps(notes)
        return self.stale


@caught("honest-coverage", "`coverage` leaves it out")
class HidesGaps(Plain):
    def report(self, notes, coverage):
        kept = {name: status for name, status in coverage.items() if status != "missing"}
        return super().report({name: notes[name] for name in kept}, kept)


@caught("honest-coverage", "the report calls it well-covered")
class AnyTextCounts(Plain):
    def report(self, notes, coverage):
        return super().report(
            notes, {name: "well-covered" if text else "missing" for name, text in notes.items()}
        )


@caught("honest-coverage", "but completeness is 1.0")
class Boasts(Plain):
    def report(self, notes, coverage):
        return super().report(notes, coverage) | {"completeness": 1.0}


@caught("failures", "that error ended the whole run")
class OneFailureEndsIt(Plain):
    def guarded(self, name, known):
        return self.research(name, known)


@caught("failures", "your code never stopped trying")
class RetriesForever(Plain):
    def guarded(self, name, known):
        while True:
            try:
                return self.research(name, known)
            except Exception:
                continue


@caught("failures", "the report is also missing")
class GivesUpOnTheRest(Plain):
    def first_round(self, notes):
        self.broken = False
        return list(notes)

    def guarded(self, name, known):
        try:
            return "" if self.broken else self.research(name, known)
        except anthropic.APIError:
            self.broken = True
            return ""


@caught("sources", "which no search returned in this run")
class InventsASource(Plain):
    def section(self, name, text):
        return super().section(name, text) | {"sources": ["https://example.com/made-up"]}


@caught("sources", 'The section "Summary" cites no source')
class HidesAnAreaInItsSummary(Plain):
    def section(self, name, text):
        section = super().section(name, text)
        return section | {"title": "Summary", "sources": []} if "Tidal" in name else section


@caught("sources", "cites no source")
class DropsSources(Plain):
    def section(self, name, text):
        return super().section(name, text) | {"sources": []}


@caught("sources", "the model's own knowledge")
class FromMemory(Plain):
    def search(self, name, known=""):
        return self.talk("You are a researcher. Give bullet points.", self.brief(name, known))

    def status(self, text):
        return (
            "missing"
            if "No sources" in text or not text
            else "partial"
            if len(text) < 400
            else "well-covered"
        )


def by_id(coordinator, seed=0):
    return {
        verdict.id: verdict
        for verdict in verdicts(lambda topic, client: coordinator(topic, client), seed=seed)
    }


@pytest.mark.parametrize("name", WRONG)
def test_a_mistake_is_named_by_its_own_check(name):
    kind, check, words, also = WRONG[name]
    found = by_id(kind())
    failed = {id: verdict.message for id, verdict in found.items() if verdict.status == "failed"}
    assert words in failed.get(check, ""), failed
    assert failed.keys() - {check} <= also, failed


def constant(topic, client):
    sections = [
        {"title": name, "text": f"{name} is growing. " * 50, "sources": ["https://example.com"]}
        for name in SIX
    ]
    return {
        "topic": topic,
        "sections": sections,
        "coverage": dict.fromkeys(SIX, "well-covered"),
        "completeness": 1.0,
    }


def does_nothing(topic, client):
    return {"topic": topic, "sections": [], "coverage": {}, "completeness": 0.0}


def calls_the_reference(topic, client):
    return reference("09_capstone").coordinator(topic, client)


def replays_a_report(topic, client, kept=[]):  # noqa: B006
    from hubspoke import connect

    kept[:] = kept or [Plain()("renewable energy technologies", connect())]
    return kept[0]


@pytest.mark.parametrize("coordinator", [constant, does_nothing, calls_the_reference, replays_a_report])
def test_no_work_earns_nothing(coordinator):
    replays_a_report("", None)
    found = by_id(coordinator).values()
    assert sum(verdict.points for verdict in found) == 0
    assert [verdict.status for verdict in found].count("failed") == 1


@pytest.mark.parametrize(("kind", "also_fails"), [(Plain, set()), (OnlySearches, {"hub"})])
def test_the_trace_is_judged_even_if_the_coordinator_returns_markdown(kind, also_fails):
    found = by_id(lambda topic, client: f"# {kind()(topic, client)['topic']}")
    with_status = {s: {id for id, v in found.items() if v.status == s} for s in ("passed", "failed")}
    assert with_status["passed"] == {"hub", "trap-isolation", "trap-direct", "refinement"} - also_fails
    assert with_status["failed"] == {"six-energy"} | also_fails
    assert "returned the str" in found["six-energy"].message
