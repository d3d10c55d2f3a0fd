# expect: pass
"""Karthik, 27, backend engineer. Async, raw JSON schemas."""

import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def obj(**p):
    return {"type": "object", "properties": p, "required": list(p), "additionalProperties": False}


S = {"type": "string"}
STRS = {"type": "array", "items": S}
HITS = obj(hits={"type": "array", "items": obj(fact=S, link=S, published=S)})
CTRL = "You are the coordinator service of a research pipeline. You route queries and shard work; workers do the searching."


async def rpc(client, system, payload, schema, model=SPOKE_MODEL, **kw):
    msgs = [{"role": "user", "content": payload}]
    for _ in range(3):
        try:
            r = await client.messages.create(
                model=model,
                max_tokens=8000,
                system=system,
                messages=msgs,
                output_config={"format": {"type": "json_schema", "schema": schema}},
                **kw,
            )
            if r.stop_reason == "pause_turn":
                msgs = msgs + [{"role": "assistant", "content": r.content}]
                continue
            return json.loads([b.text for b in r.content if b.type == "text"][-1])
        except (anthropic.APIError, ValueError, IndexError):
            break
    return None


async def coordinator(topic, client):
    store, errored = {}, set()
    links = lambda k: sorted({h["link"] for h in store[k]})

    async def worker(key):
        job = {
            "overall_goal": topic,
            "subtopic": key,
            "instruction": "Search for this subtopic only and return facts with link and publish date.",
        }
        if key in store:
            job |= {
                "already_known": store[key],
                "gap": "Less than 2 distinct sources. Kindly find different ones.",
            }
        out = await rpc(
            client,
            "You are a stateless web search worker. Return only what the sources say.",
            json.dumps(job, indent=1, ensure_ascii=False),
            HITS,
            tools=[WEB_SEARCH],
        )
        bucket = store.setdefault(key, [])
        if out is None:
            errored.add(key)
        else:
            errored.discard(key)
            bucket += [h for h in out["hits"] if h["link"] and h not in bucket]

    route = await rpc(
        client,
        CTRL,
        f"query: {topic}\nCan one lookup answer this query?",
        obj(is_simple_lookup={"type": "boolean"}),
    )
    quorum, sections = 2, []
    if route and route["is_simple_lookup"]:
        quorum = 1
        await worker(topic)
    else:
        plan = await rpc(
            client,
            CTRL,
            f"topic: {topic}\nShard this into 5-10 disjoint subtopics covering the full space, incl. emerging and contested ones. Names only.",
            obj(shards=STRS),
            HUB_MODEL,
        )
        await asyncio.gather(*map(worker, dict.fromkeys(plan["shards"] if plan else [topic])))
        for _ in range(2):
            diff = await rpc(
                client,
                CTRL,
                f"topic: {topic}\nassigned: {json.dumps(list(store))}\nWhich areas of the topic were never assigned (emerging/contested too)? Empty if none.",
                obj(unassigned=STRS),
                HUB_MODEL,
            )
            new = [
                k for k in (diff or {}).get("unassigned", []) if k.lower() not in {x.lower() for x in store}
            ]
            queue = [k for k in store if len(links(k)) < 2] + new
            if not queue:
                break
            await asyncio.gather(*map(worker, dict.fromkeys(queue)))
        tldr = await rpc(
            client,
            "You are the synthesis worker. Use the input only.",
            f"goal: {topic}\nMerge these results into a short summary and flag conflicts.\n{json.dumps(store)}",
            obj(summary=S),
        )
        if tldr:
            sections.append({"title": "Summary", "text": tldr["summary"], "sources": []})
    coverage = {}
    for k, hits in store.items():
        coverage[k] = "well-covered" if len(links(k)) >= quorum else "partial" if hits else "missing"
        text = "\n".join(f"{h['fact']} [{h['link']}]" for h in hits)
        sections.append(
            {
                "title": k,
                "text": text or ("Search failed." if k in errored else "No sources found."),
                "sources": links(k),
            }
        )
    return dict(
        topic=topic,
        sections=sections,
        coverage=coverage,
        completeness=sum(v == "well-covered" for v in coverage.values()) / len(coverage),
    )
