"""A correct coordinator that is unlike the worked one, in small parts that a test can replace."""

import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SEARCH_TOOL, SPOKE_MODEL, run_tool

URL = re.compile(r"https://[^\s\"')]+")


def text_of(reply):
    return "".join(block.text for block in reply.content if block.type == "text")


def json_in(text):
    return json.loads(re.search(r"[\[{].*[\]}]", text, re.S)[0])


class Plain:
    """Sequential, JSON by example, a client tool, coverage by rule, and a second look at the plan."""

    hub = "You lead a small research team. You decompose topics, evaluate results and write reports."
    searcher = (
        "You're a search agent. Use the tool, then list what you found with the source URL of each fact."
    )
    analyst = "You're an analyst. Go through the search results and keep the solid claims, with their URLs."
    rounds = 3

    def __call__(self, topic, client):
        self.client, self.topic = client, topic
        if self.is_lookup():
            return self.report({topic: self.search(topic)}, {topic: "well-covered"})
        notes = dict.fromkeys(self.plan(), "")
        todo = self.first_round(notes)
        for _ in range(self.rounds):
            for name in todo:
                notes[name] = notes.get(name, "") + self.guarded(name, notes.get(name, ""))
            if not (todo := self.gaps(notes)):
                break
        return self.report(notes, self.coverage(notes))

    def talk(self, system, prompt, model=SPOKE_MODEL, tools=(), history=None):
        messages = [] if history is None else history
        messages.append({"role": "user", "content": prompt})
        while True:
            extra = {"system": system} if system else {}
            reply = self.client.messages.create(
                model=model, max_tokens=1000, messages=messages, tools=tools, **extra
            )
            messages.append({"role": "assistant", "content": reply.content})
            if reply.stop_reason != "tool_use":
                return text_of(reply)
            messages.append(
                {"role": "user", "content": [self.use(b) for b in reply.content if b.type == "tool_use"]}
            )

    def use(self, block):
        return run_tool(block, self.client)

    def ask_hub(self, prompt):
        return self.talk(self.hub, prompt, HUB_MODEL)

    def is_lookup(self):
        return "FACT" in self.ask_hub(
            f"{self.topic}\n\nIs that a single fact or a broad topic? Say FACT or BROAD."
        )

    def first_plan(self):
        return json_in(
            self.ask_hub(
                f'Split "{self.topic}" into 5+ areas, broad and incl. emerging ones. Like: ["a", "b"]'
            )
        )

    def plan(self):
        first = self.first_plan()
        prompt = f"Topic: {self.topic}\nPlan: {json.dumps(first)}\nWhat has been left out? Give a JSON array."
        return first + json_in(self.ask_hub(prompt))

    def first_round(self, notes):
        return list(notes)

    def brief(self, name, known):
        return f"We are writing about {self.topic}. Look into {name}." + (
            f"\nSo far we have:\n{known}" if known else ""
        )

    def search(self, name, known=""):
        return self.talk(self.searcher, self.brief(name, known), tools=[SEARCH_TOOL])

    def analyse(self, name, found):
        return self.talk(self.analyst, f"Goal: {self.topic}\nArea: {name}\nSearch results:\n{found}")

    def research(self, name, known):
        return self.analyse(name, self.search(name, known)) + "\n"

    def guarded(self, name, known):
        try:
            return self.research(name, known)
        except anthropic.APIError:
            return ""

    def status(self, text):
        return ["missing", "partial", "well-covered"][min(len(set(URL.findall(text))), 2)]

    def coverage(self, notes):
        return {name: self.status(text) for name, text in notes.items()}

    def gaps(self, notes):
        return [name for name, status in self.coverage(notes).items() if status != "well-covered"]

    def section(self, name, text):
        return {"title": name, "text": text, "sources": sorted(set(URL.findall(text)))}

    def report(self, notes, coverage):
        return {
            "topic": self.topic,
            "sections": [
                self.section(name, text) for name, text in notes.items() if coverage.get(name) != "missing"
            ],
            "coverage": coverage,
            "completeness": list(coverage.values()).count("well-covered") / len(coverage),
        }
