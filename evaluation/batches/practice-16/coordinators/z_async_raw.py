# expect: pass
import asyncio
import json
import logging

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

log = logging.getLogger("research")
S = {"type": "string"}


def obj(**p):
    return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}


def arr(x):
    return {"type": "array", "items": x}


HITS = obj(hits=arr(obj(statement=S, url=S, published=S)))
LEAD = "Role: research coordinator. Objective: full topic coverage, sourced claims, declared gaps."


async def coordinator(topic, client):
    errors, store, gate = [], {}, asyncio.Semaphore(6)

    async def rpc(tag, system, prompt, schema, model=SPOKE_MODEL, **extra):
        messages, limit = [{"role": "user", "content": prompt}], 4000
        try:
            for _ in range(3):
                async with gate:
                    r = await client.messages.create(
                        model=model,
                        max_tokens=limit,
                        system=system,
                        messages=messages,
                        output_config={"format": {"type": "json_schema", "schema": schema}},
                        **extra,
                    )
                log.info("%s %s", tag, r.stop_reason)
                if r.stop_reason == "pause_turn":
                    messages = messages + [{"role": "assistant", "content": r.content}]
                elif r.stop_reason == "max_tokens":
                    limit *= 2
                else:
                    return json.loads([b.text for b in r.content if b.type == "text"][-1])
            raise ValueError("unfinished")
        except (anthropic.APIError, ValueError, IndexError) as e:
            log.info("%s failed: %s", tag, e)
            errors.append(f"{tag}: failed with {type(e).__name__}")
            return {}

    def urls(k):
        return sorted({h["url"] for h in store[k]})

    async def fetch(k):
        prompt = f"goal: {topic}\nsubtopic: {k}\nSearch the web and return sourced statements."
        if k in store:
            prompt += f"\nPrevious pass was short of 2 sources. Need new ones.\nalready_have: {json.dumps(store[k])}"
        have = store.setdefault(k, [])
        out = await rpc(
            k, "Role: web search worker. No unsourced statements.", prompt, HITS, tools=[WEB_SEARCH]
        )
        new = [h for h in out.get("hits", []) if h["url"] and h not in have]
        have += new
        return len(new)

    route = await rpc(
        "route",
        LEAD,
        f"Classify the query.\nquery: {topic}",
        obj(route={"type": "string", "enum": ["chitchat", "lookup", "research"]}),
    )
    kind, sections = route.get("route", "research"), []
    if kind == "chitchat":
        return dict(
            topic=topic,
            sections=[dict(title="Reply", text="Happy to help. Send a topic any time.", sources=[])],
            coverage={},
            completeness=0.0,
        )
    if kind == "lookup":
        await fetch(topic)
    else:
        plan = await rpc(
            "plan",
            LEAD,
            f"topic: {topic}\nShard into 5-10 disjoint subtopics (short names). Exhaustive: include emerging and contested areas.",
            obj(shards=arr(S)),
            HUB_MODEL,
        )
        await asyncio.gather(*map(fetch, list(dict.fromkeys(plan.get("shards") or [topic]))[:12]))
        for _ in range(2):
            diff = await rpc(
                "diff",
                LEAD,
                f"topic: {topic}\nresearched: {json.dumps(list(store))}\nDiff against the entire topic, emerging and contested areas included. Return major areas not yet researched.",
                obj(uncovered=arr(S)),
                HUB_MODEL,
            )
            todo = [k for k in store if len(urls(k)) < 2]
            todo += [
                k for k in dict.fromkeys(diff.get("uncovered", [])) if k.lower() not in map(str.lower, store)
            ][:8]
            if not sum(await asyncio.gather(*map(fetch, todo))):
                break
        if any(store.values()):
            out = await rpc(
                "reduce",
                "Role: synthesis worker. Use the input only.",
                f"goal: {topic}\nSummarize and list conflicts between sources.\nfindings: {json.dumps(store)}",
                obj(summary=S, conflicts=arr(S)),
            )
            sections += [
                dict(title=t, text=x, sources=[])
                for t, x in [
                    ("Summary", out.get("summary")),
                    ("Conflicts", "\n".join(out.get("conflicts", []))),
                ]
                if x
            ]
    need = 1 if kind == "lookup" else 2
    cov = {k: "well-covered" if len(urls(k)) >= need else "partial" if urls(k) else "missing" for k in store}
    sections += [
        dict(
            title=k,
            text="\n".join("{statement} ({url}, {published})".format(**h) for h in v),
            sources=urls(k),
        )
        for k, v in store.items()
        if v
    ]
    gaps = [f"{k}: {v}" for k, v in cov.items() if v != "well-covered"]
    if gaps or errors:
        sections.append(dict(title="Gaps", text="\n".join(gaps + errors), sources=[]))
    return dict(topic=topic, sections=sections, coverage=cov, completeness=1 - len(gaps) / len(cov))
