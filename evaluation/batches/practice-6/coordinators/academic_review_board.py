# expect: pass
"""Academic voice; the plan is critiqued before research and again after it."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

PI = "You are the principal investigator coordinating a scoping review."
ASSISTANT = (
    "You are a research assistant conducting a web search. Attribute every assertion to a retrieved source."
)


def enumerated(text):
    return [m.strip(" *.") for m in re.findall(r"(?m)^\s*\d+\.\s*(.+)$", text)]


def bibliography(text):
    return list(dict.fromkeys(u.rstrip(".,;") for u in re.findall(r"https?://[^\s<>)\]]+", text)))


def consult(client, question):
    return run_agent(new_agent(PI, question, model=HUB_MODEL), client)


def lacunae(client, topic, themes):
    answer = consult(
        client,
        f"The review concerns {topic}. Its present themes are: {'; '.join(themes)}. Considering the field in its entirety, including nascent and contested areas, which themes have been omitted? Enumerate their titles only (1., 2., ...), or state 'No omissions'.",
    )
    return {t: "" for t in enumerated(answer) if t not in themes}


def survey(client, topic, theme, extant):
    request = f"The overarching research question is {topic}. Please survey the evidence on {theme}, giving the URL and date for each finding."
    if extant:
        request += f"\n\nThe following is already established, but rests upon one source; please locate others.\n{extant}"
    try:
        notes = run_agent(new_agent(ASSISTANT, request, [WEB_SEARCH]), client)
    except (anthropic.APIError, BadReply):
        return extant
    return f"{extant}\n{notes}".strip() if bibliography(notes) else extant


def appraise(corpus):
    return {
        t: "well-covered" if len(bibliography(n)) >= 2 else "partial" if n else "missing"
        for t, n in corpus.items()
    }


def coordinator(topic, client):
    nature = consult(
        client,
        f"Consider the enquiry: {topic}\nIs it FACTUAL (settled by one datum) or EXPLORATORY? Respond with that word only.",
    )
    front = []
    if "FACTUAL" in nature.upper():
        corpus = {topic: survey(client, topic, topic, "")}
    else:
        corpus = dict.fromkeys(
            enumerated(
                consult(
                    client,
                    f"Propose no fewer than six mutually exclusive themes that jointly exhaust {topic}, including emerging and disputed areas. Provide a numbered list of short titles only.",
                )
            ),
            "",
        )
        corpus |= lacunae(client, topic, corpus)
        for _ in range(3):
            weak = [t for t, grade in appraise(corpus).items() if grade != "well-covered"]
            if not weak:
                break
            corpus |= {t: survey(client, topic, t, corpus[t]) for t in weak}
            corpus |= lacunae(client, topic, corpus)
        abstract = run_agent(
            new_agent(
                "You synthesise evidence supplied by colleagues.",
                f"Compose an abstract on {topic} solely from these notes:\n" + "\n\n".join(corpus.values()),
            ),
            client,
        )
        front = [Section(title="Abstract", text=abstract)]
    return report_of(
        topic,
        front + [Section(title=t, text=n, sources=bibliography(n)) for t, n in corpus.items() if n],
        appraise(corpus),
    )
