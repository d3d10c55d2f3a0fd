# expect: pass
"""A school teacher: a class project with yes/no questions and Fact, Source, Date worksheets."""

import re

import anthropic

from hubspoke.lab import (
    DOCUMENTS_TOOL,
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

TEACHER = "You are the coordinator of a group research project. You share out the work fairly and check that nothing is overlooked."
WEB_PUPIL = "You are a careful researcher. You search the web and always say where a fact came from."
FILE_PUPIL = (
    "You analyse the documents in our own collection, using the tool provided, and quote them faithfully."
)
ESSAY_PUPIL = "You write clear conclusions from the research notes handed to you."

WORKSHEET = """Please fill in these three lines for every fact you find:

Fact: (one full sentence)
Source: (its URL)
Date: (when it was published)

If you cannot find anything, please say so and leave the lines out."""


def mark_worksheet(answer):
    facts = []
    for chunk in re.split(r"\bFact:", answer.replace("**", ""))[1:]:
        source = re.search(r"Source:.*?(\w+://[^\s)>\]]+)", chunk)
        date = re.search(r"Date:[ \t]*(.+)", chunk)
        if source:
            facts.append(
                Finding(
                    claim=chunk.split("Source:")[0].strip(" -\n"),
                    source_url=source[1].rstrip(".,"),
                    date=date[1].strip() if date else "no date",
                )
            )
    return facts


def copy_out(facts):
    return "\n\n".join(f"Fact: {f.claim}\nSource: {f.source_url}\nDate: {f.date}" for f in facts)


def numbered_items(answer):
    return [item.strip(" *.") for item in re.findall(r"(?m)^\s*\d+[.)]\s+(.+)", answer)]


def grade(facts):
    different = len({f.source_url for f in facts})
    if different >= 2:
        return "well-covered"
    return "partial" if different == 1 else "missing"


def coordinator(topic, client, log=None):
    register = log if log is not None else []
    apologies = []

    def set_task(name, agent):
        try:
            answer = run_agent(agent, client)
        except (anthropic.APIError, BadReply) as problem:
            register.append({"task": name, "handed in": False})
            apologies.append(f"The task '{name}' failed with {type(problem).__name__}.")
            return ""
        register.append({"task": name, "handed in": True})
        return answer

    def yes(question):
        answer = set_task(
            question, new_agent(TEACHER, f'Read this message: "{topic}"\n{question} Answer yes or no.')
        )
        return answer.strip(" *\n").lower().startswith("yes")

    def investigate(heading, role, tool, note=""):
        words = f"Our project is about: {topic}\nYour heading is: {heading}\n{note}\n{WORKSHEET}"
        return mark_worksheet(set_task(heading, new_agent(role, words, [tool])))

    def hand_in(sections, marks):
        comments = [
            f"We found too little on {h}, so it is {m}." for h, m in marks.items() if m != "well-covered"
        ]
        if comments or apologies:
            sections = sections + [Section(title="Gaps", text="\n".join(comments + apologies))]
        return report_of(topic, sections, marks)

    # Step 1: is a whole project needed?
    if yes("Is it a simple question that a single fact would answer?"):
        facts = investigate(topic, WEB_PUPIL, WEB_SEARCH)
        return hand_in(sections_of("", {topic: facts}), {topic: "well-covered" if facts else "missing"})
    if yes("Is it only a greeting or a thank-you?"):
        return hand_in([Section(title="Reply", text=set_task("reply", new_agent(TEACHER, topic)))], {})

    # Step 2: share out the headings.
    from_web, folder = {}, {}

    def start(headings):
        for heading in headings:
            if heading.lower() not in [h.lower() for h in folder]:
                from_web[heading] = investigate(heading, WEB_PUPIL, WEB_SEARCH)
                folder[heading] = list(from_web[heading])
                folder[heading] += [
                    f for f in investigate(heading, FILE_PUPIL, DOCUMENTS_TOOL) if f not in from_web[heading]
                ]

    request = (
        f"Our project is about: {topic}\nPlease write a numbered list of six to eight subtopics, a few words each. Between them "
        "they should cover the whole subject without repeating, including newer areas and those that experts argue about."
    )
    start(numbered_items(set_task("headings", new_agent(TEACHER, request, model=HUB_MODEL))) or [topic])

    # Step 3: corrections, twice at most.
    for _ in range(2):
        total = sum(len(f) for f in folder.values())
        for heading in folder:
            if grade(folder[heading]) != "well-covered":
                note = f"This heading needs more sources. Please do not repeat what we already know:\n{copy_out(from_web[heading]) or 'nothing yet'}\n"
                extra = [
                    f for f in investigate(heading, WEB_PUPIL, WEB_SEARCH, note) if f not in folder[heading]
                ]
                from_web[heading] += extra
                folder[heading] += extra
        request = (
            f"Our project is about: {topic}\nWe have studied: {'; '.join(folder)}\nWhich important parts of the subject have we "
            "left out? Remember newer and disputed areas. Give a numbered list of short names only, or write 'Nothing'."
        )
        start(numbered_items(set_task("checking", new_agent(TEACHER, request, model=HUB_MODEL)))[:7])
        if sum(len(f) for f in folder.values()) == total:
            break

    # Step 4: the conclusion.
    filled = {h: f for h, f in folder.items() if f}
    essay = ""
    if filled:
        notes = "\n\n".join(f"## {h}\n{copy_out(f)}" for h, f in filled.items())
        essay = set_task(
            "conclusion",
            new_agent(
                ESSAY_PUPIL,
                f"Our project is about: {topic}\nPlease summarise the notes below, naming "
                f"your sources. Point out wherever two sources contradict each other.\n\n{notes}",
            ),
        )
    return hand_in(sections_of(essay, filled), {h: grade(f) for h, f in folder.items()})
