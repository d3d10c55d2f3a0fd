# expect: pass
"""Physicist: iterate a map to its fixed point. Replies are Python literals."""

import ast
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

PI = "You are the coordinator of a research collaboration. The result should span the topic, with every claim traceable."


def literal(s):
    for m in re.finditer(r"\[", s):
        try:
            x = ast.literal_eval(s[m.start() : s.rfind("]") + 1])
            if isinstance(x, list):
                return x
        except (ValueError, SyntaxError):
            pass
    return []


def rank(xs):
    return len({u for _, u, _ in xs})


def coordinator(topic, client):
    logbook = []

    def measure(tag, *a, **k):
        try:
            y, e = run_agent(new_agent(*a, **k), client), None
        except (anthropic.APIError, BadReply) as err:
            y, e = "", repr(err)
        logbook.append((tag, e))
        return y

    def span(X, ask):
        X = dict(X)
        for k in literal(
            measure(
                "basis",
                PI,
                f"Topic: {topic}\n{ask} Include emerging and disputed areas. Return only a Python list of short strings.",
                model=HUB_MODEL,
            )
        ):
            if isinstance(k, str) and len(X) < 12 and k.lower() not in map(str.lower, X):
                X[k] = []
        return X or {topic: []}

    def sample(k, xs):
        p = f"Research goal: {topic}\nSubtopic: {k}\nReturn only a Python list of (claim, url, date) tuples of strings; [] for a null result."
        if xs:
            p += f"\nAlready known: {xs!r}\nThis is a single source. Find independent ones."
        ys = literal(
            measure(
                k, "You are a web search subagent. Report observations, not speculation.", p, [WEB_SEARCH]
            )
        )
        return list(
            dict.fromkeys(
                xs
                + [
                    tuple(map(str, y))
                    for y in ys
                    if isinstance(y, (tuple, list)) and len(y) == 3 and str(y[1]).startswith("http")
                ]
            )
        )

    def T(X):
        return {k: xs if rank(xs) > 1 else sample(k, xs) for k, xs in X.items()}

    regime = measure(
        "regime",
        PI,
        f"Query: {topic}\nHow many search subagents does this need? Answer ZERO (a greeting), ONE (a single fact) or MANY (a broad topic). One word.",
    ).upper()
    X, abstract, n = {}, "", 2
    if "ZERO" in regime:
        abstract = measure("reply", PI, topic)
    elif re.search(r"\bONE\b", regime):
        X, n = T({topic: []}), 1
    else:
        X = T(span(X, "Decompose it into 5 to 8 mutually exclusive, collectively exhaustive subtopics."))
        X = span(
            X,
            f"Researched: {list(X)}\nWhich areas of the topic are missing from this set? The list may be empty.",
        )
        for _ in range(2):
            X, previous = T(X), X
            if X == previous:
                break
        if any(X.values()):
            abstract = measure(
                "abstract",
                "You are a synthesis subagent. Use only the given data.",
                f"Research goal: {topic}\nSummarise the findings in prose. Report discrepant values side by side; do not average.\n"
                + "\n".join(f"{k}: {c} ({u}, {d})" for k in X for c, u, d in X[k]),
            )
    coverage = {k: "well-covered" if rank(xs) >= n else "partial" if xs else "missing" for k, xs in X.items()}
    S = sections_of(
        abstract, {k: [Finding(claim=c, source_url=u, date=d) for c, u, d in xs] for k, xs in X.items()}
    )
    residual = [f"{k}: {s}" for k, s in coverage.items() if s != "well-covered"] + [
        f"{t} failed: {e}" for t, e in logbook if e
    ]
    return report_of(
        topic, S + ([Section(title="Gaps", text="\n".join(residual))] if residual else []), coverage
    )
