# expect: pass
"""Backend engineer: asyncio and raw JSON schemas, no course helpers."""

import asyncio
import json
import logging

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

log = logging.getLogger(__name__)
S = {"type": "string"}


def obj(**p):
    return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}


def arr(x):
    return {"type": "array", "items": x}


ROOT = "Role: coordinator of a pool of research workers. Objective: complete, non-overlapping, cited coverage of the request."


async def rpc(client, system, body, schema, model=SPOKE_MODEL, **kw):
    msgs = [{"role": "user", "content": body}]
    try:
        for _ in range(3):
            r = await client.messages.create(
                model=model,
                max_tokens=8000,
                system=system,
                messages=msgs,
                output_config={"format": {"type": "json_schema", "schema": schema}},
                **kw,
            )
            if r.stop_reason != "pause_turn":
                return json.loads([b.text for b in r.content if b.type == "text"][-1])
            msgs = msgs + [{"role": "assistant", "content": r.content}]
    except (anthropic.APIError, ValueError, IndexError) as exc:
        log.warning("rpc failed: %r", exc)
    return {"error": True}


async def coordinator(topic, client):
    store, errored = {}, set()

    def urls(k):
        return sorted({h["url"] for h in store[k]})

    async def worker(k):
        have = store.setdefault(k, [])
        body = f"parent_request: {topic}\nassigned_scope: {k}\nSearch the web within the assigned scope. Return hits; an empty array if none."
        if have:
            body += f"\nalready_have: {json.dumps(have)}\nNeed additional sources beyond these."
        out = await rpc(
            client,
            "Role: web research worker. Never fabricate a URL.",
            body,
            obj(hits=arr(obj(statement=S, url=S, published=S))),
            tools=[WEB_SEARCH],
        )
        (errored.add if "error" in out else errored.discard)(k)
        have += [h for h in out.get("hits", []) if h["url"] and h not in have]

    route = await rpc(
        client,
        ROOT,
        f"request: {topic}\nSet single_fact to true iff one lookup answers the request.",
        obj(single_fact={"type": "boolean"}),
    )
    sections, need = [], 1 if route.get("single_fact") else 2
    if need == 1:
        await worker(topic)
    else:
        plan = await rpc(
            client,
            ROOT,
            f"request: {topic}\nShard into 6-10 disjoint subtopics (short names) covering the entire space, incl. emerging and disputed areas.",
            obj(shards=arr(S)),
            HUB_MODEL,
        )
        await asyncio.gather(*map(worker, dict.fromkeys(plan.get("shards") or [topic])))
        for _ in range(2):
            audit = await rpc(
                client,
                ROOT,
                f"request: {topic}\nassigned: {json.dumps(list(store))}\nList areas of the request that nothing assigned covers, incl. emerging and disputed. Empty if none.",
                obj(uncovered=arr(S)),
                HUB_MODEL,
            )
            todo = [k for k in store if len(urls(k)) < 2] + [
                k for k in dict.fromkeys(audit.get("uncovered", [])) if k not in store
            ][:8]
            before = sum(map(len, store.values()))
            await asyncio.gather(*map(worker, todo))
            if sum(map(len, store.values())) == before:
                break
        out = await rpc(
            client,
            "Role: synthesis worker. Input is your only evidence.",
            f"request: {topic}\nSummarize the findings and list conflicting figures.\n{json.dumps(store)}",
            obj(summary=S, conflicts=arr(S)),
        )
        sections.append(
            {
                "title": "Summary",
                "text": "\n".join([out.get("summary", "Synthesis failed."), *out.get("conflicts", [])]),
                "sources": [],
            }
        )
    cov = {k: "well-covered" if len(urls(k)) >= need else "partial" if urls(k) else "missing" for k in store}
    sections += [
        {
            "title": k,
            "text": " ".join(f"{h['statement']} ({h['url']}, {h['published']})" for h in v),
            "sources": urls(k),
        }
        for k, v in store.items()
        if v
    ]
    gaps = [
        f"{k}: {'search failed' if k in errored else 'too few sources'}"
        for k in cov
        if cov[k] != "well-covered"
    ]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    return {"topic": topic, "sections": sections, "coverage": cov, "completeness": 1 - len(gaps) / len(cov)}
