# expect: pass
# no pydantic, plain dicts all the way
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

S = {"type": "string"}
arr = lambda x: {"type": "array", "items": x}
obj = lambda **p: {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}
BOSS = (
    "Role: coordinator of a multi-agent research system. Priorities: breadth, sourcing, honesty about gaps."
)


def ask(client, errs, system, prompt, schema, model=SPOKE_MODEL, **kw):
    msgs = [{"role": "user", "content": prompt}]
    try:
        for _ in range(3):
            r = client.messages.create(
                model=model,
                system=system,
                max_tokens=8000,
                messages=msgs,
                output_config={"format": {"type": "json_schema", "schema": schema}},
                **kw,
            )
            if r.stop_reason != "pause_turn":
                break
            msgs = msgs + [{"role": "assistant", "content": r.content}]
        return json.loads([b.text for b in r.content if b.type == "text"][-1])
    except (anthropic.APIError, ValueError, IndexError) as e:
        errs.append(type(e).__name__)
        return {}


def coordinator(topic, client):
    errs, db, failed = [], {}, set()
    urls = lambda k: sorted({e["link"] for e in db[k]})
    fmt = lambda k: "\n".join("* {text} [{link}, {when}]".format(**e) for e in db[k])

    def dig(k):
        p = f"Goal: {topic}\nFocus: {k}\nCollect evidence. One claim per item, with link and publication date."
        if k in db:
            p += "\nGap: fewer than two sources. Need new ones.\nKnown:\n" + (fmt(k) or "none")
        r = ask(
            client,
            errs,
            "Role: web search agent.",
            p,
            obj(evidence=arr(obj(text=S, link=S, when=S))),
            tools=[WEB_SEARCH],
        )
        (failed.discard if r else failed.add)(k)
        db.setdefault(k, [])
        db[k] += [e for e in r.get("evidence", []) if e["link"] and e not in db[k]]

    size = ask(
        client,
        errs,
        BOSS,
        f"Query: {topic}\nRate complexity. none = small talk, simple = one fact, complex = broad research.",
        obj(complexity={"type": "string", "enum": ["none", "simple", "complex"]}),
    ).get("complexity", "complex")
    out = []
    if size == "none":
        out.append(
            {
                "title": "Reply",
                "text": ask(client, errs, BOSS, topic, obj(reply=S)).get("reply", "Hello."),
                "sources": [],
            }
        )
    elif size == "simple":
        dig(topic)
    else:
        plan = ask(
            client,
            errs,
            BOSS,
            f"Topic: {topic}\nDecompose into 5-10 distinct subtopics, short names. Full breadth, "
            "incl. emerging and disputed areas.",
            obj(parts=arr(S)),
            HUB_MODEL,
        ).get("parts") or [topic]
        for k in list(dict.fromkeys(plan))[:12]:
            dig(k)
        for _ in range(2):
            holes = ask(
                client,
                errs,
                BOSS,
                f"Topic: {topic}\nCovered: {json.dumps(list(db))}\nName major areas of the topic not "
                "covered, incl. emerging and disputed. Empty if none.",
                obj(uncovered=arr(S)),
                HUB_MODEL,
            ).get("uncovered", [])
            holes = [h for h in dict.fromkeys(holes) if h.lower() not in map(str.lower, db)][: 12 - len(db)]
            n = sum(map(len, db.values()))
            for k in [k for k in db if len(urls(k)) < 2] + holes:
                dig(k)
            if n == sum(map(len, db.values())):
                break
        if any(db.values()):
            s = ask(
                client,
                errs,
                "Role: synthesis agent. No outside knowledge.",
                f"Goal: {topic}\nCombine the findings. Note contradictions.\n"
                + "\n".join(f"{k}:\n{fmt(k)}" for k in db if db[k]),
                obj(overview=S, contradictions=arr(S)),
            )
            out.append(
                {
                    "title": "Summary",
                    "text": "\n".join([s.get("overview", "n/a"), *s.get("contradictions", [])]),
                    "sources": [],
                }
            )
    cov = {
        k: "missing" if not db[k] else "well-covered" if size == "simple" or len(urls(k)) > 1 else "partial"
        for k in db
    }
    out += [{"title": k, "text": fmt(k), "sources": urls(k)} for k in db if db[k]]
    bad = [
        f"{k}: {v} ({'search failed' if k in failed else 'not enough sources retrieved'})"
        for k, v in cov.items()
        if v != "well-covered"
    ]
    if bad or errs:
        out.append({"title": "Gaps", "text": "\n".join(bad + sorted(set(errs))), "sources": []})
    return {
        "topic": topic,
        "sections": out,
        "coverage": cov,
        "completeness": 1 - len(bad) / len(cov) if cov else 1.0,
    }
