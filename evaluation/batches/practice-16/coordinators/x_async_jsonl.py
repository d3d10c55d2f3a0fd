# expect: pass
import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of
from hubspoke.lab.lessons.replies import search_failed

HUB = "You are the coordinator in a hub-and-spoke research system."


def jsonl(text, key):
    for line in text.splitlines():
        try:
            row = json.loads(line[line.index("{") : line.rindex("}") + 1])
        except ValueError:
            continue
        if row.get(key):
            yield row


class Session:
    def __init__(self, topic, client):
        self.topic, self.client, self.facts, self.errors = topic, client, {}, {}

    async def say(self, tag, system, prompt, model=SPOKE_MODEL, **kw):
        history, text = [{"role": "user", "content": prompt}], ""
        for _ in range(3):
            try:
                r = await self.client.messages.create(
                    model=model, max_tokens=5000, system=system, messages=history, **kw
                )
            except anthropic.APIError as e:
                self.errors[tag] = type(e).__name__
                return text
            text += "".join(b.text for b in r.content if b.type == "text")
            if r.stop_reason != "pause_turn":
                break
            history.append({"role": "assistant", "content": r.content})
        if r.stop_reason != "end_turn" or search_failed(r):
            self.errors[tag] = "search error or unfinished reply"
        return text

    def dump(self, name):
        return "".join(f.model_dump_json() + "\n" for f in self.facts[name])

    def status(self, name):
        n = len({f.source_url for f in self.facts[name]})
        return "missing" if n == 0 else "partial" if n == 1 or name in self.errors else "well-covered"

    async def search(self, name):
        prompt = f'Context: we are researching {self.topic}.\nYour slice: {name}\nEmit JSON Lines, one object per finding: {{"claim": str, "url": str, "date": str}}. No other output.'
        if self.facts[name]:
            prompt += "\nKnown already; I need further sources:\n" + self.dump(name)
        for row in jsonl(
            await self.say(name, "You are a web search worker.", prompt, tools=[WEB_SEARCH]), "url"
        ):
            f = Finding(
                claim=str(row.get("claim", "")), source_url=row["url"], date=str(row.get("date") or "")
            )
            if f not in self.facts[name]:
                self.facts[name].append(f)

    async def expand(self, question):
        text = await self.say(
            "planning",
            HUB,
            f'Topic: {self.topic}\n{question}\nEmit JSON Lines, one per subtopic: {{"name": "<short name>", "why": "<one sentence>"}}',
            HUB_MODEL,
        )
        for name in [r["name"] for r in jsonl(text, "name")] or ([] if self.facts else [self.topic]):
            if name.lower() not in map(str.lower, self.facts) and len(self.facts) < 12:
                self.facts[name] = []
        return await asyncio.gather(
            *[self.search(n) for n in self.facts if self.status(n) != "well-covered" and n not in self.errors]
        )


async def coordinator(topic, client):
    s, summary = Session(topic, client), ""
    verdict = await s.say(
        "routing",
        HUB,
        f'How much research does this need? "{topic}"\nEmit one line of JSON: {{"effort": "none"}} for small talk, {{"effort": "single"}} for one fact, {{"effort": "full"}} for a broad topic.',
    )
    effort = next(jsonl(verdict, "effort"), {}).get("effort")
    if effort == "none":
        return report_of(topic, [Section(title="Reply", text=await s.say("reply", HUB, topic))], {})
    if effort == "single":
        s.facts[topic] = []
        await s.search(topic)
        coverage = {topic: "well-covered" if s.facts[topic] else "missing"}
    else:
        await s.expand(
            "Partition it into 6-9 subtopics that cover the whole space, emerging and disputed areas too."
        )
        for _ in range(2):
            if not await s.expand(
                f"Already researched: {', '.join(s.facts)}\nList only major areas still missing (emerging and disputed count). Emit nothing but DONE if there are none."
            ):
                break
        summary = await s.say(
            "synthesis",
            "You are a synthesis worker.",
            f"Write a cited prose summary on {topic} from these findings. Call out conflicts.\n"
            + "".join(map(s.dump, s.facts)),
        )
        coverage = {n: s.status(n) for n in s.facts}
    gaps = [f"{n}: {c}" for n, c in coverage.items() if c != "well-covered"] + [
        f"{n} failed: {e}" for n, e in s.errors.items()
    ]
    return report_of(
        topic,
        sections_of(summary, s.facts) + ([Section(title="Gaps", text="\n".join(gaps))] if gaps else []),
        coverage,
    )
