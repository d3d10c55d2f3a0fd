# expect: pass
"""A platform engineer: MUST/MUST NOT runbook prompts, YAML replies read by a small parser, and a retry budget."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Budget,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

CONTROLLER = """You are the coordinator (control plane) for a pool of research subagents.
You MUST reply in block-style YAML only, one value per line. You MUST NOT perform research yourself."""
PROBE = """You are a stateless web search subagent.
You MUST search before answering. You MUST NOT report a URL that the search did not return.
You MUST reply in block-style YAML only, one value per line:

findings:
  - claim: <one sentence>
    url: <source address>
    date: <publication date>

With no results, reply `findings: []`."""
SCRIBE = """You are a synthesis subagent. You MUST use only the supplied findings. You MUST report conflicting values
together with both sources. Reply in plain prose."""


def scalar(value):
    return value.strip().strip("\"'")


def yaml_strings(text):
    return [scalar(item) for item in re.findall(r"^\s*-\s+(.+)$", text, re.M)]


def yaml_maps(text):
    items = []
    for dash, key, value in re.findall(r"^[ \t]*(-[ \t]+)?(claim|url|date):[ \t]*(.*)$", text, re.M):
        if dash or not items:
            items.append({})
        items[-1][key] = scalar(value)
    return items


def retryable(error):
    if isinstance(error, BadReply):
        return error.kind == "transient"
    code = getattr(error, "status_code", 500)
    return code >= 500 or code in (408, 409, 429)


class Reconciler:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.targets, self.alerts, self.error_budget = {}, {}, Budget(4)

    def rpc(self, name, system, body, model=SPOKE_MODEL):
        for attempt in (1, 2):
            try:
                out = run_agent(
                    new_agent(system, body, [WEB_SEARCH] if system == PROBE else [], model), self.client
                )
            except (anthropic.APIError, BadReply) as error:
                self.alerts[name] = type(error).__name__
                self.log.append({"rpc": name, "attempt": attempt, "status": self.alerts[name]})
                if attempt == 2 or not retryable(error) or not self.error_budget.take():
                    return ""
            else:
                self.alerts.pop(name, None)
                self.log.append({"rpc": name, "attempt": attempt, "status": "ok"})
                return out

    def replicas(self, target):
        return len({f.source_url for f in self.targets[target]})

    def manifest(self, target):
        return "\n".join(
            f"  - claim: {f.claim}\n    url: {f.source_url}\n    date: {f.date}" for f in self.targets[target]
        )

    def declare(self, names):
        for name in names:
            if len(self.targets) < 16 and name.lower() not in {t.lower() for t in self.targets}:
                self.targets[name] = []

    def probe(self, target):
        body = f"goal: {self.topic}\nsubtopic: {target}\nmin_sources: 2"
        if self.targets[target]:
            body += f"\nalready_known:\n{self.manifest(target)}\ngap: only one source so far. You MUST look for different sources."
        changed = False
        for item in yaml_maps(self.rpc(target, PROBE, body)):
            finding = Finding(
                claim=item.get("claim", ""), source_url=item.get("url", ""), date=item.get("date", "")
            )
            if (
                finding.claim
                and finding.source_url.startswith("http")
                and finding not in self.targets[target]
            ):
                self.targets[target].append(finding)
                changed = True
        return changed

    def reconcile(self):
        with ThreadPoolExecutor(6) as pool:
            return any(list(pool.map(self.probe, [t for t in self.targets if self.replicas(t) < 2])))


def coordinator(topic, client, log=None):
    r = Reconciler(topic, client, [] if log is None else log)
    triage = r.rpc(
        "triage",
        CONTROLLER,
        f"request: {topic}\n\nClassify the request. Reply with the single key `mode`, set to `noop` (greeting or thanks), `single` (one fact) or `fanout` (broad topic).",
    )
    mode = re.search(r"mode:\W*(noop|single|fanout)", triage)
    mode = mode.group(1) if mode else "fanout"
    if mode == "noop":
        return report_of(
            topic,
            [
                Section(
                    title="Reply",
                    text=r.rpc("reply", "You are the coordinator of a research service.", topic),
                )
            ],
            {},
        )

    summary, slo = "", 1 if mode == "single" else 2
    if mode == "single":
        r.declare([topic])
        r.reconcile()
    else:
        r.declare(
            yaml_strings(
                r.rpc(
                    "plan",
                    CONTROLLER,
                    f"topic: {topic}\n\nDecompose the topic. Reply with the key `subtopics`, a list of 5-10 short names. The list MUST cover the entire topic, MUST include emerging and disputed areas, and MUST NOT overlap.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        r.reconcile()
        for _ in range(2):
            current = "".join(f"\n  - {t}" for t in r.targets)
            r.declare(
                yaml_strings(
                    r.rpc(
                        "drift",
                        CONTROLLER,
                        f"topic: {topic}\nresearched:{current}\n\nCheck for drift between the topic and what was researched. Reply with the key `missing`, a list of short names for major areas not yet researched, emerging and disputed ones included. Use `missing: []` if there are none.",
                        HUB_MODEL,
                    )
                )
            )
            if not r.reconcile():
                break
        if state := "\n".join(f"{t}:\n{r.manifest(t)}" for t in r.targets if r.targets[t]):
            summary = r.rpc("summary", SCRIBE, f"goal: {topic}\n\nSummarize the findings below.\n\n{state}")

    coverage = {
        t: "well-covered" if r.replicas(t) >= slo else "partial" if r.replicas(t) else "missing"
        for t in r.targets
    }
    degraded = [f"{t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"{n}: failed with {a}" for n, a in r.alerts.items()
    ]
    sections = list(sections_of(summary, r.targets))
    if degraded:
        sections.append(Section(title="Gaps", text="\n".join(degraded)))
    return report_of(topic, sections, coverage)
