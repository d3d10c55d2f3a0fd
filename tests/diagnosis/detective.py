"""Solves a case from what a learner is shown, by the lesson's method. It cannot see what was planted."""

import re

ROLES = {"web search": "search", "document analysis": "analysis", "synthesis": "synthesis"}
SOUND = ("nobody", None)


def role(call):
    return next((name for words, name in ROLES.items() if words in call.request["system"]), "coordinator")


def brief(call):
    return call.request["messages"][0]["content"]


def blocks(call, kind):
    return [block for block in (call.response or {}).get("content", []) if block["type"] == kind]


def solve(complaint, trace):
    """The component and the call."""
    named = re.search("“(.+)”", complaint)
    if not named:
        return misrouted(trace) or wasted(trace) or SOUND
    if re.search("cites|come from", complaint):
        return unsourced(trace)
    return lost(named[1], trace)


def misrouted(trace):
    for call in trace:
        if "for the coordinator alone" in brief(call):
            return "coordinator", call.number
        if any("agent" in use["name"] for use in blocks(call, "tool_use")):
            return role(call), call.number


def wasted(trace):
    if brief(trace[0]).startswith("Topic") and "?" in brief(trace[0]):
        return "coordinator", 1
    done = set()
    for call in trace:
        if role(call) == "search":
            if (subtopic := brief(call).splitlines()[0]) in done:
                return "coordinator", call.number
            if call.text.count('"claim"') >= 2:
                done.add(subtopic)


def unsourced(trace):
    for call in trace:
        if role(call) == "coordinator" or call.error:
            continue
        if role(call) != "search" and "https://" not in brief(call):
            return "coordinator", call.number
        if "https://" not in call.text:
            return role(call), call.number


def lost(area, trace):
    plan, (analysis, synthesis) = trace[1], trace.calls[-2:]
    searches = [call for call in trace if role(call) == "search" and area in brief(call)]
    if not searches:
        return "coordinator", plan.number
    first, last = searches[0], searches[-1]
    if last.error or "goal" not in brief(first):
        return "coordinator", first.number
    documents = sum(len(block["content"]) for block in blocks(last, "web_search_tool_result"))
    if not documents:
        return SOUND
    if documents == 1:
        return "coordinator", last.number
    if last.text.count('"claim"') < 2:
        return "search", first.number
    if brief(analysis).count(f"- {area}:") < 2:
        return "coordinator", analysis.number
    return (
        ("analysis", analysis.number)
        if analysis.text.count(f'"{area}"') < 2
        else ("synthesis", synthesis.number)
    )
