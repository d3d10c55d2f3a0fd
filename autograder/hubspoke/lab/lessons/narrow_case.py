"""A coordinator whose report covers only solar and wind, to be diagnosed from its trace."""

from typing import Literal

import anthropic
from pydantic import BaseModel

from hubspoke.lab.areas import ENERGY
from hubspoke.lab.client import connect, trace_of
from hubspoke.lab.findings import WEB_SEARCH, Findings, Plan
from hubspoke.lab.questions.sheet import Blank
from hubspoke.offline.api.models import HUB_MODEL, SPOKE_MODEL
from hubspoke.offline.scenario import Scenario
from hubspoke.offline.trace import Trace

NARROW = Scenario(narrow_plans=True, cut_offs=False)
COMPONENT = Blank(
    "component",
    "Which part made the first mistake?",
    {
        "search": "The search subagents",
        "coordinator": "The coordinator",
        "synthesis": "The synthesis subagent",
    },
)
CALL = Blank("call", "At which call did it go wrong? Give its number.")
FIX = Blank(
    "fix",
    "Which change would bring in the missing energy types?",
    {
        "queries": "Have each search subagent try more queries",
        "writer": "Run synthesis on a stronger model",
        "replan": "Decompose the topic again, into a wider set of subtopics",
        "agents": "Give each subtopic to more search subagents",
    },
)
ROOT_CAUSE = [COMPONENT, CALL, FIX]


class Route(BaseModel):
    kind: Literal["lookup", "broad"]


def solar_and_wind_case() -> Trace:
    client = connect(NARROW)
    run_case(client)
    return trace_of(client)


def run_case(client: anthropic.Anthropic) -> None:
    def send(role: str, prompt: str, form: type[BaseModel] | None = None) -> str:
        reply = client.messages.parse(
            model=HUB_MODEL if role == "research coordinator" else SPOKE_MODEL,
            max_tokens=8000,
            system=f"You are a {role}.",
            messages=[{"role": "user", "content": prompt}],
            tools=[WEB_SEARCH] if form is Findings else anthropic.omit,
            output_format=form or anthropic.omit,
        )
        return "".join(block.text for block in reply.content if block.type == "text")

    send("research coordinator", f"Query: {ENERGY}\nClassify it as a lookup or a broad topic.", Route)
    plan = send("research coordinator", f"Topic: {ENERGY}\nDivide it into at least 5 subtopics.", Plan)
    found = [
        send("web search subagent", f"Research goal: {ENERGY}\nYour subtopic: {subtopic}", Findings)
        for subtopic in Plan.model_validate_json(plan).subtopics
    ]
    send(
        "synthesis subagent", "\n".join([f"Write a report on {ENERGY}.", "<findings>", *found, "</findings>"])
    )
