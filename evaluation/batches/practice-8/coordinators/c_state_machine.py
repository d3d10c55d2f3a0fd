# expect: pass
"""An embedded programmer: a state machine, clipped prompts, and schemas sent through output_config."""

from typing import Literal

import anthropic
from pydantic import ValidationError, create_model

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

Mode = create_model("Mode", mode=(Literal["greeting", "one_fact", "survey"], ...))
Ack = create_model("Ack", text=(str, ...))
Split = create_model("Split", parts=(list[str], ...))
Holes = create_model("Holes", missing=(list[str], ...))
Data = create_model("Data", items=(list[Finding], ...))
Digest = create_model("Digest", summary=(str, ...), conflicts=(list[str], ...))

CTRL = "Role: research coordinator. Plan, delegate, verify coverage. Do no research yourself."
SRCH = "Role: search subagent. Web sources only. No guessing."
SYNT = "Role: synthesis subagent. Input findings only."


class Machine:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.mem, self.tried, self.faults = {}, set(), {}
        self.passes, self.need, self.out = 0, 2, []

    def xfer(self, tag, system, text, shape, model=SPOKE_MODEL):
        req = dict(
            model=model,
            system=system,
            max_tokens=8192,
            messages=[{"role": "user", "content": text}],
            output_config={"format": {"type": "json_schema", "schema": anthropic.transform_schema(shape)}},
        )
        if system == SRCH:
            req["tools"] = [WEB_SEARCH]
        val = None
        try:
            for _ in range(3):
                rsp = self.client.messages.create(**req)
                if rsp.stop_reason != "pause_turn":
                    break
                req["messages"] = req["messages"] + [{"role": "assistant", "content": rsp.content}]
            rc = rsp.stop_reason
            if rc == "end_turn":
                val = shape.model_validate_json(
                    ([""] + [b.text for b in rsp.content if b.type == "text"])[-1]
                )
                if (
                    any(
                        b.type == "web_search_tool_result" and not isinstance(b.content, list)
                        for b in rsp.content
                    )
                    and not val.items
                ):
                    rc = "search_error"
        except (anthropic.APIError, ValidationError) as e:
            rc = type(e).__name__
        self.faults[tag] = None if rc == "end_turn" else rc
        self.log.append({"tag": tag, "rc": rc})
        return val

    def level(self, key):
        n = len({f.source_url for f in self.mem[key]})
        return "well-covered" if n >= self.need else "partial" if n else "missing"

    def alloc(self, keys):
        for key in map(str.strip, keys):
            if key.upper() not in map(str.upper, self.mem):
                self.mem[key] = []

    def route(self):
        r = self.xfer("route", CTRL, f"Input: {self.topic}\nSelect mode.", Mode)
        mode = r.mode if r else "survey"
        if mode == "greeting":
            ack = self.xfer("ack", CTRL, self.topic, Ack)
            self.out = [Section(title="Reply", text=ack.text if ack else "")]
            return None
        if mode == "one_fact":
            self.need = 1
            self.alloc([self.topic])
            return self.scan
        return self.split

    def split(self):
        r = self.xfer(
            "split",
            CTRL,
            f"Topic: {self.topic}\nSplit into 5..8 subtopics. Disjoint. Full coverage, emerging + disputed "
            "included. Short names.",
            Split,
            HUB_MODEL,
        )
        self.alloc(r.parts if r and r.parts else [self.topic])
        return self.scan

    def scan(self):
        gain = 0
        for key in [k for k in list(self.mem)[:16] if self.level(k) != "well-covered"]:
            text = f"Goal: {self.topic}\nSubtopic: {key}\nOutput: claim, source URL, date per item."
            if key in self.tried:
                text += f"\nKnown: {Data(items=self.mem[key]).model_dump_json()}\nGap: under 2 sources. New sources only."
            self.tried.add(key)
            r = self.xfer(key, SRCH, text, Data)
            for f in r.items if r else []:
                if f.source_url and f not in self.mem[key]:
                    self.mem[key].append(f)
                    gain += 1
        self.passes += 1
        if self.need == 1:
            self.out = sections_of("", self.mem)
            return None
        return self.verify if gain or self.passes == 1 else self.emit

    def verify(self):
        r = self.xfer(
            "verify",
            CTRL,
            f"Topic: {self.topic}\nDone: {'; '.join(self.mem)}\nList major areas of topic not in Done. "
            "Emerging + disputed count. Empty if none.",
            Holes,
            HUB_MODEL,
        )
        self.alloc(r.missing if r else [])
        return self.scan if self.passes < 3 else self.emit

    def emit(self):
        live = {k: v for k, v in self.mem.items() if v}
        if live:
            blob = "\n".join(f"{k}: {Data(items=v).model_dump_json()}" for k, v in live.items())
            r = self.xfer(
                "digest",
                SYNT,
                f"Goal: {self.topic}\nSummarize. List source conflicts, both URLs.\nFindings:\n{blob}",
                Digest,
            )
            self.out = sections_of(r.summary if r else "", live)
            if r and r.conflicts:
                self.out.append(Section(title="Conflicts", text="\n".join(r.conflicts)))


def coordinator(topic, client, log=None):
    m = Machine(topic, client, [] if log is None else log)
    state = m.route
    while state:
        state = state()
    coverage = {k: m.level(k) for k in m.mem}
    warn = [f"{k}: {v}." for k, v in coverage.items() if v != "well-covered"]
    warn += [f"{tag}: failed, {rc}." for tag, rc in m.faults.items() if rc]
    return report_of(topic, m.out + ([Section(title="Gaps", text="\n".join(warn))] if warn else []), coverage)
