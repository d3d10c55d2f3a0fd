# expect: pass
# Docstrings are the prompts; the decorator is the hub.
import inspect
from enum import Enum
from types import SimpleNamespace

import anthropic
from pydantic import BaseModel, ValidationError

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

BOSS = "You lead a little research team, and you care about reports that leave nothing out."


def llm(system, schema, tools=(), model=SPOKE_MODEL):
    def wrap(fn):
        def call(ctx, **kw):
            prompt = inspect.getdoc(fn).format(topic=ctx.topic, **kw)
            try:
                value = run_agent(new_agent(system, prompt, list(tools), model), ctx.client, schema=schema)
            except (anthropic.APIError, BadReply, ValidationError) as e:
                value = None
                ctx.trouble.append(f"{fn.__name__} {kw.get('angle', '')} failed: {type(e).__name__}")
            ctx.log.append((fn.__name__, kw, value is not None))
            return value

        return call

    return wrap


class Depth(str, Enum):
    none = "no_research"
    quick = "quick_answer"
    deep = "deep_dive"


class Verdict(BaseModel):
    depth: Depth


class Angle(BaseModel):
    name: str
    why_it_matters: str


class Angles(BaseModel):
    angles: list[Angle]


class Haul(BaseModel):
    evidence: list[Finding]


class Wrap(BaseModel):
    overview: str
    disagreements: list[str]


@llm(BOSS, Verdict)
def triage():
    """Someone just sent us this: "{topic}"
    How much research does it call for?"""


@llm(BOSS, Angles, model=HUB_MODEL)
def brainstorm():
    """We're looking into {topic}. What are all the distinct angles? I'd like five to ten with
    short names, covering the whole thing, up-and-coming and controversial ones too."""


@llm(BOSS, Angles, model=HUB_MODEL)
def blind_spots():
    """We're looking into {topic}. So far we've done: {done}.
    Which big angles have we overlooked, counting up-and-coming and controversial ones? An empty list is fine."""


@llm("You're a web researcher who always keeps receipts.", Haul, [WEB_SEARCH])
def dig():
    """We're looking into {topic}. Your angle is {angle}.
    Bring back claims with their URLs and dates.{more}"""


@llm("You turn other people's findings into a clear synthesis.", Wrap)
def wrap_up():
    """We're looking into {topic}. Give me an overview of these findings and any disagreements among them.
    {notes}"""


def show(fs):
    return "\n".join(f"* {f.claim} ({f.source_url}, {f.date})" for f in fs)


def coordinator(topic, client):
    ctx, pile = SimpleNamespace(topic=topic, client=client, log=[], trouble=[]), {}

    def count(a):
        return len({f.source_url for f in pile[a]})

    def visit(a):
        more = (
            f"\nWe're short of sources, so find different ones. We already have:\n{show(pile[a]) or 'nothing'}"
            if a in pile
            else ""
        )
        old, got = pile.setdefault(a, []), dig(ctx, angle=a, more=more)
        new = [f for f in getattr(got, "evidence", []) if f.source_url and f not in old]
        old += new
        return bool(new)

    def unseen(reply):
        return list(
            {
                a.name.lower(): a.name
                for a in getattr(reply, "angles", [])
                if a.name.lower() not in map(str.lower, pile)
            }.values()
        )[:10]

    depth, lead = getattr(triage(ctx), "depth", Depth.deep), ""
    if depth is Depth.none:
        lead = "Any time!"
    elif depth is Depth.quick:
        visit(topic)
    else:
        for a in unseen(brainstorm(ctx)) or [topic]:
            visit(a)
        for _ in range(2):
            if not any(
                [
                    visit(a)
                    for a in [a for a in pile if count(a) < 2]
                    + unseen(blind_spots(ctx, done=", ".join(pile)))
                ]
            ):
                break
        if any(pile.values()) and (
            w := wrap_up(ctx, notes="\n".join(f"{a}\n{show(v)}" for a, v in pile.items() if v))
        ):
            lead = "\n\n".join([w.overview, *w.disagreements])
    cov = {
        a: "missing"
        if not count(a)
        else "partial"
        if count(a) == 1 and depth is Depth.deep
        else "well-covered"
        for a in pile
    }
    sections = sections_of(lead, pile)
    if holes := [f"{a}: {s}" for a, s in cov.items() if s != "well-covered"] + ctx.trouble:
        sections.append(Section(title="Gaps", text="\n".join(holes)))
    return report_of(topic, sections, cov)
