# expect: pass
"""A backend web developer: asyncio, hand-written JSON schemas and a plain dict as the response."""

import asyncio
import json

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH


def obj(**props):
    return {"type": "object", "properties": props, "required": list(props), "additionalProperties": False}


def arr(item):
    return {"type": "array", "items": item}


STR = {"type": "string"}
ROUTE = obj(route={"type": "string", "enum": ["smalltalk", "lookup", "research"]})
HITS = obj(results=arr(obj(statement=STR, url=STR, published=STR)))

ORCH = "You're the orchestrator of a research service. You route requests, scope the work and audit what workers return."
WORKER = "You're a stateless search worker. Query the web and return sourced results only. No hits means an empty array."
REDUCER = "You're the synthesis worker. Merge the payload you receive; no outside knowledge."


class Service:
    def __init__(self, client, log):
        self.client, self.log = client, log
        self.errors, self.slots = {}, asyncio.Semaphore(6)

    async def rpc(self, op, model, system, body, schema, **extra):
        # the SDK already retries 429/5xx with backoff, so no retry layer on top
        messages, limit, error = [{"role": "user", "content": body}], 6000, "did not finish"
        try:
            for _ in range(3):
                async with self.slots:
                    res = await self.client.messages.create(
                        model=model,
                        system=system,
                        messages=messages,
                        max_tokens=limit,
                        output_config={"format": {"type": "json_schema", "schema": schema}},
                        **extra,
                    )
                if res.stop_reason == "pause_turn":
                    messages = messages + [{"role": "assistant", "content": res.content}]
                elif res.stop_reason == "max_tokens":
                    limit = 16000
                elif res.stop_reason != "end_turn":
                    error = res.stop_reason
                    break
                else:
                    data = json.loads([b.text for b in res.content if b.type == "text"][-1])
                    codes = [
                        getattr(b.content, "error_code", None)
                        for b in res.content
                        if b.type == "web_search_tool_result"
                    ]
                    if codes and all(codes) and not data.get("results"):
                        error = codes[0]
                        break
                    self.errors.pop(op, None)
                    self.log.append({"op": op, "status": "ok"})
                    return data
        except (anthropic.APIError, json.JSONDecodeError, IndexError) as exc:
            error = type(exc).__name__
        self.errors[op] = error
        self.log.append({"op": op, "status": error})
        return {}


def urls(hits):
    return list(dict.fromkeys(h["url"] for h in hits))


def render(title, hits):
    return {
        "title": title,
        "sources": urls(hits),
        "text": "\n".join(f"{h['statement']} ({h['url']}, {h['published']})" for h in hits),
    }


async def coordinator(topic, client, log=None):
    svc = Service(client, log if log is not None else [])
    store, sections, coverage = {}, [], {}

    async def fetch(scope, again=False):
        body = f"Parent request: {topic}\nYour scope: {scope}\nSearch this scope only. Each result needs statement, url, published."
        if again:
            body += f"\nWe need at least two distinct sources. Already stored, don't resend: {json.dumps(store[scope])}"
        data = await svc.rpc(f"search:{scope}", SPOKE_MODEL, WORKER, body, HITS, tools=[WEB_SEARCH])
        new = [h for h in data.get("results", []) if h["url"] and h not in store[scope]]
        store[scope] += new
        return len(new)

    def register(scopes):
        added = []
        for scope in map(str.strip, scopes):
            if scope and scope.lower() not in {s.lower() for s in store}:
                store[scope] = []
                added.append(scope)
        return added

    routed = await svc.rpc(
        "route",
        SPOKE_MODEL,
        ORCH,
        "Classify the request. smalltalk = nothing to look up, lookup = "
        f"a single fact, research = anything broader.\nRequest: {topic}",
        ROUTE,
    )
    route = routed.get("route", "research")
    if route == "smalltalk":
        data = await svc.rpc("reply", SPOKE_MODEL, ORCH, topic, obj(reply=STR))
        sections.append({"title": "Reply", "text": data.get("reply", ""), "sources": []})
    elif route == "lookup":
        store[topic] = []
        coverage[topic] = "well-covered" if await fetch(topic) else "missing"
    else:
        plan = await svc.rpc(
            "plan",
            HUB_MODEL,
            ORCH,
            f"Request: {topic}\nDecompose into 6-9 non-overlapping subtopics (short "
            "labels). Full breadth, incl. emerging and contested areas.",
            obj(subtopics=arr(STR)),
        )
        await asyncio.gather(*map(fetch, register(plan.get("subtopics") or [topic])))
        for _ in range(2):
            audit = await svc.rpc(
                "audit",
                HUB_MODEL,
                ORCH,
                f"Request: {topic}\nAssigned: {json.dumps(list(store))}\n"
                "Audit against the request itself. Return major areas nobody was assigned, incl. emerging "
                "or contested. Empty array if complete.",
                obj(uncovered=arr(STR)),
            )
            weak = [s for s in store if len(urls(store[s])) < 2]
            jobs = [fetch(s, True) for s in weak] + [
                fetch(s) for s in register(audit.get("uncovered", [])[:8])
            ]
            if not sum(await asyncio.gather(*jobs)):
                break
        coverage = {
            s: {0: "missing", 1: "partial"}.get(len(urls(h)), "well-covered") for s, h in store.items()
        }
        if any(store.values()):
            merged = await svc.rpc(
                "synthesis",
                SPOKE_MODEL,
                REDUCER,
                f"Parent request: {topic}\nSummarize the findings and "
                f"list conflicts between sources, citing urls.\n{json.dumps(store)}",
                obj(summary=STR, conflicts=arr(STR)),
            )
            for title, text in (
                ("Summary", merged.get("summary")),
                ("Conflicts", "\n".join(merged.get("conflicts", []))),
            ):
                if text:
                    sections.append({"title": title, "text": text, "sources": []})

    sections += [render(s, hits) for s, hits in store.items() if hits]
    gaps = [f"{s}: {c}" for s, c in coverage.items() if c != "well-covered"]
    gaps += [f"{op} failed: {why}" for op, why in svc.errors.items()]
    if gaps:
        sections.append({"title": "Gaps", "text": "\n".join(gaps), "sources": []})
    ok = list(coverage.values()).count("well-covered")
    return {
        "topic": topic,
        "sections": sections,
        "coverage": coverage,
        "completeness": ok / len(coverage) if coverage else 1.0,
    }
