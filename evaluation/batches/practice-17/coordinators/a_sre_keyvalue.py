# expect: pass
"""One choke point for all calls: logging, retry budget, circuit breaker. Line protocol so it's greppable."""

import logging
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Budget, Finding, Section, report_of, sections_of

log = logging.getLogger("coordinator")
CONTROL = "You are the coordinator for a fleet of research workers. Output is parsed by a script. Follow the format exactly."
RECORD = re.compile(r"CLAIM:\s*(.+?)\s*SOURCE:\s*(https?://\S+)\s*DATE:[ \t]*([^\n]*)", re.S)


class Gateway:
    def __init__(self, client):
        self.client, self.retries, self.down = client, Budget(4), {}

    def call(self, job, system, prompt, model=SPOKE_MODEL, **kw):
        messages = [{"role": "user", "content": prompt}]
        for _ in range(3):
            try:
                r = self.client.messages.create(
                    model=model, max_tokens=6000, system=system, messages=messages, **kw
                )
            except anthropic.APIError as e:
                code = getattr(e, "status_code", 503)
                log.info("job=%s status=%s", job, code)
                if (code >= 500 or code in (408, 409, 429)) and self.retries.take():
                    continue
                self.down[job] = f"{type(e).__name__} ({code})"
                return ""
            log.info("job=%s stop=%s", job, r.stop_reason)
            if r.stop_reason != "pause_turn":
                return "".join(b.text for b in r.content if b.type == "text")
            messages.append({"role": "assistant", "content": r.content})
        self.down[job] = "out of attempts"
        return ""


def values(key, text):
    return list(dict.fromkeys(v.strip() for v in re.findall(rf"^{key}:(.+)$", text, re.M)))


def dump(found):
    return "\n\n".join(f"CLAIM: {f.claim}\nSOURCE: {f.source_url}\nDATE: {f.date}" for f in found)


def health(found):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in found}), "well-covered")


def coordinator(topic, client):
    gw, state, summary = Gateway(client), {}, ""

    def probe(shard):
        have = state.setdefault(shard, [])
        prompt = f"GOAL: {topic}\nSUBTOPIC: {shard}\n\nSearch the web. Emit three lines per finding:\nCLAIM: <one sentence>\nSOURCE: <url>\nDATE: <date>\nEmit NO_RESULTS if there are none."
        if have:
            prompt += f"\n\nAlready collected. Need different sources:\n{dump(have)}"
        out = gw.call(shard, "You are a web search worker. Plain text only.", prompt, tools=[WEB_SEARCH])
        new = [
            f
            for f in (Finding(claim=c, source_url=u, date=d) for c, u, d in RECORD.findall(out))
            if f not in have
        ]
        have += new
        return len(new)

    if (
        "TYPE: LOOKUP"
        in gw.call(
            "route",
            CONTROL,
            f"QUERY: {topic}\n\nPrint 'TYPE: LOOKUP' if this asks for one fact, else 'TYPE: RESEARCH'.",
        ).upper()
    ):
        coverage = {topic: "well-covered" if probe(topic) else "missing"}
    else:
        plan = gw.call(
            "plan",
            CONTROL,
            f"TOPIC: {topic}\n\nSplit into 5-9 disjoint subtopics with full coverage, emerging and disputed areas included. One line each:\nSUBTOPIC: <short name>",
            HUB_MODEL,
        )
        for shard in values("SUBTOPIC", plan)[:12] or [topic]:
            probe(shard)
        for _ in range(2):
            check = gw.call(
                "review",
                CONTROL,
                f"TOPIC: {topic}\nDONE: {'; '.join(state)}\n\nList areas of the topic not yet assigned, emerging and disputed included. One line each:\nMISSING: <short name>\nPrint OK if there are none.",
                HUB_MODEL,
            )
            queue = [s for s in state if health(state[s]) != "well-covered" and s not in gw.down]
            queue += [s for s in values("MISSING", check) if s.lower() not in map(str.lower, state)][
                : 12 - len(state)
            ]
            if not sum(probe(s) for s in queue):
                break
        coverage = {s: health(f) for s, f in state.items()}
        if any(state.values()):
            summary = gw.call(
                "summary",
                "You are a synthesis worker. Use only the input records.",
                f"GOAL: {topic}\n\nSummarize the records. Note conflicts.\n\n{dump(sum(state.values(), []))}",
            )
    alerts = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"] + [
        f"{j} failed: {why}" for j, why in gw.down.items()
    ]
    return report_of(
        topic,
        sections_of(summary, state) + ([Section(title="Gaps", text="\n".join(alerts))] if alerts else []),
        coverage,
    )
