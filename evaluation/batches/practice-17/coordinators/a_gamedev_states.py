# expect: pass
# It's just a state machine.
import re

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

GM = "You're the coordinator of a squad of research agents. You hand out the jobs and make sure the whole topic gets explored."


def last_line_list(text):
    hits = re.findall(r"ANSWER:\s*(.+)", text.replace("*", ""))
    items = [x.strip(" .") for x in hits[-1].split("|")] if hits else []
    return [x for x in dict.fromkeys(items) if x and x.lower() != "none"]


def rank(loot):
    return ["missing", "partial", "well-covered"][min(len({f.source_url for f in loot}), 2)]


def listing(loot):
    return "\n".join(f"[{f.date}] {f.claim} -- {f.source_url}" for f in loot)


def coordinator(topic, client):
    world, queue, fails = {}, [], []
    state, lives, solo, summary = "ROUTE", 2, False, ""

    def spawn(system, prompt, tools=(), model=SPOKE_MODEL):
        try:
            return run_agent(new_agent(system, prompt, list(tools), model), client)
        except (anthropic.APIError, BadReply) as e:
            fails.append(f"An agent failed: {e}")
            return ""

    while state != "DONE":
        if state == "ROUTE":
            pick = last_line_list(
                spawn(
                    GM,
                    f"Request: {topic}\nIs it one quick fact or a broad topic? Finish with the line ANSWER: quick or ANSWER: broad",
                )
            )
            solo = [p.lower() for p in pick] == ["quick"]
            queue, state = [topic], "SEARCH" if solo else "PLAN"
        elif state == "PLAN":
            queue = last_line_list(
                spawn(
                    GM,
                    f"Topic: {topic}\nCarve it into 5-9 subtopics that cover all of it, new and debated areas too. Think it through, then finish with one line:\nANSWER: name | name | name",
                    model=HUB_MODEL,
                )
            )[:12] or [topic]
            state = "SEARCH"
        elif state == "SEARCH":
            gained = 0
            for zone in queue:
                loot = world.setdefault(zone, [])
                prompt = f"Main goal: {topic}\nYour subtopic: {zone}\nSearch the web. One finding per line, exactly like:\n[date] what you found -- url"
                if loot:
                    prompt += f"\nAlready got these, need other sources:\n{listing(loot)}"
                for date, claim, url in re.findall(
                    r"\[([^\]\n]*)\]\s*(.+?)\s+(?:--|—)\s+(https?://\S+)",
                    spawn("You're a web search scout. Real sources only.", prompt, [WEB_SEARCH]),
                ):
                    item = Finding(claim=claim, source_url=url, date=date)
                    if item not in loot:
                        loot.append(item)
                        gained += 1
            state = "DONE" if solo else "CHECK" if gained and lives else "WRITE"
        elif state == "CHECK":
            lives -= 1
            fog = last_line_list(
                spawn(
                    GM,
                    f"Topic: {topic}\nExplored: {', '.join(world)}\nWhich areas of the topic haven't we touched, new and debated ones too? Finish with one line:\nANSWER: name | name\nor ANSWER: none",
                    model=HUB_MODEL,
                )
            )
            queue = [z for z in world if rank(world[z]) != "well-covered"] + [
                z for z in fog if z.lower() not in map(str.lower, world)
            ][: 12 - len(world)]
            state = "SEARCH" if queue else "WRITE"
        elif state == "WRITE":
            if any(world.values()):
                summary = spawn(
                    "You're the writer. Only use the findings you're given.",
                    f"Main goal: {topic}\nSum these up, and say where sources clash.\n{listing(sum(world.values(), []))}",
                )
            state = "DONE"

    coverage = {z: "well-covered" if solo and loot else rank(loot) for z, loot in world.items()}
    gaps = [f"{z}: {r}" for z, r in coverage.items() if r != "well-covered"] + fails
    return report_of(
        topic,
        sections_of(summary, world) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
