# expect: pass
"""A beginner's long-hand script with comma-separated answers."""

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, new_agent, run_agent


def get_urls(text):
    urls = []
    for word in text.replace("(", " ").replace(")", " ").split():
        word = word.strip("<>[].,;")
        if word.startswith("http") and word not in urls:
            urls.append(word)
    return urls


def ask_coordinator(question, client):
    agent = new_agent("You are the coordinator. You manage research helpers.", question, model=HUB_MODEL)
    return run_agent(agent, client).strip()


def do_search(topic, subtopic, old_text, client):
    prompt = (
        "My project is about "
        + topic
        + ". Please search for "
        + subtopic
        + ". Write the URL and date after every fact."
    )
    if old_text != "":
        prompt = prompt + " I already have this but I need more sources: " + old_text
    try:
        text = run_agent(new_agent("You are a search helper.", prompt, [WEB_SEARCH]), client)
    except Exception as e:
        print("search did not work", e)
        return old_text
    if len(get_urls(text)) == 0:
        return old_text
    return old_text + text + "\n"


def coordinator(topic, client):
    results = {}
    sections = []
    answer = ask_coordinator(
        "Type 1 if this is a simple question with one fact or 2 if it is a big topic. Only the number. "
        + topic,
        client,
    )
    if answer.startswith("1"):
        results[topic] = do_search(topic, topic, "", client)
    else:
        answer = ask_coordinator(
            "Give me at least 6 different subtopics of "
            + topic
            + " that cover everything, also emerging and disputed areas. Only the names separated by commas.",
            client,
        )
        for name in answer.split(","):
            results[name.strip(" .")] = ""
        for i in range(3):
            for name in results:
                if len(get_urls(results[name])) < 2:
                    results[name] = do_search(topic, name, results[name], client)
            answer = ask_coordinator(
                "The topic is "
                + topic
                + ". I researched "
                + ", ".join(results)
                + ". What areas of the topic did I miss, also emerging and disputed ones? Only the names separated by commas, or the word nothing.",
                client,
            )
            if not answer.lower().startswith("nothing"):
                for name in answer.split(","):
                    results.setdefault(name.strip(" ."), "")
            if min(len(get_urls(t)) for t in results.values()) >= 2:
                break
        summary = run_agent(
            new_agent(
                "You are a summary helper.",
                "Summarize my notes about " + topic + ":\n" + "".join(results.values()),
            ),
            client,
        )
        sections.append({"title": "Summary", "text": summary, "sources": []})
    coverage = {}
    good = 0
    for name in results:
        urls = get_urls(results[name])
        coverage[name] = "missing"
        if len(urls) > 0:
            coverage[name] = "partial"
            sections.append({"title": name, "text": results[name], "sources": urls})
        if len(urls) > 1:
            coverage[name] = "well-covered"
            good = good + 1
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": good / len(coverage)}
