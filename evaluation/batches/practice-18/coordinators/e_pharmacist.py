# expect: pass
"""Pharmacist: YAML labels, checked before they are dispensed."""

import re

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

LEAD = "You are the coordinator of an evidence review. It must be comprehensive and fully referenced."


def labels(text):
    items = []
    for key, value in re.findall(r"^[ -]*(claim|url|date): *(.*)$", text, re.M):
        if key == "claim":
            items.append({"url": "", "date": ""})
        if items:
            items[-1][key] = value.strip("\"' ")
    return [
        Finding(claim=i["claim"], source_url=i["url"], date=i["date"])
        for i in items
        if i["url"].startswith("http")
    ]


class Review(dict):
    def grade(self, need=2):
        counts = {k: len({f.source_url for f in v}) for k, v in self.items()}
        return {k: "well-covered" if n >= need else "partial" if n else "missing" for k, n in counts.items()}

    def show(self, k):
        return "\n".join(f"- claim: {f.claim}\n  url: {f.source_url}\n  date: {f.date}" for f in self[k])

    def admit(self, text):
        for k in (s.strip("\"'* ") for s in re.findall(r"^ *- (.+)", text, re.M)):
            if len(self) < 12 and k.lower() not in ["none", *map(str.lower, self)]:
                self[k] = []


def coordinator(topic, client):
    review, register = Review(), []

    def order(item, *a, **k):
        try:
            text, incident = run_agent(new_agent(*a, **k), client), None
        except (anthropic.APIError, BadReply) as e:
            text, incident = "", repr(e)
        register.append((item, incident))
        return text

    def dose():
        response = False
        for k, grade in review.grade().items():
            if grade != "well-covered":
                script = f"Review question: {topic}\nYour subtopic: {k}\nReturn a YAML list. Each item has the keys claim, url and date, in that order, each value on a single line."
                if review[k]:
                    script += f"\nKnown evidence, from one source only. Further sources are required.\n{review.show(k)}"
                new = [
                    f
                    for f in labels(
                        order(
                            k, "You are a web search subagent. Quote figures exactly.", script, [WEB_SEARCH]
                        )
                    )
                    if f not in review[k]
                ]
                review[k] += new
                response = response or bool(new)
        return response

    screen = order(
        "screen",
        LEAD,
        f"Query: {topic}\nReply in YAML with one key, category, whose value is greeting, single_fact or broad_topic.",
    )
    if "greeting" in screen:
        return report_of(topic, [Section(title="Reply", text=order("reply", LEAD, topic))], {})
    simple, summary = "single_fact" in screen, ""
    tail = " Include emerging and disputed areas. Return a YAML list of short names, one per line."
    if not simple:
        review.admit(
            order(
                "plan",
                LEAD,
                f"Topic: {topic}\nDivide the whole topic into five to eight subtopics." + tail,
                model=HUB_MODEL,
            )
        )
    if not review:
        review[topic] = []
    dose()
    if not simple:
        review.admit(
            order(
                "second check",
                LEAD,
                f"Topic: {topic}\nReviewed: {', '.join(review)}\nWhich areas were omitted? Return [] if none."
                + tail,
                model=HUB_MODEL,
            )
        )
        if dose():
            dose()
        if any(review.values()):
            summary = order(
                "summary",
                "You are a synthesis subagent. Do not go beyond the evidence.",
                f"Review question: {topic}\nSummarise these findings in prose and highlight conflicting results.\n"
                + "\n".join(f"{k}:\n{review.show(k)}" for k in review),
            )
    coverage = review.grade(1 if simple else 2)
    owing = [f"Evidence on {k} is {g}." for k, g in coverage.items() if g != "well-covered"] + [
        f"{i} failed: {e}" for i, e in register if e
    ]
    return report_of(
        topic,
        sections_of(summary, dict(review))
        + ([Section(title="Gaps", text="\n".join(owing))] if owing else []),
        coverage,
    )
