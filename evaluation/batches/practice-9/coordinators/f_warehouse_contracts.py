# expect: pass
"""A data engineer: hand-written JSON Schemas as data contracts, raw SDK calls, and a plain dict out."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def obj(**fields):
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


STR = {"type": "string"}
STRS = {"type": "array", "items": STR}
HUB = "Role: coordinator of a research pipeline. You partition work across worker agents and audit the result for completeness."
STAGES = {
    "route": (
        SPOKE_MODEL,
        HUB,
        obj(route={"type": "string", "enum": ["chat", "lookup", "research"]}, chat_reply=STR),
    ),
    "partition": (HUB_MODEL, HUB, obj(partitions=STRS)),
    "audit": (HUB_MODEL, HUB, obj(uncovered=STRS)),
    "extract": (
        SPOKE_MODEL,
        "Role: extraction worker. Search the web and emit one row per sourced fact. Zero rows is a valid result.",
        obj(rows={"type": "array", "items": obj(fact=STR, url=STR, published=STR)}),
    ),
    "rollup": (
        SPOKE_MODEL,
        "Role: synthesis worker. Input rows are your only source of truth.",
        obj(summary=STR, discrepancies=STRS),
    ),
}


class StageError(Exception):
    pass


def execute(client, stage, payload):
    model, system, schema = STAGES[stage]
    request = dict(
        model=model, system=system, max_tokens=8000, messages=[{"role": "user", "content": payload}]
    )
    request["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
    if stage == "extract":
        request["tools"] = [WEB_SEARCH]
    for _ in range(3):
        reply = client.messages.create(**request)
        if reply.stop_reason != "pause_turn":
            break
        request["messages"] = request["messages"] + [{"role": "assistant", "content": reply.content}]
    texts = [b.text for b in reply.content if b.type == "text"]
    if reply.stop_reason != "end_turn" or not texts:
        raise StageError(f"stop_reason={reply.stop_reason}")
    data = json.loads(texts[-1])
    codes = [
        getattr(b.content, "error_code", None) for b in reply.content if b.type == "web_search_tool_result"
    ]
    if not data.get("rows") and any(c not in (None, "max_uses_exceeded") for c in codes):
        raise StageError("search tool error")
    return data


def coordinator(topic, client, log=None):
    log = log if log is not None else []
    table, dead_letters = {}, {}

    def run(stage, key, payload):
        try:  # the SDK has already retried anything retryable
            data = execute(client, stage, payload)
            dead_letters.pop(f"{stage}/{key}", None)
        except (anthropic.APIError, StageError, json.JSONDecodeError) as exc:
            data, dead_letters[f"{stage}/{key}"] = {}, str(exc)
        log.append({"stage": stage, "key": key, "ok": bool(data)})
        return data

    def extract(key):
        payload = f"goal: {topic}\npartition: {key}\nStay inside this partition. Target: 2+ distinct URLs."
        if key in table:
            payload += f"\nBackfill run: source count is below target. Need new sources. Already loaded, skip these: {json.dumps(table[key])}"
        return run("extract", key, payload).get("rows", [])

    def load(keys):
        with ThreadPoolExecutor(8) as pool:
            batches = list(pool.map(extract, keys))
        inserted = 0
        for key, rows in zip(keys, batches):
            target = table.setdefault(key, [])
            for row in rows:
                if row["url"] and row not in target:
                    target.append(row)
                    inserted += 1
        return inserted

    def urls(key):
        return sorted({row["url"] for row in table[key]})

    def new_keys(names):
        out = []
        for name in map(str.strip, names):
            if name and name.lower() not in [k.lower() for k in [*table, *out]]:
                out.append(name)
        return out[:12]

    routed = run(
        "route",
        "-",
        f"Classify the input. lookup = one fact answers it. research = broad subject. chat = greeting or thanks (fill chat_reply only then).\ninput: {topic}",
    )
    route, sections, needed = routed.get("route", "research"), [], 2
    if route == "chat":
        sections.append({"title": "Reply", "text": routed["chat_reply"], "sources": []})
    elif route == "lookup":
        needed = 1
        load([topic])
    else:
        plan = run(
            "partition",
            "-",
            f"topic: {topic}\nSplit into 6-10 non-overlapping subtopics, short names. Union must equal the whole topic, emerging and contested areas included. No catch-all bucket.",
        )
        load(new_keys(plan.get("partitions", [])) or [topic])
        for n in (1, 2):
            audit = run(
                "audit",
                n,
                f"topic: {topic}\nresearched: {json.dumps(list(table))}\nDiff against the full topic. Return major areas (emerging and contested too) absent from the researched list, as short names. Empty array if none.",
            )
            keys = [k for k in table if len(urls(k)) < 2] + new_keys(audit.get("uncovered", []))
            if not keys or not load(keys):
                break
        if any(table.values()):
            out = run(
                "rollup",
                "-",
                f"goal: {topic}\nSummarize the rows. Where two rows disagree, list both values with URL and date under discrepancies.\n{json.dumps(table, indent=1)}",
            )
            if out.get("summary"):
                sections.append({"title": "Summary", "text": out["summary"], "sources": []})
            if out.get("discrepancies"):
                sections.append(
                    {"title": "Conflicts", "text": "\n".join(out["discrepancies"]), "sources": []}
                )

    coverage = {
        k: "well-covered" if len(urls(k)) >= needed else "partial" if urls(k) else "missing" for k in table
    }
    for key, rows in table.items():
        if rows:
            text = "\n".join(f"{r['fact']} ({r['url']}, {r['published']})" for r in rows)
            sections.append({"title": key, "text": text, "sources": urls(key)})
    gaps = [f"{k}: {len(urls(k))} source(s)" for k, v in coverage.items() if v != "well-covered"]
    gaps += [f"{k} failed: {v}" for k, v in dead_letters.items()]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    share = list(coverage.values()).count("well-covered") / len(coverage) if coverage else 1.0
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": share}
