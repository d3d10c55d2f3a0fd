# expect: pass
import re
import anthropic
from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Finding, Section, new_agent, report_of, run_agent, sections_of

CHEF = "You are the coordinator of a research brigade. You distribute the work and you verify everything before it goes out."


def order(client, *args, **kw):
    try:
        return run_agent(new_agent(*args, **kw), client)
    except (anthropic.APIError, BadReply):
        return ""


def station(client, topic, sub, ready):
    ticket = f"The general subject is: {topic}\nYou are in charge of: {sub}\nOne information per line, like in this example:\n* The sentence with the fact. [https://example.org/page] [2024-01-31]"
    if ready:
        ticket += "\nWe have already this, it lacks a second source:\n" + "\n".join(f"{f.claim} ({f.source_url})" for f in ready)
    reply = order(client, "You are a web search subagent.", ticket, [WEB_SEARCH])
    fresh = [Finding(claim=c, source_url=u, date=d) for c, u, d in re.findall(r"^[*\- ]*(.+?)\s*\[(http[^\]]+)\]\s*\[([^\]]*)\]", reply, re.M)]
    return ready + [f for f in fresh if f not in ready]


def taste(found):
    n = len({f.source_url for f in found})
    return "well-covered" if n > 1 else "partial" if n else "missing"


def service(client, topic, menu, rounds):
    todo = [s for s in menu if taste(menu[s]) != "well-covered"]
    if not todo or not rounds:
        return menu
    new = menu | {s: station(client, topic, s, menu[s]) for s in todo}
    return menu if new == menu else service(client, topic, new, rounds - 1)


def starred(text):
    return [s.strip(" *") for s in re.findall(r"^\s*[*-] (.+)$", text, re.M)][:8]


def coordinator(topic, client):
    plan = order(client, CHEF, f"Demand: {topic}\nIf it is a simple question with one fact as answer, reply only the word DIRECT. Otherwise, cut the subject in 5 to 8 subtopics which cover all, with the emerging and contested domains, one short name per line beginning with '* '.", model=HUB_MODEL)
    if plan.strip(" *.\n").upper() == "DIRECT":
        found = station(client, topic, topic, [])
        return report_of(topic, sections_of("", {topic: found}), {topic: "well-covered" if found else "missing"})
    menu = service(client, topic, {s: [] for s in starred(plan) or [topic]}, 1)
    forgotten = starred(order(client, CHEF, f"Subject: {topic}\nAlready treated: {', '.join(menu)}\nWhich domains of the subject did we forget, even emerging or contested? One short name per line beginning with '* '. If nothing, reply NOTHING.", model=HUB_MODEL))
    menu = service(client, topic, menu | {s: [] for s in forgotten if s not in menu}, 2)
    plate = "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for fs in menu.values() for f in fs)
    sections = sections_of(order(client, "You are a synthesis subagent.", f"The general subject is: {topic}\nMake a synthesis of these findings and signal the contradictions.\n{plate}"), menu)
    coverage = {s: taste(f) for s, f in menu.items()}
    if lacking := [s for s in coverage if coverage[s] != "well-covered"]:
        sections.append(Section(title="Gaps", text="We did not obtain enough sources for: " + ", ".join(lacking)))
    return report_of(topic, sections, coverage)
