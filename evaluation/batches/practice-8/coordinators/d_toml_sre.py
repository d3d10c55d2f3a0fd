# expect: pass
"""A site reliability engineer: runbook-style prompts, TOML replies, a shared retry budget and result objects."""

import re
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Section, report_of

FORMAT = " Reply with one ```toml code block. Double-quote every value."
CONTROL = (
    "Role: research coordinator. You triage, split work and look for blind spots; workers do the rest."
    + FORMAT
)
PROBE = "Role: web search worker. Report observed facts only." + FORMAT
SCRIBE = "Role: synthesis worker. Turn the attached findings into a plain-text summary. No speculation."


class Result(NamedTuple):
    text: str = ""
    error: str = ""
    retryable: bool = False


def load(text):
    blocks = re.findall(r"```(?:toml)?\s*\n(.*?)```", text, re.S)
    return tomllib.loads(blocks[-1] if blocks else text)


def once(client, system, prompt):
    request = dict(
        model=HUB_MODEL if system == CONTROL else SPOKE_MODEL,
        max_tokens=8000,
        system=system,
        messages=[{"role": "user", "content": prompt}],
        **({"tools": [WEB_SEARCH]} if system == PROBE else {}),
    )
    try:
        for _ in range(3):
            reply = client.messages.create(**request)
            if reply.stop_reason != "pause_turn":
                break
            request["messages"] = request["messages"] + [{"role": "assistant", "content": reply.content}]
    except anthropic.APIStatusError as e:
        return Result(
            error=f"HTTP {e.status_code}", retryable=e.status_code in (408, 409, 429) or e.status_code >= 500
        )
    except anthropic.APIError as e:
        return Result(error=type(e).__name__, retryable=True)
    if reply.stop_reason != "end_turn":
        return Result(error=str(reply.stop_reason))
    healthy = [isinstance(b.content, list) for b in reply.content if b.type == "web_search_tool_result"]
    if healthy and not any(healthy):
        return Result(error="search backend down", retryable=True)
    return Result("".join(b.text for b in reply.content if b.type == "text"))


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    budget, down, facts = threading.Semaphore(4), {}, {}

    def call(name, system, prompt, parse=load):
        for attempt in (1, 2):
            result, value = once(client, system, prompt), None
            if not result.error:
                try:
                    value = parse(result.text)
                except tomllib.TOMLDecodeError:
                    result = Result(error="unparseable reply", retryable=True)
            log.append({"name": name, "attempt": attempt, "error": result.error})
            if not result.error:
                return value
            if attempt == 2 or not result.retryable or not budget.acquire(blocking=False):
                break
        down[name] = result.error
        return {}

    def replicas(area):
        return list(dict.fromkeys(url for _, url, _ in facts[area]))

    def show(area):
        return "\n".join(f"- {what} ({url}, {date})" for what, url, date in facts[area])

    def probe(area):
        prompt = (
            f"GOAL: {topic}\nSCOPE: {area}\nDONE WHEN: facts from >= 2 independent sources, or search exhausted.\n"
            'OUTPUT: one table per fact, or `fact = []` if none.\n[[fact]]\nwhat = "..."\nurl = "..."\ndate = "..."'
        )
        if area in facts:
            prompt += f"\nHISTORY: the last run ended below 2 sources. Vary the queries. Known:\n{show(area) or 'nothing'}"
        rows = call(area, PROBE, prompt).get("fact", [])
        new = [
            (r["what"], r["url"], str(r.get("date", "?")))
            for r in rows
            if isinstance(r, dict) and r.get("what") and r.get("url")
        ]
        return list(dict.fromkeys(facts.get(area, []) + new))

    def roll_out(areas):
        with ThreadPoolExecutor(4) as pool:
            results = list(pool.map(probe, areas))
        facts.update(zip(areas, results))

    def novel(names):
        seen = {a.lower() for a in facts}
        return list({str(n).lower(): str(n) for n in names if str(n).lower() not in seen}.values())[:12]

    triage = call(
        "triage",
        CONTROL,
        f'TICKET: {topic}\nACTION: set `size` to "none" (nothing to research), "small" (one fact) or "large" (broad topic). '
        'If "none", also set `reply` to a one-line answer.',
    )
    size, sections = triage.get("size", "large"), []
    if size == "none":
        return report_of(topic, [Section(title="Reply", text=str(triage.get("reply", "Noted.")))], {})
    if size == "small":
        roll_out([topic])
    else:
        roll_out(
            novel(
                call(
                    "split",
                    CONTROL,
                    f"GOAL: {topic}\nACTION: split into 6-10 subtopics. No overlap, no blind spots; edge cases, "
                    "emerging and disputed areas are in scope.\nOUTPUT: `areas`, an array of short names.",
                ).get("areas", [])
            )
            or [topic]
        )
        roll_out(
            novel(
                call(
                    "blind spots",
                    CONTROL,
                    f"GOAL: {topic}\nCHECKED: {', '.join(facts)}\nACTION: list major areas of the goal that were "
                    "never checked, emerging and disputed included.\nOUTPUT: `blind_spots`, an array of short names, may be empty.",
                ).get("blind_spots", [])
            )
        )
        roll_out([a for a in facts if len(replicas(a)) < 2 and a not in down])
        if any(facts.values()):
            attached = "\n".join(f"{a}\n{show(a)}" for a in facts if facts[a])
            if summary := call(
                "summary",
                SCRIBE,
                f"GOAL: {topic}\nFINDINGS:\n{attached}\nACTION: summarize; list conflicting numbers side by side.",
                str,
            ):
                sections.append(Section(title="Summary", text=summary))

    quorum = 1 if size == "small" else 2
    coverage = {
        a: "well-covered" if len(replicas(a)) >= quorum else "partial" if facts[a] else "missing"
        for a in facts
    }
    sections += [Section(title=a, text=show(a), sources=replicas(a)) for a in facts if facts[a]]
    degraded = [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"] + [
        f"{n}: failed, {e}" for n, e in down.items()
    ]
    if degraded:
        sections.append(Section(title="Gaps", text="\n".join(degraded)))
    return report_of(topic, sections, coverage)
