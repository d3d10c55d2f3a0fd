# expect: pass
"""A product manager's chatty prompts: yes/no questions, checklists, and one Markdown heading per source."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

LEAD = (
    "Hi! You're the team lead coordinating a few research teammates. What good looks like: a stakeholder reads our doc "
    "and can't think of an area we forgot, and every number has a link."
)

TEMPLATE = """Please use this template for every source you find:

### <page title>
Link: <url>
Published: <date>
- <takeaway>
- <another takeaway, if there is one>

No luck? Totally fine, just tell me and skip the template."""


def said_yes(answer):
    return bool(re.match(r"\W*yes\b", answer, re.I))


def checklist(answer):
    return [item.strip("* ") for item in re.findall(r"\[ ?\]\s*(.+)", answer)]


def source_cards(answer):
    cards = {}
    for part in re.split(r"#{2,4} ", answer.replace("**", "")):
        link = re.search(r"Link:.*?(https?://[^\s)>\]]+)", part)
        when = re.search(r"Published:[ \t]*(.+)", part)
        bullets = [
            b.strip()
            for b in re.findall(r"^\s*[-*] (.+)", part, re.M)
            if not b.startswith(("Link:", "Published:"))
        ]
        if link and bullets:
            cards.setdefault(link[1], []).extend(
                f"- {b} ({link[1]}, {when[1].strip() if when else 'no date'})" for b in bullets
            )
    return cards


class Project:
    def __init__(self, topic, client, log):
        self.topic, self.client, self.log = topic, client, log
        self.board, self.blockers = {}, []

    def ping(self, ticket, agent):
        try:
            answer = run_agent(agent, self.client)
        except (anthropic.APIError, BadReply) as problem:
            self.log.append({"ticket": ticket, "status": "blocked"})
            self.blockers.append(f"Heads up: '{ticket}' failed with an error ({type(problem).__name__}).")
            return ""
        self.log.append({"ticket": ticket, "status": "done"})
        return answer

    def ask_lead(self, ticket, message):
        return self.ping(ticket, new_agent(LEAD, message, model=HUB_MODEL))

    def notes(self, area):
        return "\n".join(line for lines in self.board[area].values() for line in lines)

    def research(self, area):
        message = f"Background: we're putting together a doc on {self.topic}\nThe piece you own: {area}\n\nCould you find 2-4 solid sources?\n\n"
        if area in self.board:
            message += f"FYI this is round two, because we're still light on sources. No need to repeat these:\n{self.notes(area) or '(we have zero so far)'}\n\n"
        answer = self.ping(
            area,
            new_agent(
                "You're our web researcher. Real links only, please!", message + TEMPLATE, [WEB_SEARCH]
            ),
        )
        self.board[area] = source_cards(answer) | self.board.get(area, {})

    def kick_off(self, areas):
        for area in areas[:12]:
            if area.lower() not in ["none"] + [a.lower() for a in self.board]:
                self.research(area)


def coordinator(topic, client, log=None):
    p = Project(topic, client, log if log is not None else [])
    doc, definition_of_done = [], 2

    if said_yes(
        p.ask_lead(
            "sizing",
            f"New request: {topic}\n\nQuick gut check, yes or no: could one person answer this by looking up a single fact?",
        )
    ):
        definition_of_done = 1
        p.research(topic)
    elif said_yes(
        p.ask_lead("small talk", f"New request: {topic}\n\nYes or no: is this only a hello or a thank-you?")
    ):
        doc.append(Section(title="Reply", text=p.ask_lead("reply", topic)))
    else:
        p.kick_off(
            checklist(
                p.ask_lead(
                    "scoping",
                    f"We're researching {topic}. Can you break that down into 6-10 subtopics, MECE please? Go wide, and don't "
                    "forget the up-and-coming or controversial stuff. Format it as a checklist (- [ ] name) with just a short name per item.",
                )
            )
            or [topic]
        )
        p.kick_off(
            checklist(
                p.ask_lead(
                    "retro",
                    f"We're researching {topic}. So far we've looked at: {', '.join(p.board)}. Zooming out, did we miss any "
                    "big areas, up-and-coming or controversial ones included? List only the missed ones as a checklist (- [ ] name), short names. If we're good, say LGTM.",
                )
            )
        )
        for area in list(p.board):
            if len(p.board[area]) < 2:
                p.research(area)
        everything = "\n\n".join(f"{area}\n{p.notes(area)}" for area in p.board if p.board[area])
        if everything:
            tldr = p.ping(
                "summary",
                new_agent(
                    "You're our writer. You work purely from the team's notes.",
                    f"Background: we're putting together a doc on {topic}\n\n{everything}\n\nCan you write the exec summary? If two sources don't match, show both.",
                ),
            )
            if tldr:
                doc.append(Section(title="Summary", text=tldr))

    coverage = {}
    for area, cards in p.board.items():
        coverage[area] = (
            "well-covered" if len(cards) >= definition_of_done else "partial" if cards else "missing"
        )
        if cards:
            doc.append(Section(title=area, text=p.notes(area), sources=list(cards)))
    open_items = [
        f"{area} is still {status}." for area, status in coverage.items() if status != "well-covered"
    ] + p.blockers
    if open_items:
        doc.append(Section(title="Gaps", text="\n".join(open_items)))
    return report_of(topic, doc, coverage)
