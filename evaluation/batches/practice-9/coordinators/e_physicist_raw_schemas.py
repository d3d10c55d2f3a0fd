# expect: pass
"""Physicist: hand-written JSON schemas, short names, iterates to a fixed point."""

import json
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def obj(**p):
    return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}


def arr(x):
    return {"type": "array", "items": x}


S = {"type": "string"}
SCALE = obj(n_searchers={"type": "integer"})
BASIS = obj(components=arr(S))
RESIDUAL = obj(uncovered=arr(S))
DATA = obj(measurements=arr(obj(result=S, reference_url=S, date=S)))
PAPER = obj(abstract=S, tensions=arr(S))
HEAD = "You coordinate a collaboration writing a review article. Others collect the data; you are responsible for completeness."


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    D, err = {}, {}

    def f(tag, system, text, schema, model=SPOKE_MODEL, **kw):
        m, y, e = [{"role": "user", "content": text}], {}, None
        try:
            for _ in range(3):
                r = client.messages.create(
                    model=model,
                    max_tokens=10000,
                    system=system,
                    messages=m,
                    output_config={"format": {"type": "json_schema", "schema": schema}},
                    **kw,
                )
                if r.stop_reason != "pause_turn":
                    break
                m = m + [{"role": "assistant", "content": r.content}]
            if r.stop_reason == "end_turn":
                y = json.loads([b.text for b in r.content if b.type == "text"][-1])
                bad = [
                    b.content.error_code
                    for b in r.content
                    if b.type == "web_search_tool_result" and hasattr(b.content, "error_code")
                ]
                e = next((c for c in bad if c != "max_uses_exceeded"), None)
            else:
                e = r.stop_reason
        except (anthropic.APIError, ValueError, IndexError) as x:
            e = type(x).__name__
        err[tag] = e
        log.append({"tag": tag, "error": e})
        return y

    def refs(k):
        return sorted({x["reference_url"] for x in D[k]})

    def measure(k):
        text = f"Review subject: {topic}\nRestrict yourself to: {k}\nReport published results, each with reference URL and date. A null result is acceptable."
        if k in err:
            text += "\nThis is a second look: fewer than two independent references exist so far, and we need more."
        if D[k]:
            text += "\nResults in hand: " + json.dumps(D[k], ensure_ascii=False)
        y = f(
            k, "You search the literature on the web and quote it faithfully.", text, DATA, tools=[WEB_SEARCH]
        )
        new = [x for x in y.get("measurements", []) if x["reference_url"] and x not in D[k]]
        D[k] += new
        return len(new)

    def grow(ks):
        n0 = len(D)
        for k in ks:
            if len(D) < 15 and all(k.lower() != j.lower() for j in D):
                D[k] = []
        return len(D) - n0

    N = f(
        "scale",
        HEAD,
        f"Question: {topic}\nEstimate how many searchers this needs: 0 for a mere greeting or thanks, 1 for a single fact, 5 or more for a broad subject.",
        SCALE,
    ).get("n_searchers", 5)
    out = []
    if N == 0:
        out.append(
            {"title": "Reply", "text": f("reply", HEAD, topic, obj(reply=S)).get("reply", ""), "sources": []}
        )
    elif N == 1:
        grow([topic])
        measure(topic)
    else:
        grow(
            f(
                "basis",
                HEAD,
                f"Review subject: {topic}\nDecompose it into 5-8 orthogonal subtopics (a few words each) which span the entire subject. Speculative and disputed branches count.",
                BASIS,
                HUB_MODEL,
            ).get("components")
            or [topic]
        )
        for it in range(3):
            with ThreadPoolExecutor(6) as ex:
                delta = sum(ex.map(measure, [k for k in D if len(refs(k)) < 2]))
            if it < 2:
                delta += grow(
                    f(
                        "residual",
                        HEAD,
                        f"Review subject: {topic}\nSubtopics treated: {json.dumps(list(D))}\nSubtract these from the subject. Which first-order areas remain uncovered, speculative and disputed branches included? Possibly none.",
                        RESIDUAL,
                        HUB_MODEL,
                    ).get("uncovered", [])
                )
            if delta == 0 or all(len(refs(k)) > 1 for k in D):
                break
        if any(D.values()):
            p = f(
                "paper",
                "You write up results obtained by others, adding none of your own.",
                f"Review subject: {topic}\nCombine the findings into an abstract, and list values that are in tension.\n"
                + json.dumps({k: v for k, v in D.items() if v}, ensure_ascii=False),
                PAPER,
            )
            if p:
                out.append(
                    {"title": "Summary", "text": "\n".join([p["abstract"], *p["tensions"]]), "sources": []}
                )

    cov = {
        k: "missing" if not D[k] else "well-covered" if N == 1 or len(refs(k)) > 1 else "partial" for k in D
    }
    out += [
        {
            "title": k,
            "text": " ".join(f"{x['result']} [{x['reference_url']}, {x['date']}]" for x in v),
            "sources": refs(k),
        }
        for k, v in D.items()
        if v
    ]
    g = [f"{k}: {c}." for k, c in cov.items() if c != "well-covered"] + [
        f"{t}: call failed ({e})." for t, e in err.items() if e
    ]
    if g:
        out.append({"title": "Gaps", "text": " ".join(g), "sources": []})
    return {
        "topic": topic,
        "sections": out,
        "coverage": cov,
        "completeness": sum(c == "well-covered" for c in cov.values()) / len(cov) if cov else 1.0,
    }
