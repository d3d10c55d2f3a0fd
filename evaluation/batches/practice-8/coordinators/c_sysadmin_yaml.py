# expect: pass
"""A sysadmin: runbook prompts in capitals, YAML-like replies read by hand, and a shared retry budget."""

import re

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

UNITS = {
    "control": (
        "ROLE: coordinator for a pool of research agents. You plan and review. All traffic goes through you.",
        [],
    ),
    "probe": (
        "ROLE: web search agent. Report ONLY what search returns. DO NOT fabricate URLs.",
        [WEB_SEARCH],
    ),
    "rollup": ("ROLE: synthesis agent. No network. Use the supplied findings ONLY.", []),
}


def unquote(value):
    return value.strip().strip("\"'")


def yaml_list(text):
    return [unquote(v) for v in re.findall(r"(?m)^\s*- +(.+)$", text) if unquote(v).lower() != "none"]


def yaml_findings(text):
    entries = []
    for key, value in re.findall(r"(?m)^[\s-]*(claim|url|date):[ \t]*(.*)$", text):
        if key == "claim":
            entries.append({})
        if entries:
            entries[-1][key] = unquote(value)
    return [
        Finding(claim=e["claim"], source_url=e["url"], date=e.get("date", ""))
        for e in entries
        if e.get("url", "").startswith("http")
    ]


def yaml_dump(findings):
    return "\n".join(f"- claim: {f.claim}\n  url: {f.source_url}\n  date: {f.date}" for f in findings) or "[]"


def health(findings):
    replicas = len({f.source_url for f in findings})
    return "well-covered" if replicas > 1 else "partial" if replicas == 1 else "missing"


def coordinator(topic, client, log=None):
    syslog = [] if log is None else log
    inventory, down, masked, retries = {}, {}, set(), Budget(4)

    def execute(unit, job, stdin, model=SPOKE_MODEL):
        for last in (False, True):
            try:
                stdout = run_agent(new_agent(UNITS[unit][0], stdin, UNITS[unit][1], model), client)
            except (anthropic.APIError, BadReply) as err:
                code = getattr(err, "status_code", None)
                fatal = getattr(err, "kind", "") == "permanent" or (
                    code is not None and code < 500 and code not in (408, 409, 429)
                )
                down[job] = f"{type(err).__name__}, {'permanent' if fatal else 'transient'}"
                syslog.append({"unit": unit, "job": job, "msg": down[job]})
                if fatal:
                    masked.add(job)
                if fatal or last or not retries.take():
                    return ""
            else:
                down.pop(job, None)
                syslog.append({"unit": unit, "job": job, "msg": "ok"})
                return stdout

    def probe(target):
        stdin = f"OBJECTIVE: {topic}\nTARGET SUBTOPIC: {target}\n"
        if target in inventory:
            stdin += f"PROBLEM: fewer than 2 sources. Find NEW ones.\nALREADY KNOWN:\n{yaml_dump(inventory[target])}\n"
        stdin += "OUTPUT: a YAML list in a code block. Keys per entry, in order: claim, url, date. One line per value. No results -> []"
        known = inventory.setdefault(target, [])
        delta = [f for f in yaml_findings(execute("probe", target, stdin)) if f not in known]
        known.extend(delta)
        return len(delta)

    def provision(targets):
        return sum(probe(t) for t in targets if t.lower() not in [k.lower() for k in inventory])

    level = re.search(
        r"level:\W*(\w+)",
        execute(
            "control",
            "triage",
            f"TICKET: {topic}\nOUTPUT: one YAML line, `level: noop` (greeting), "
            "`level: lookup` (single fact) or `level: full` (broad topic).",
        ).lower(),
    )
    level = level[1] if level else "full"
    if level == "noop":
        coverage, out = {}, [Section(title="Reply", text=execute("control", "reply", topic))]
    elif level == "lookup":
        coverage = {topic: "well-covered" if probe(topic) else "missing"}
        out = sections_of("", inventory)
    else:
        provision(
            yaml_list(
                execute(
                    "control",
                    "plan",
                    f"OBJECTIVE: {topic}\nTASK: divide into 6-8 subtopics. MUST cover everything, incl. emerging/disputed "
                    "areas. MUST NOT overlap.\nOUTPUT: flat YAML list of short names, no comments.",
                    HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            changed = sum(
                probe(t)
                for t in list(inventory)
                if health(inventory[t]) != "well-covered" and t not in masked
            )
            drift = execute(
                "control",
                "diff",
                f"OBJECTIVE: {topic}\nRESEARCHED: {'; '.join(inventory)}\nTASK: name major areas of the objective that are NOT "
                "researched, incl. emerging/disputed.\nOUTPUT: flat YAML list of short names, one per line, or [] if clean.",
                HUB_MODEL,
            )
            if not changed + provision(yaml_list(drift)[:8]):
                break
        coverage = {t: health(f) for t, f in inventory.items()}
        up = {t: f for t, f in inventory.items() if f}
        dump = "\n".join(f"{t}:\n{yaml_dump(f)}" for t, f in up.items())
        out = sections_of(
            execute(
                "rollup",
                "rollup",
                f"OBJECTIVE: {topic}\nTASK: prose summary with URLs. Call out conflicting sources.\n"
                f"FINDINGS:\n{dump}",
            )
            if up
            else "",
            up,
        )
    alarms = [f"{t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"{job}: FAILED ({why})" for job, why in down.items()
    ]
    return report_of(
        topic, out + [Section(title="Gaps", text="\n".join(alarms))] if alarms else out, coverage
    )
