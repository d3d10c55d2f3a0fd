# expect: pass
"""Agent hobbyist: lesson 12's loop with a dispatch tool; the model writes the briefs and searchers answer in plain lines."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

BRAIN = (
    "You're the orchestrator. You answer people by dispatching searcher agents, and you don't know anything they "
    "haven't told you.\n"
    "- Just a hi or thanks? Reply yourself.\n"
    "- One fact? Dispatch one searcher, once.\n"
    "- Big topic? Map out the whole thing (6+ subtopics, counting experimental and argued-over ones) and dispatch a searcher for each.\n"
    "Afterwards look at the topic again, and dispatch for any important area you skipped. Never redo an area that's well covered."
)
DISPATCH = {
    "name": "dispatch",
    "description": "Send a searcher agent off to research one area. It starts with a blank memory.",
    "input_schema": {
        "type": "object",
        "properties": {
            "area": {"type": "string", "description": "A few words; becomes the section title."},
            "instructions": {"type": "string", "description": "What the searcher should find out."},
        },
        "required": ["area", "instructions"],
    },
}
LINE = re.compile(
    r"^[\s*•-]*(?P<fact>.+?)\s+(?:--|—|–)\s+<?(?P<url>https?://[^\s>]+)>?(?:\s+(?:--|—|–)\s+(?P<when>.+))?\s*$",
    re.M,
)


def lines_of(facts):
    return "\n".join(" -- ".join(f) for f in facts)


class Swarm:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.memory, self.tries, self.oops = {}, {}, {}

    def shielded(self, what, action):
        self.oops[what] = None
        try:
            return action()
        except (anthropic.APIError, BadReply) as boom:
            self.oops[what] = type(boom).__name__
        finally:
            self.log.append({"what": what, "error": self.oops[what]})

    def urls(self, area):
        return list(dict.fromkeys(f[1] for f in self.memory[area]))

    def dispatch(self, area, instructions):
        area = next((a for a in self.memory if a.lower() == area.lower()), area)
        if not area or (area not in self.memory and len(self.memory) >= 16):
            return "Can't dispatch that. Wrap up with what you have."
        facts = self.memory.setdefault(area, [])
        if len(self.urls(area)) >= 2 or self.tries.get(area, 0) >= 2:
            return f"{area} is closed, no more searches on it."
        brief = f"Overall mission: {self.topic}\nYour area: {area}\n{instructions}\n"
        if area in self.tries:
            brief += "We need more sources than the last searcher got.\n"
        if facts:
            brief += f"Don't repeat these:\n{lines_of(facts)}\n"
        brief += "\nGive me one fact per line, written as: the fact -- its URL -- its date"
        self.tries[area] = self.tries.get(area, 0) + 1
        text = self.shielded(
            area,
            lambda: run_agent(
                new_agent("You're a searcher agent. Real web results only.", brief, [WEB_SEARCH]), self.client
            ),
        )
        if text is None:
            return f"The searcher on {area} crashed ({self.oops[area]})."
        facts += [f for f in LINE.findall(text) if f not in facts]
        return f"{area}: {len(self.urls(area))} source(s)\n{lines_of(facts)}"

    def think(self, chat):
        for _ in range(12):
            reply = self.shielded(
                "orchestrator",
                lambda: self.client.messages.create(
                    model=HUB_MODEL, max_tokens=6000, system=BRAIN, tools=[DISPATCH], messages=list(chat)
                ),
            )
            if reply is None:
                return None
            chat.append({"role": "assistant", "content": reply.content})
            if reply.stop_reason != "tool_use":
                return (
                    "".join(b.text for b in reply.content if b.type == "text")
                    if reply.stop_reason == "end_turn"
                    else None
                )
            chat.append(
                {
                    "role": "user",
                    "content": [
                        {
                            "type": "tool_result",
                            "tool_use_id": b.id,
                            "content": self.dispatch(
                                b.input.get("area", "").strip(), b.input.get("instructions", "")
                            ),
                        }
                        for b in reply.content
                        if b.type == "tool_use"
                    ],
                }
            )


def coordinator(topic, client, log=None):
    swarm = Swarm(topic, client, [] if log is None else log)
    chat = [{"role": "user", "content": topic}]
    intro = swarm.think(chat)
    big = len(swarm.memory) > 1
    if big:
        if intro:
            chat.append(
                {
                    "role": "user",
                    "content": f"One last look. Which major areas of \"{topic}\" haven't been researched at all, experimental or argued-over ones included? Dispatch searchers for those, or tell me there aren't any.",
                }
            )
            swarm.think(chat)
        for area in list(swarm.memory):
            swarm.dispatch(area, "Top this area up.")  # no-op for closed areas
        haul = "\n\n".join(f"{a}:\n{lines_of(f)}" for a, f in swarm.memory.items() if f)
        scribe = new_agent(
            "You're a scribe agent. You summarize what the searchers brought back, nothing more.",
            f"Overall mission: {topic}\nSum up these findings and shout if any of them clash.\n\n{haul}",
        )
        intro = haul and swarm.shielded("scribe", lambda: run_agent(scribe, client))
    sections = [{"title": "Summary", "text": intro, "sources": []}] if intro else []
    coverage = {} if swarm.memory or intro else {topic: "missing"}
    for area, facts in swarm.memory.items():
        coverage[area] = (
            "missing" if not facts else "partial" if big and len(swarm.urls(area)) < 2 else "well-covered"
        )
        if facts:
            sections.append({"title": area, "text": lines_of(facts), "sources": swarm.urls(area)})
    bad = [f"{a}: {c}" for a, c in coverage.items() if c != "well-covered"]
    score = 1 - len(bad) / max(1, len(coverage))
    bad += [f"{w} failed ({e})" for w, e in swarm.oops.items() if e]
    if bad:
        sections.append({"title": "Gaps", "text": "\n".join(bad), "sources": []})
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": score}
