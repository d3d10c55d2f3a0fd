# expect: pass
"""Camille, 38, history teacher. Dashed lists, and prose with the URL in brackets."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

PROF = "You are a professor who coordinates the research of a class. You demand a complete plan and exact references."


def tirets(texte):
    return list(
        dict.fromkeys(l[2:].strip(" *") for l in map(str.strip, texte.splitlines()) if l.startswith("- "))
    )


def references(copie):
    return sorted({u.rstrip(".,;") for u in re.findall(r"https?://[^\s\])>]+", copie)})


def devoir(client, sujet, partie, brouillon=None):
    consigne = f"The subject of our dossier is « {sujet} ». You treat only the part « {partie} ». Write some sentences, and after each one put its URL and date between square brackets. If you find nothing, say it without any URL."
    if brouillon is not None:
        consigne += f"\n\nHere is what we know already. It lacks sources: find others.\n{brouillon}"
    try:
        return run_agent(
            new_agent("You are a serious pupil who searches on the web.", consigne, [WEB_SEARCH]), client
        )
    except (anthropic.APIError, BadReply):
        return "The search has failed."


def coordinator(topic, client):
    prof = lambda q: run_agent(new_agent(PROF, q, model=HUB_MODEL), client)
    reponse = prof(
        f"Here is a demand: « {topic} ». Is it a question of one fact, or a vast subject? Finish by the line « Verdict: fact » or « Verdict: vast »."
    )
    if re.search(r"verdict\W+fact", reponse, re.I):
        copie = devoir(client, topic, topic)
        return report_of(
            topic,
            [Section(title="Answer", text=copie, sources=references(copie))],
            {topic: "well-covered" if references(copie) else "missing"},
        )
    plan = tirets(
        prof(
            f"Propose the plan of a dossier on « {topic} »: five parts at minimum, all different, which cover the entire subject, also the recent and controversial aspects. One short title per line, preceded by a dash (- )."
        )
    )
    copies = {p: devoir(client, topic, p) for p in plan}
    oublis = tirets(
        prof(
            f"Subject: « {topic} ». Parts treated: {', '.join(plan)}. Which aspects of the subject have we forgotten, also recent or controversial? One short title per line preceded by a dash (- ). If nothing is forgotten, write only: Complete."
        )
    )
    copies |= {p: devoir(client, topic, p) for p in oublis if p not in copies}
    for p, c in copies.items():
        if len(references(c)) < 2:
            copies[p] = c + "\n" + devoir(client, topic, p, c)
    intro = run_agent(
        new_agent(
            "You write the synthesis of the texts that one gives you.",
            f"Make the synthesis of these texts on « {topic} ».\n\n" + "\n\n".join(copies.values()),
        ),
        client,
    )
    parties = [Section(title=p, text=c, sources=references(c)) for p, c in copies.items()]
    notes = {
        s.title: "well-covered" if len(s.sources) >= 2 else "partial" if s.sources else "missing"
        for s in parties
    }
    return report_of(topic, [Section(title="Summary", text=intro)] + parties, notes)
