# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CREW = {
    "manager": "role: Research Coordinator\ngoal: Delegate work so that the whole topic gets covered\nbackstory: You have run research teams for years and hate blind spots.",
    "researcher": "role: Web Researcher\ngoal: Find verifiable facts\nbackstory: You never report a claim without its URL.",
    "writer": "role: Synthesis Writer\ngoal: Turn findings into a faithful summary\nbackstory: You use only what you are handed.",
}


def unquote(s):
    return s.strip().strip("\"'")


def scalar(key, text):
    m = re.search(rf"\b{key}:[ \t]*(.+)", text)
    return unquote(m[1]) if m else ""


def sequence(text):
    return [unquote(s) for s in re.findall(r"^\s*- +(.+)$", text, re.M)]


def dump(fs):
    return "".join(f"- claim: {f.claim}\n  url: {f.source_url}\n  date: {f.date}\n" for f in fs)


def coordinator(topic, client):
    results, errors, summary = {}, {}, ""

    def task(name, who, description, expected, **kw):
        try:
            return run_agent(
                new_agent(CREW[who], f"Task: {description}\n\nExpected output: {expected}", **kw), client
            )
        except (anthropic.APIError, BadReply) as e:
            errors[name] = str(e)
            return ""

    def research(sub):
        description = f"Research {sub}, as part of a study of {topic}."
        if results[sub]:
            description += f"\nFind sources beyond these known findings:\n{dump(results[sub])}"
        out = task(
            sub,
            "researcher",
            description,
            "YAML only, each value on one line:\nfindings:\n  - claim: ...\n    url: ...\n    date: ...",
            tools=[WEB_SEARCH],
        )
        for chunk in re.split(r"(?=- claim:)", out)[1:]:
            f = Finding(
                claim=scalar("claim", chunk), source_url=scalar("url", chunk), date=scalar("date", chunk)
            )
            if f.source_url.startswith("http") and f not in results[sub]:
                results[sub].append(f)

    def health(need=2):
        return {
            s: "well-covered" if len({f.source_url for f in fs}) >= need else "partial" if fs else "missing"
            for s, fs in results.items()
        }

    def reconcile(desired):
        for s in desired:
            if s.lower() not in map(str.lower, results) and len(results) < 12:
                results[s] = []
        drift = [s for s, h in health().items() if h != "well-covered" and s not in errors]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(research, drift))
        return drift

    scope = scalar(
        "scope",
        task(
            "triage",
            "manager",
            f"Classify this request: {topic}",
            "One line of YAML, `scope: <value>`, where the value is greeting, single_fact or broad.",
        ),
    )
    if scope.startswith("greeting"):
        return report_of(topic, [Section(title="Reply", text="Happy to help.")], {})
    if scope.startswith("single_fact"):
        reconcile([topic])
        coverage = health(1)
    else:
        reconcile(
            sequence(
                task(
                    "plan",
                    "manager",
                    f"Break down the topic {topic} into 6-9 distinct subtopics that cover all of it, including emerging and disputed areas.",
                    "YAML only:\nsubtopics:\n  - short name",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not reconcile(
                sequence(
                    task(
                        "review",
                        "manager",
                        f"Find major areas of {topic} that we have not covered, including emerging and disputed ones.\nCovered: {', '.join(results)}",
                        "YAML only (use `missing: []` if there are none):\nmissing:\n  - short name",
                        model=HUB_MODEL,
                    )
                )
            ):
                break
        summary = task(
            "summary",
            "writer",
            f"Summarize the findings on {topic}.\n{dump(sum(results.values(), []))}",
            "Two or three cited paragraphs that mention any conflicts between sources.",
        )
        coverage = health()
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{s} failed: {e}" for s, e in errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, results) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
