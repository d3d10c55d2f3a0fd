# expect: pass
"""Electrician: every call goes through one breaker. Replies are INI files."""

import configparser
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

BOARD = "You are the coordinator on a research job. Cover the lot, and have a source for everything."


def read_ini(text):
    ini = configparser.ConfigParser(interpolation=None, strict=False, delimiters=("=",))
    text = text[max(text.find("["), 0) :]
    try:
        ini.read_string(
            "\n".join(s for s in map(str.strip, text.splitlines()) if re.match(r"\[.+\]$|\w+ *=", s))
        )
    except configparser.Error:
        return []
    return [dict(ini[s]) for s in ini.sections()]


def coordinator(topic, client):
    cert, circuits, write_up = [], {}, ""

    def breaker(label, agent):
        try:
            out = run_agent(agent, client)
        except (anthropic.APIError, BadReply) as trip:
            cert.append((label, repr(trip)))
            return ""
        cert.append((label, ""))
        return out

    def listing(name):
        return "\n".join(f"* {f.claim} ({f.source_url}, {f.date})" for f in circuits[name])

    def meter(name):
        return len({f.source_url for f in circuits[name]})

    def wire(name):
        got = circuits.setdefault(name, [])
        job = f"Overall job: research {topic}\nYour subtopic: {name}\nWrite it up INI style, one numbered section per finding:\n[finding1]\nclaim = ...\nurl = ...\ndate = ..."
        if got:
            job += f"\nAlready found, but just the one source, so get another:\n{listing(name)}"
        n = len(got)
        for s in read_ini(
            breaker(name, new_agent("You are a web search subagent. No guesswork.", job, [WEB_SEARCH]))
        ):
            f = Finding(claim=s.get("claim", ""), source_url=s.get("url", ""), date=s.get("date", ""))
            if f.claim and f.source_url.startswith("http") and f not in got:
                got.append(f)
        return len(got) > n

    load = (
        breaker(
            "load",
            new_agent(
                BOARD,
                f"Query: {topic}\nDoes this ask for just one fact? Answer YES or NO. If it is only a greeting or thanks, answer SKIP.",
            ),
        )
        .strip("* \n")
        .upper()
    )
    need = 1 if load.startswith("YES") else 2
    if load.startswith("SKIP"):
        write_up = breaker("reply", new_agent(BOARD, topic))
    elif need == 1:
        wire(topic)
    else:
        for fix in ("first", "second"):
            ask = (
                "Split it into five to eight subtopics covering all of it."
                if fix == "first"
                else f"Done so far: {', '.join(circuits)}\nWhat areas have been missed, if any?"
            )
            plan = breaker(
                "plan",
                new_agent(
                    BOARD,
                    f"Topic: {topic}\n{ask} Count new and disputed areas too. One line each, written as: area = short name",
                    model=HUB_MODEL,
                ),
            )
            for name in [n.strip("*` ") for n in re.findall(r"area *= *(.+)", plan, re.I)] or (
                [] if circuits else [topic]
            ):
                if name.lower() not in ["none", *map(str.lower, circuits)] and len(circuits) < 12:
                    wire(name)
        for retest in range(2):
            if not any([wire(n) for n in circuits if meter(n) < 2]):
                break
        if any(circuits.values()):
            write_up = breaker(
                "write-up",
                new_agent(
                    "You are a synthesis subagent. Stick to the findings supplied.",
                    f"Overall job: research {topic}\nSum up the findings and say where sources don't match.\n"
                    + "\n".join(f"{n}\n{listing(n)}" for n in circuits),
                ),
            )
    results = {
        n: "well-covered" if meter(n) >= need else "partial" if meter(n) else "missing" for n in circuits
    }
    faults = [f"{n}: {r}" for n, r in results.items() if r != "well-covered"] + [
        f"{n} failed: {t}" for n, t in cert if t
    ]
    return report_of(
        topic,
        sections_of(write_up, circuits) + ([Section(title="Gaps", text="\n".join(faults))] if faults else []),
        results,
    )
