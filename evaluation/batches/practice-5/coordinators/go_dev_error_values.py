# expect: pass
"""Go developer: (value, err) returns and reply shapes given as Go structs."""

import json
from concurrent.futures import ThreadPoolExecutor

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

MAIN = "You coordinate research workers."


def do(client, system, prompt, struct, **opts):
    try:
        resp = client.messages.create(
            model=HUB_MODEL if system == MAIN else SPOKE_MODEL,
            max_tokens=6000,
            system=system,
            messages=[
                {
                    "role": "user",
                    "content": f"{prompt}\n\nReply with only JSON that unmarshals into:\n{struct}",
                }
            ],
            **opts,
        )
        body = "".join(b.text for b in resp.content if b.type == "text")
        return json.JSONDecoder().raw_decode(body, body.index("{"))[0], None
    except Exception as err:
        return None, err


def must(pair):
    val, err = pair
    if err is not None:
        raise err
    return val


def coordinator(topic, client):
    def urls(name):
        return sorted({f["url"] for f in m[name]})

    def worker(name):
        prompt = f"goal: {topic}\nsubtopic: {name}"
        if m[name]:
            prompt += f"\nalready known, need other sources: {json.dumps(m[name])}"
        out, err = do(
            client,
            "You search the web and return sourced facts.",
            prompt,
            'type Result struct {\n\tFacts []struct {\n\t\tText string `json:"text"`\n\t\tURL  string `json:"url"`\n\t} `json:"facts"`\n}',
            tools=[WEB_SEARCH],
        )
        if err is not None:
            return
        m[name] += [f for f in out.get("facts") or [] if f.get("url") and f not in m[name]]

    names = 'type List struct {\n\tNames []string `json:"names"`\n}'
    simple = must(
        do(
            client,
            MAIN,
            f"query: {topic}\nDoes a single fact answer it?",
            'type Route struct {\n\tSimple bool `json:"simple"`\n}',
        )
    )["simple"]
    if simple:
        m = {topic: []}
        worker(topic)
    else:
        m = {
            n: []
            for n in must(
                do(
                    client,
                    MAIN,
                    f"topic: {topic}\nSplit into at least five distinct subtopics covering all of it, including emerging and disputed areas.",
                    names,
                )
            )["names"]
        }
        for _ in range(3):
            with ThreadPoolExecutor(4) as wg:
                list(wg.map(worker, [n for n in m if len(urls(n)) < 2]))
            for n in (
                must(
                    do(
                        client,
                        MAIN,
                        f"topic: {topic}\nresearched: {json.dumps(list(m))}\nList the areas of the topic that are missing, including emerging and disputed ones. Empty if none.",
                        names,
                    )
                )["names"]
                or []
            ):
                m.setdefault(n, [])
            if all(len(urls(n)) > 1 for n in m):
                break
    sections = []
    for n in filter(urls, m):
        text = " ".join(f["text"] for f in m[n])
        if not simple:
            out, err = do(
                client,
                "You write a section from the facts given. Drop none.",
                f"goal: {topic}\nsubtopic: {n}\nfacts: {json.dumps(m[n])}",
                'type Section struct {\n\tBody string `json:"body"`\n}',
            )
            if err is None:
                text = out.get("body") or text
        sections.append(Section(title=n, text=text, sources=urls(n)))
    cov = {n: ["missing", "partial", "well-covered"][min(2, len(urls(n)))] for n in m}
    return Report(
        topic=topic,
        sections=sections,
        coverage=cov,
        completeness=list(cov.values()).count("well-covered") / len(cov),
    )
