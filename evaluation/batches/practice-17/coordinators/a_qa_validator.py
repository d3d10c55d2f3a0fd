# expect: pass
"""Tester by trade: validate every reply, re-ask once, and keep only URLs that the search tool returned."""

import json
import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Finding, Section, report_of, sections_of

COORDINATOR = "You are the coordinator of a research team. Acceptance criteria: complete coverage, sourced claims, declared gaps."


def fenced_json(text):
    blocks = re.findall(r"```(?:json)?\s*(.*?)```", text, re.S)
    value = json.loads(blocks[-1] if blocks else text)
    if not isinstance(value, dict):
        raise ValueError("expected a JSON object")
    return value


def verdict(found):
    return {0: "missing", 1: "partial"}.get(len({f.source_url for f in found}), "well-covered")


def coordinator(topic, client):
    defects, results = [], {}

    def send(system, prompt, model=SPOKE_MODEL, **kw):
        try:
            reply = client.messages.create(
                model=model,
                max_tokens=6000,
                system=system,
                messages=[{"role": "user", "content": prompt}],
                **kw,
            )
        except anthropic.APIError as error:
            defects.append(f"Request failed: {error}")
            return None, set()
        seen = set()
        for block in reply.content:
            if block.type == "web_search_tool_result":
                if isinstance(block.content, list):
                    seen |= {hit.url for hit in block.content}
                elif block.content.error_code != "max_uses_exceeded":
                    defects.append(f"Search failed: {block.content.error_code}")
        return "".join(b.text for b in reply.content if b.type == "text"), seen

    def expect(key, example, system, prompt, **kw):
        prompt += f"\n\nEnd your reply with a ```json code block in this shape:\n{json.dumps({key: example})}"
        for _ in range(2):
            text, seen = send(system, prompt, **kw)
            if text is None:
                return None, seen
            try:
                return fenced_json(text)[key], seen
            except (ValueError, KeyError):
                prompt += "\nThe code block must be valid JSON."
        defects.append(f"Could not read '{key}' from a reply.")
        return None, set()

    def investigate(name):
        have = results.setdefault(name, [])
        prompt = f"Research goal: {topic}\nSubtopic under investigation: {name}\nCopy source URLs exactly. Use an empty list if nothing is found."
        if have:
            prompt += "\nAlready known (a second source is needed): " + json.dumps(
                [f.model_dump() for f in have]
            )
        rows, seen = expect(
            "evidence",
            [{"claim": "string", "source": "url", "date": "string"}],
            "You are a web search subagent.",
            prompt,
            tools=[WEB_SEARCH],
        )
        for row in rows or []:
            f = Finding(
                claim=str(row.get("claim")), source_url=str(row.get("source")), date=str(row.get("date"))
            )
            if f.source_url in seen and f not in have:
                have.append(f)

    summary = ""
    if (
        expect("scope", "single_fact or broad", COORDINATOR, f"Determine the scope of this query: {topic}")[0]
        == "single_fact"
    ):
        investigate(topic)
        coverage = {topic: "well-covered" if results[topic] else "missing"}
    else:
        plan, _ = expect(
            "subtopics",
            ["short name"],
            COORDINATOR,
            f"Topic: {topic}\nList 5-9 distinct subtopics covering all of it, including edge cases such as emerging and disputed areas.",
            model=HUB_MODEL,
        )
        for name in dict.fromkeys(plan or [topic]):
            investigate(name)
        for _ in range(2):
            holes, _ = expect(
                "not_covered",
                ["short name"],
                COORDINATOR,
                f"Topic: {topic}\nResearched: {', '.join(results)}\nVerify coverage against the topic, not the plan. Which areas are not covered, including emerging and disputed ones? The list may be empty.",
                model=HUB_MODEL,
            )
            baseline = sum(map(len, results.values()))
            for name in [n for n in results if verdict(results[n]) != "well-covered"] + [
                h for h in holes or [] if h.lower() not in map(str.lower, results)
            ][: max(0, 12 - len(results))]:
                investigate(name)
            if baseline == sum(map(len, results.values())):
                break
        coverage = {n: verdict(f) for n, f in results.items()}
        evidence = "\n".join(f"- {f.claim} ({f.source_url}, {f.date})" for fs in results.values() for f in fs)
        if evidence:
            summary = (
                send(
                    "You are a synthesis subagent. Use the evidence only.",
                    f"Research goal: {topic}\nSummarize, and report inconsistencies between sources.\n{evidence}",
                )[0]
                or ""
            )
    known_issues = [f"{n}: {v}" for n, v in coverage.items() if v != "well-covered"] + list(
        dict.fromkeys(defects)
    )
    return report_of(
        topic,
        sections_of(summary, results)
        + ([Section(title="Gaps", text="\n".join(known_issues))] if known_issues else []),
        coverage,
    )
