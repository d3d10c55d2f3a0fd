# expect: pass
# my first big python program!
import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

boss = (
    "You are the coordinator of a research team. You split up the work and check that nothing is forgotten."
)


def ask(client, system, question, problems, model=SPOKE_MODEL, tools=[]):
    try:
        reply = client.messages.create(
            model=model,
            max_tokens=4000,
            system=system,
            tools=tools,
            messages=[{"role": "user", "content": question}],
        )
    except anthropic.APIError as e:
        problems.append("Something failed: " + str(e))
        return ""
    text = ""
    for block in reply.content:
        if block.type == "text":
            text = text + block.text
        else:
            text = text + "\n"
    return text.strip()


def get_list(text):
    things = []
    for line in text.split("\n"):
        if line.startswith("- "):
            things.append(line[2:].strip())
    return things


def search(client, topic, sub, old, problems):
    q = "I am researching " + topic + ". Please look up this part: " + sub + "\n"
    q += "Write each fact on its own line like this:\nfact | url | date\nIf you can't find anything just say NOTHING."
    if old:
        q += "\nI already have these so please find different sources:\n" + "\n".join(
            " | ".join(f) for f in old
        )
    facts = list(old)
    for line in ask(client, "You are a helper who searches the web.", q, problems, tools=[WEB_SEARCH]).split(
        "\n"
    ):
        parts = [p.strip() for p in line.strip("| ").split("|")]
        if len(parts) == 3 and parts[1].startswith("http") and parts not in facts:
            facts.append(parts)
    return facts


def links(facts):
    return sorted(set(f[1] for f in facts))


def coordinator(topic, client):
    problems = []
    results = {}
    sections = []
    answer = ask(
        client,
        boss,
        "Is this a simple question with one fact as the answer? Say only yes or no.\n" + topic,
        problems,
    )
    simple = answer.lower().startswith("yes")
    if simple:
        results[topic] = search(client, topic, topic, [], problems)
    else:
        plan = ask(
            client,
            boss,
            "Split this topic into 5 to 8 subtopics that cover all of it, even new or disputed areas: "
            + topic
            + "\nPut each one on a line starting with '- '. Just short names please.",
            problems,
            HUB_MODEL,
        )
        for sub in get_list(plan) or [topic]:
            results[sub] = search(client, topic, sub, [], problems)
        more = ask(
            client,
            boss,
            "The topic is: "
            + topic
            + "\nSo far we did: "
            + ", ".join(results)
            + "\nDid we forget any areas, even new or disputed ones? Put each forgotten area on a line starting with '- ' (short names). If not say NONE.",
            problems,
            HUB_MODEL,
        )
        for sub in get_list(more):
            if sub not in results and len(results) < 12:
                results[sub] = search(client, topic, sub, [], problems)
        # one more go for the weak ones
        for sub in results:
            if len(links(results[sub])) < 2:
                results[sub] = search(client, topic, sub, results[sub], problems)
        everything = "\n".join(" | ".join(f) for sub in results for f in results[sub])
        if everything:
            summary = ask(
                client,
                "You are a helper who writes summaries.",
                "Write a summary about "
                + topic
                + " using only these facts. Tell me if any of them disagree.\n"
                + everything,
                problems,
            )
            sections.append({"title": "Summary", "text": summary, "sources": []})

    coverage = {}
    good = 0
    for sub in results:
        n = len(links(results[sub]))
        if n >= 2 or (simple and n == 1):
            coverage[sub] = "well-covered"
            good += 1
        else:
            coverage[sub] = "partial" if n == 1 else "missing"
            problems.append(sub + " is " + coverage[sub])
        if n > 0:
            sections.append(
                {
                    "title": sub,
                    "text": "\n".join(f"{a} ({b}, {c})" for a, b, c in results[sub]),
                    "sources": links(results[sub]),
                }
            )
    if problems:
        sections.append({"title": "Gaps", "text": "\n".join(problems), "sources": []})
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": good / len(coverage)}
