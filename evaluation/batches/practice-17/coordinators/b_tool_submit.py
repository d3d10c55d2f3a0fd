# expect: pass
"""Each agent ends by calling a submit tool. It is offered first, and forced (small model only) if the agent forgets."""

import asyncio

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

LEAD = "You are mission control, the coordinator of several research agents. Always hand in your answer by calling the tool."


class submit_classification(BaseModel):
    """Hand in whether the request is a simple one-fact question."""

    simple_question: bool


class submit_subtopics(BaseModel):
    """Hand in the list of subtopics."""

    subtopics: list[str]


class submit_gaps(BaseModel):
    """Hand in the areas that are still missing; the list may be empty."""

    gaps: list[str]


class submit_findings(BaseModel):
    """Hand in what your searches found; the list may be empty."""

    findings: list[Finding]


class submit_summary(BaseModel):
    """Hand in the finished summary."""

    summary: str


async def obtain(client, form, system, prompt, model=SPOKE_MODEL, extra_tools=()):
    name = form.__name__
    tools = [
        *extra_tools,
        {"name": name, "description": form.__doc__, "input_schema": form.model_json_schema()},
    ]
    messages = [{"role": "user", "content": prompt}]
    choice = {"type": "auto"} if extra_tools or model == HUB_MODEL else {"type": "tool", "name": name}
    for _ in range(4):
        reply = await client.messages.create(
            model=model, max_tokens=8000, system=system, tools=tools, tool_choice=choice, messages=messages
        )
        for block in reply.content:
            if block.type == "tool_use" and block.name == name:
                return form.model_validate(block.input)
        if reply.stop_reason not in ("pause_turn", "end_turn"):
            break
        messages.append({"role": "assistant", "content": reply.content})
        if reply.stop_reason == "end_turn":
            messages.append({"role": "user", "content": f"Now call {name} with your result."})
            if model == SPOKE_MODEL:
                choice = {"type": "tool", "name": name}
    raise LookupError(f"no {name} call")


async def coordinator(topic, client):
    anomalies, haul = [], {}

    async def get(label, default, form, system, prompt, **kw):
        try:
            answer = await obtain(client, form, system, f"Mission: {topic}\n{prompt}", **kw)
        except (anthropic.APIError, ValidationError, LookupError) as e:
            anomalies.append(f"{label} failed ({type(e).__name__}).")
            return default
        return getattr(answer, next(iter(form.model_fields)))

    def listing(sub):
        return "".join(f"- {f.claim} ({f.source_url}, {f.date})\n" for f in haul[sub])

    async def probe(sub):
        held = haul.setdefault(sub, [])
        known = f"Already known; we want different sources:\n{listing(sub)}" if held else ""
        got = await get(
            sub,
            [],
            submit_findings,
            "You are a web search agent. Search first, then call submit_findings.",
            f"Your subtopic: {sub}\n{known}",
            extra_tools=[WEB_SEARCH],
        )
        new = [f for f in got if f.source_url and f not in held]
        held += new
        return bool(new)

    width = lambda sub: len({f.source_url for f in haul[sub]})
    simple = await get(
        "Classification",
        False,
        submit_classification,
        LEAD,
        "Is this a simple question about one fact, rather than a broad topic?",
    )
    subs = (
        []
        if simple
        else await get(
            "Planning",
            [],
            submit_subtopics,
            LEAD,
            "Chart the whole topic as five to ten short subtopics, emerging and disputed areas included.",
            model=HUB_MODEL,
        )
    )
    await asyncio.gather(*map(probe, dict.fromkeys(subs[:12] or [topic])))
    summary = ""
    if not simple:
        for _ in range(2):
            gaps = await get(
                "Review",
                [],
                submit_gaps,
                LEAD,
                f"Explored: {', '.join(haul)}.\nWhich major areas of the topic are missing, emerging and disputed ones included? Short names.",
                model=HUB_MODEL,
            )
            targets = [s for s in haul if width(s) < 2] + [
                g for g in gaps[:6] if g.lower() not in map(str.lower, haul)
            ]
            if not any(await asyncio.gather(*map(probe, dict.fromkeys(targets)))):
                break
        if any(haul.values()):
            summary = await get(
                "Synthesis",
                "",
                submit_summary,
                "You are a synthesis agent.",
                "Summarize these findings, including any conflicts.\n"
                + "".join(f"{s}\n{listing(s)}" for s in haul if haul[s]),
            )
    coverage = {
        s: "missing" if not width(s) else "well-covered" if simple or width(s) > 1 else "partial"
        for s in haul
    }
    sections = sections_of(summary, haul)
    if notes := [f"{s} is {c}." for s, c in coverage.items() if c != "well-covered"] + anomalies:
        sections.append(Section(title="Gaps", text=" ".join(notes)))
    return report_of(topic, sections, coverage)
