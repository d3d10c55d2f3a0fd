# expect: pass
"""An embedded engineer: an explicit state machine, hand-written JSON schemas and specification-style prompts."""

import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def struct(**fields):
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}


STR = {"type": "string"}
STRS = {"type": "array", "items": STR}
S_CLASS = struct(searchers_needed={"type": "string", "enum": ["zero", "one", "many"]})
S_PLAN = struct(partitions=STRS)
S_CHECK = struct(omitted_partitions=STRS)
S_DATA = struct(items={"type": "array", "items": struct(fact=STR, src=STR, date=STR)})
S_TEXT = struct(text=STR)
CTRL = "You are the coordinator. You shall partition requests among subagents and verify that the partitioning is complete."
PROBE = "You are a search subagent. You shall not report a fact without the URL from which it was read."
MERGE = "You are a merge subagent. You shall not introduce facts absent from the input."


def xfer(m, system, text, schema, model=SPOKE_MODEL):
    req = dict(
        model=model,
        max_tokens=8000,
        system=system,
        output_config={"format": {"type": "json_schema", "schema": schema}},
    )
    if system is PROBE:
        req["tools"] = [WEB_SEARCH]
    msgs, rc, out = [{"role": "user", "content": text}], "E_PAUSED", None
    try:
        for _ in range(3):
            r = m["client"].messages.create(messages=msgs, **req)
            if r.stop_reason == "pause_turn":
                msgs = msgs + [{"role": "assistant", "content": r.content}]
                continue
            tool_ok = [type(b.content) is list for b in r.content if b.type == "web_search_tool_result"]
            if r.stop_reason != "end_turn":
                rc = "E_STOP"
            elif tool_ok and True not in tool_ok:
                rc = "E_SEARCH"
            else:
                out, rc = json.loads([b.text for b in r.content if b.type == "text"][-1]), "OK"
            break
    except anthropic.APIError:
        rc = "E_API"
    except (ValueError, IndexError):
        rc = "E_PARSE"
    m["log"].append({"state": m["state"], "rc": rc})
    return out


def srcs(items):
    return sorted({i["src"] for i in items})


def alloc(m, names):
    for name in names:
        if len(m["tbl"]) < 12 and name.upper() not in [k.upper() for k in m["tbl"]]:
            m["tbl"][name] = []


def st_classify(m):
    r = xfer(
        m,
        CTRL,
        f"INPUT: {m['topic']}\nState the number of searchers needed. Greeting: zero. Single fact: one. Broad topic: many.",
        S_CLASS,
    )
    n = r["searchers_needed"] if r else "many"
    if n == "zero":
        r = xfer(m, CTRL, m["topic"], S_TEXT)
        m["head"] = r["text"] if r else "Acknowledged."
        return "DONE"
    if n == "one":
        m["need"] = 1
        alloc(m, [m["topic"]])
        return "SEARCH"
    return "PLAN"


def st_plan(m):
    spec = "R1. Produce 6 to 9 partitions of the topic.\nR2. They shall not overlap.\nR3. Their union shall be the whole topic, experimental and disputed areas included.\nR4. Names shall be 4 words or fewer."
    r = xfer(m, CTRL, f"TOPIC: {m['topic']}\n{spec}", S_PLAN, HUB_MODEL)
    alloc(m, (r and r["partitions"]) or [m["topic"]])
    return "SEARCH"


def st_search(m):
    delta = 0
    for name, items in m["tbl"].items():
        if len(srcs(items)) >= m["need"]:
            continue
        text = f"TOPIC: {m['topic']}\nPARTITION: {name}\nSearch this partition. Return an empty array if no source exists."
        if items:
            text += f"\nKNOWN: {json.dumps(items)}\nDEFICIT: a second source is required. KNOWN items shall not be repeated."
        r = xfer(m, PROBE, text, S_DATA)
        m["fault"][name] = r is None
        for item in r["items"] if r else []:
            if item["src"] and item not in items:
                items.append(item)
                delta += 1
    m["pass"] += 1
    if m["need"] == 1:
        return "DONE"
    return "MERGE" if m["pass"] == 3 or (m["pass"] > 1 and delta == 0) else "VERIFY"


def st_verify(m):
    text = f"TOPIC: {m['topic']}\nSEARCHED: {', '.join(m['tbl'])}\nList by short name the major parts of TOPIC not in SEARCHED, experimental and disputed parts included. The list may be empty."
    r = xfer(m, CTRL, text, S_CHECK, HUB_MODEL)
    alloc(m, r["omitted_partitions"] if r else [])
    return "SEARCH"


def st_merge(m):
    if any(m["tbl"].values()):
        r = xfer(
            m,
            MERGE,
            f"TOPIC: {m['topic']}\nSummarise DATA. Conflicting values shall both be stated.\nDATA: {json.dumps(m['tbl'])}",
            S_TEXT,
        )
        m["head"] = r["text"] if r else "Summary step failed."
    return "DONE"


FSM = {"CLASSIFY": st_classify, "PLAN": st_plan, "SEARCH": st_search, "VERIFY": st_verify, "MERGE": st_merge}


def coordinator(topic, client, log=None):
    m = {"topic": topic, "client": client, "log": [] if log is None else log, "state": "CLASSIFY"}
    m |= {"tbl": {}, "fault": {}, "pass": 0, "need": 2, "head": ""}
    while m["state"] != "DONE":
        m["state"] = FSM[m["state"]](m)

    out = [{"title": "Summary", "text": m["head"], "sources": []}] if m["head"] else []
    cov, gaps = {}, []
    for name, items in m["tbl"].items():
        cov[name] = "well-covered"
        if items:
            out.append(
                {
                    "title": name,
                    "text": "\n".join("{fact} [{src} {date}]".format(**i) for i in items),
                    "sources": srcs(items),
                }
            )
        if len(srcs(items)) < m["need"]:
            cov[name] = "partial" if items else "missing"
            gaps.append(f"{name}: {'search fault' if m['fault'][name] else 'source count below minimum'}")
    if gaps:
        out.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {
        "topic": topic,
        "sections": out,
        "coverage": cov,
        "completeness": (len(cov) - len(gaps)) / len(cov) if cov else 1.0,
    }
