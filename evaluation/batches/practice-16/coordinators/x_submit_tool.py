# expect: pass
"""Every agent hands in its result through a submit tool, instructor-style."""

from concurrent.futures import ThreadPoolExecutor

import anthropic
from pydantic import BaseModel

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Findings, Section, report_of, sections_of
from hubspoke.lab.lessons.replies import search_failed

PLANNER = "You are the coordinating planner for a group of research agents."


class Scope(BaseModel):
    needs_research: bool
    single_fact: bool


class Subtopics(BaseModel):
    subtopics: list[str]


class Missing(BaseModel):
    missing_subtopics: list[str]


class Summary(BaseModel):
    summary: str


def structured(client, cls, system, prompt, model=SPOKE_MODEL, search=False):
    name = f"submit_{cls.__name__.lower()}"
    tools = [
        {"name": name, "description": "Submit your final result.", "input_schema": cls.model_json_schema()}
    ] + [WEB_SEARCH] * search
    choice = {"type": "auto"} if search or model == HUB_MODEL else {"type": "tool", "name": name}
    messages = [{"role": "user", "content": f"{prompt}\n\nWhen you are done, call {name}."}]
    for _ in range(3):
        r = client.messages.create(
            model=model, max_tokens=6000, system=system, tools=tools, tool_choice=choice, messages=messages
        )
        if search_failed(r) or r.stop_reason in ("refusal", "max_tokens"):
            raise ValueError(f"search error or bad stop ({r.stop_reason})")
        for b in r.content:
            if b.type == "tool_use":
                return cls.model_validate(b.input)
        messages.append({"role": "assistant", "content": r.content})
        if r.stop_reason != "pause_turn":
            messages.append({"role": "user", "content": f"Please call {name} now."})
    raise ValueError("nothing was submitted")


def coordinator(topic, client):
    kb, errs = {}, {}

    def safe(label, *a, **k):
        try:
            return structured(client, *a, **k)
        except (anthropic.APIError, ValueError) as e:
            errs[label] = str(e)

    def investigate(sub):
        seen = kb.get(sub, [])
        prompt = f"Project: {topic}\nInvestigate: {sub}"
        if seen:
            prompt += f"\nThese are known already. We need additional sources.\n{Findings(findings=seen).model_dump_json()}"
        r = safe(
            sub,
            Findings,
            "You are a web research agent. Submit only findings backed by a page you retrieved.",
            prompt,
            search=True,
        )
        return sub, seen + [f for f in (r.findings if r else []) if f.source_url and f not in seen]

    def rate(fs):
        return {0: "missing", 1: "partial"}.get(len({f.source_url for f in fs}), "well-covered")

    scope, text = (
        safe(
            "scoping",
            Scope,
            PLANNER,
            f"Does this need research, and is it just a single fact?\nInput: {topic}",
        ),
        "",
    )
    if scope and not scope.needs_research and not scope.single_fact:
        return report_of(
            topic, [Section(title="Reply", text="Any time. Give me a topic and I'll look into it.")], {}
        )
    if scope and scope.single_fact:
        kb.update([investigate(topic)])
        coverage = {topic: "well-covered" if kb[topic] else "missing"}
    else:
        plan = safe(
            "planning",
            Subtopics,
            PLANNER,
            f"Divide '{topic}' into 6-9 separate, briefly named subtopics. Cover the entire field, even emerging and disputed parts.",
            HUB_MODEL,
        )
        todo = list(dict.fromkeys(plan.subtopics))[:10] if plan else [topic]
        for rnd in range(3):
            with ThreadPoolExecutor(8) as ex:
                kb.update(list(ex.map(investigate, todo)))
            if rnd == 2:
                break
            gaps = safe(
                "gap check",
                Missing,
                PLANNER,
                f"Topic: {topic}\nCovered: {', '.join(kb)}\nWhich important subtopics are missing, counting emerging and disputed ones?",
                HUB_MODEL,
            )
            new = [
                s
                for s in dict.fromkeys(gaps.missing_subtopics if gaps else [])
                if s.lower() not in map(str.lower, kb)
            ]
            todo = new[: 12 - len(kb)] + [s for s in kb if rate(kb[s]) != "well-covered" and s not in errs]
            if not todo:
                break
        out = safe(
            "summary",
            Summary,
            "You are a synthesis agent.",
            f"Summarize the findings on {topic}; cite URLs and flag conflicts.\n"
            + Findings(findings=sum(kb.values(), [])).model_dump_json(),
        )
        text, coverage = out.summary if out else "", {s: rate(f) for s, f in kb.items()}
    notes = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errs.items()
    ]
    return report_of(
        topic,
        sections_of(text, kb) + ([Section(title="Gaps", text="\n".join(notes))] if notes else []),
        coverage,
    )
