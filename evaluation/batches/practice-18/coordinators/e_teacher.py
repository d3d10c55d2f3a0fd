# expect: pass
"""Schoolteacher: the class fills in a Markdown table."""

import anthropic

from hubspoke.lab import (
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

TEACHER = "You are the coordinator of a group research project. Good work covers the whole topic and shows its sources."
PUPIL = "You are a web search subagent. Do not guess; write down only what you read."
WRITER = "You are a synthesis subagent. Use only the findings on the sheet."


def hand_in(name, agent, client, register):
    try:
        work = run_agent(agent, client)
    except (anthropic.APIError, BadReply) as excuse:
        register.append([name, repr(excuse)])
        return ""
    register.append([name, "done"])
    return work


def bullets(text):
    names = []
    for line in text.splitlines():
        if line.startswith(("- ", "* ", "• ")):
            name = line[2:].strip("*. ")
            if name and name.lower() != "none":
                names.append(name)
    return names


def sheet(facts):
    return "\n".join("- " + f.claim + " (" + f.source_url + ", " + f.date + ")" for f in facts)


def homework(topic, unit, facts, client, register):
    task = f"Our project is about: {topic}\nYour part is: {unit}\nFill in a Markdown table with three columns: Fact, Source URL, Date. Use one row for each fact."
    if facts:
        task += (
            "\nWe already know this:\n" + sheet(facts) + "\nOne source is not enough. Find a different one."
        )
    added = 0
    for line in hand_in(unit, new_agent(PUPIL, task, [WEB_SEARCH]), client, register).splitlines():
        cells = [cell.strip() for cell in line.strip().strip("|").split("|")]
        if len(cells) == 3 and "http" in cells[1]:
            url = cells[1].split("](")[-1].rstrip(")") if "](" in cells[1] else cells[1].strip("<>")
            fact = Finding(claim=cells[0], source_url=url, date=cells[2])
            if fact not in facts:
                facts.append(fact)
                added += 1
    return added


def mark(facts):
    count = len(set(f.source_url for f in facts))
    if count >= 2:
        return "well-covered"
    return "partial" if count == 1 else "missing"


def coordinator(topic, client):
    register, book, summary = [], {}, ""
    answer = hand_in(
        "sort",
        new_agent(
            TEACHER,
            f"Query: {topic}\nWhat kind of query is this?\nA) a greeting or thank-you\nB) a question with one fact as its answer\nC) a broad topic\nAnswer with the letter only.",
        ),
        client,
        register,
    ).strip("*( \n")[:1]
    if answer == "A":
        return report_of(
            topic,
            [Section(title="Reply", text=hand_in("reply", new_agent(TEACHER, topic), client, register))],
            {},
        )
    if answer == "B":
        book[topic] = []
        marks = {
            topic: "well-covered" if homework(topic, topic, book[topic], client, register) else "missing"
        }
    else:
        plan = hand_in(
            "plan",
            new_agent(
                TEACHER,
                f"Topic: {topic}\nSplit the whole topic into five to eight subtopics. Remember new areas and ones people argue about. Use bullet points, names only.",
                model=HUB_MODEL,
            ),
            client,
            register,
        )
        book = {unit: [] for unit in bullets(plan)[:9] or [topic]}
        for unit in book:
            homework(topic, unit, book[unit], client, register)
        check = hand_in(
            "check",
            new_agent(
                TEACHER,
                f"Topic: {topic}\nWe have covered: {', '.join(book)}\nCheck our work. Which areas of the topic did we leave out, including new or disputed ones? Use bullet points, names only, or say None.",
                model=HUB_MODEL,
            ),
            client,
            register,
        )
        for unit in bullets(check):
            if unit.lower() not in [u.lower() for u in book] and len(book) < 12:
                book[unit] = []
        for resit in range(2):
            if (
                sum(
                    homework(topic, u, book[u], client, register)
                    for u in book
                    if mark(book[u]) != "well-covered"
                )
                == 0
            ):
                break
        marks = {u: mark(book[u]) for u in book}
        if any(book.values()):
            summary = hand_in(
                "summary",
                new_agent(
                    WRITER,
                    f"Our project is about: {topic}\nWrite a summary. If two sources disagree, tell us what each says.\n"
                    + "\n".join(u + "\n" + sheet(book[u]) for u in book),
                ),
                client,
                register,
            )
    sections = sections_of(summary, book)
    comments = [f"{u} is {m}." for u, m in marks.items() if m != "well-covered"] + [
        f"{n} failed: {r}" for n, r in register if r != "done"
    ]
    if comments:
        sections.append(Section(title="Gaps", text="\n".join(comments)))
    return report_of(topic, sections, marks)
