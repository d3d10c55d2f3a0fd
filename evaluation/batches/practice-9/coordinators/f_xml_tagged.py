# expect: pass
"""A prompt engineer: long prompts with XML tags in and XML tags out, read with regular expressions."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

LEAD_SYSTEM = """You are the lead researcher coordinating a team of subagents. Your job is strategy: working out how
much effort a query deserves, dividing it up, and noticing what the team has missed. Your replies are read by a
program, so always place your answer inside the tags that you are asked for."""

ROUTE = """<query>{topic}</query>

Decide how this query should be handled:
- "direct" if it is a pleasantry that calls for no research
- "lookup" if a single fact would fully answer it
- "investigate" if it is an open-ended subject with several dimensions

Put exactly one of those three words in <route></route> tags."""

PLAN = """<query>{topic}</query>

Divide this query into subtopics, each of which will go to a different subagent. Anything you leave out will be
absent from the final report, so think about the full breadth of the subject, including emerging areas and areas
that only some experts would count. Aim for six to ten, with no overlap.

Write each short name in its own <subtopic></subtopic> tag."""

REVIEW = """<query>{topic}</query>

<researched>
{done}
</researched>

First plans are often too narrow. Thinking about the query afresh, are there important areas, emerging and
contested ones included, that are missing from the researched list? Write the short name of each in its own
<gap></gap> tag. If there are none, reply with <complete/>."""

SEARCH_SYSTEM = """You are a research subagent with a web search tool. You report only what you have read in your search
results, because your findings will be cited without further checking.

Return each finding in this format:
<finding>
<claim>one self-contained sentence</claim>
<url>the address of the page</url>
<date>when it was published, or unknown</date>
</finding>

If the search turns up nothing relevant, return <no_results/>."""

SEARCH = """<overall_goal>{topic}</overall_goal>
<your_subtopic>{name}</your_subtopic>
{prior}
Research your subtopic as it relates to the overall goal, drawing on at least two different sources if you can."""

WRITE_SYSTEM = "You are a synthesis subagent. You combine other agents' findings faithfully, and bring in no outside knowledge."

WRITE = """<overall_goal>{topic}</overall_goal>

<findings>
{findings}
</findings>

Write a one-paragraph overview in <summary></summary> tags. Then, for each point on which the sources disagree,
give both positions with their URLs and dates in a <conflict></conflict> tag."""


def tags(name, text):
    return [html.unescape(m.strip()) for m in re.findall(rf"<{name}>(.*?)</{name}>", text, re.S) if m.strip()]


def first(name, text):
    return next(iter(tags(name, text)), "")


def listing(items):
    return "\n".join(f"- {claim} ({url}, {date})" for claim, url, date in items)


class Team:
    def __init__(self, client, log):
        self.client, self.log, self.failures = client, log, {}

    def send(self, label, model, system, prompt, **options):
        history, text, problem = [{"role": "user", "content": prompt}], "", None
        try:
            for _ in range(3):
                response = self.client.messages.create(
                    model=model, max_tokens=8000, system=system, messages=history, **options
                )
                text += "".join(b.text for b in response.content if b.type == "text")
                if response.stop_reason != "pause_turn":
                    break
                history = history + [{"role": "assistant", "content": response.content}]
            if response.stop_reason != "end_turn":
                problem = response.stop_reason
            for block in response.content:
                if (
                    block.type == "web_search_tool_result"
                    and not isinstance(block.content, list)
                    and "<finding>" not in text
                ):
                    problem = block.content.error_code
        except anthropic.APIError as error:
            problem = type(error).__name__
        self.failures[label] = problem
        self.log.append({"task": label, "outcome": problem or "ok"})
        return text


def coordinator(topic, client, log=None):
    team, notes, sections, enough = Team(client, [] if log is None else log), {}, [], 2

    def sources(name):
        return list(dict.fromkeys(url for _, url, _ in notes[name]))

    def register(names):
        added = []
        for name in names[:12]:
            if name.lower() not in {n.lower() for n in notes}:
                notes[name] = []
                added.append(name)
        return added

    def investigate(name):
        prior = (
            f"<already_known>\n{listing(notes[name])}\n</already_known>\nThis rests on a single source. We need new sources, not these again.\n"
            if notes[name]
            else ""
        )
        text = team.send(
            name,
            SPOKE_MODEL,
            SEARCH_SYSTEM,
            SEARCH.format(topic=topic, name=name, prior=prior),
            tools=[WEB_SEARCH],
        )
        parsed = [(first("claim", f), first("url", f), first("date", f)) for f in tags("finding", text)]
        fresh = [
            p for p in dict.fromkeys(parsed) if p[0] and p[1].startswith("http") and p not in notes[name]
        ]
        notes[name] += fresh
        return len(fresh)

    route = first("route", team.send("routing", SPOKE_MODEL, LEAD_SYSTEM, ROUTE.format(topic=topic))).lower()
    if route == "direct":
        reply = team.send(
            "reply", SPOKE_MODEL, LEAD_SYSTEM, f"{topic}\n\nRespond politely in <reply></reply> tags."
        )
        sections.append({"title": "Reply", "text": first("reply", reply) or reply, "sources": []})
    elif route == "lookup":
        enough = 1
        investigate(register([topic])[0])
    else:
        with ThreadPoolExecutor(max_workers=6) as pool:
            planned = tags(
                "subtopic", team.send("planning", HUB_MODEL, LEAD_SYSTEM, PLAN.format(topic=topic))
            )
            list(pool.map(investigate, register(planned or [topic])))
            for _ in range(2):
                review = team.send(
                    "review", HUB_MODEL, LEAD_SYSTEM, REVIEW.format(topic=topic, done="\n".join(notes))
                )
                thin = [name for name in notes if len(sources(name)) < 2]
                if not sum(pool.map(investigate, thin + register(tags("gap", review)))):
                    break
        if any(notes.values()):
            packed = "\n\n".join(f"{name}\n{listing(items)}" for name, items in notes.items() if items)
            written = team.send(
                "synthesis", SPOKE_MODEL, WRITE_SYSTEM, WRITE.format(topic=topic, findings=packed)
            )
            sections.append({"title": "Summary", "text": first("summary", written) or written, "sources": []})
            if conflicts := tags("conflict", written):
                sections.append(
                    {"title": "Conflicts between sources", "text": "\n\n".join(conflicts), "sources": []}
                )

    sections += [
        {"title": n, "text": listing(items), "sources": sources(n)} for n, items in notes.items() if items
    ]
    coverage = {
        n: "well-covered" if len(sources(n)) >= enough else "partial" if notes[n] else "missing"
        for n in notes
    }
    gaps = [f"Coverage of {n} is {c}." for n, c in coverage.items() if c != "well-covered"]
    gaps += [f"The task for {label} ended with {why}." for label, why in team.failures.items() if why]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    complete = sum(c == "well-covered" for c in coverage.values()) / len(coverage) if coverage else 1.0
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": complete}
