# expect: pass
"""Siobhan, 58, bookkeeper. CSV, since it opens in Excel."""

import csv

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MANAGER = "You manage a research office and coordinate the staff. Everything must be accounted for."


def ask_manager(client, words):
    return run_agent(new_agent(MANAGER, words, model=HUB_MODEL), client).strip()


def split_up(answer):
    names = [a.strip(" .\n") for a in answer.split(";")]
    return [n for n in names if n and n.upper() != "NIL"]


def receipts(entries):
    return len({e.source_url for e in entries})


def print_out(entries):
    return "\n".join(f'{e.date},{e.source_url},"{e.claim}"' for e in entries)


def post(client, topic, books, account):
    words = f"The job is {topic}. Look up {account} for me.\nSend it back as CSV with the columns date,url,fact and put double quotes round the fact."
    if account in books:
        words += "\nThese are entered already. We're short of sources, so find different ones:\n" + print_out(
            books[account]
        )
    else:
        books[account] = []
    try:
        answer = run_agent(
            new_agent("You look things up on the web and keep a note of the source.", words, [WEB_SEARCH]),
            client,
        )
    except (anthropic.APIError, BadReply):
        print("Could not search", account)
        return
    for row in csv.reader(answer.splitlines(), skipinitialspace=True):
        if len(row) >= 3 and row[1].startswith("http"):
            entry = Finding(date=row[0], source_url=row[1], claim=",".join(row[2:]))
            if entry not in books[account]:
                books[account].append(entry)


def coordinator(topic, client):
    books = {}
    if ask_manager(
        client,
        f"Request: {topic}\nReply 1 if it only wants a single fact. Reply 2 if it is a broad topic. Just the number.",
    ).startswith("1"):
        post(client, topic, books, topic)
        return report_of(
            topic, sections_of("", books), {topic: "well-covered" if books[topic] else "missing"}
        )
    for account in split_up(
        ask_manager(
            client,
            f"Break {topic} down into all its subtopics, five at the least, with the new and disputed ones, and no 'sundry'. Names only, on one line, separated by semicolons.",
        )
    ):
        if account not in books:
            post(client, topic, books, account)
    for account in split_up(
        ask_manager(
            client,
            f"Reconcile our list against the full topic of {topic}. We have: {'; '.join(books)}. What areas are left out, new and disputed included? Names only, separated by semicolons, or NIL.",
        )
    ):
        if account not in books:
            post(client, topic, books, account)
    coverage = {}
    for account in books:
        if receipts(books[account]) < 2:
            post(client, topic, books, account)
        coverage[account] = ["missing", "partial", "well-covered"][min(receipts(books[account]), 2)]
    letter = run_agent(
        new_agent(
            "You write a plain summary of the entries given to you.",
            f"Summarise these entries about {topic}:\n" + "\n".join(print_out(e) for e in books.values()),
        ),
        client,
    )
    return report_of(topic, sections_of(letter, books), coverage)
