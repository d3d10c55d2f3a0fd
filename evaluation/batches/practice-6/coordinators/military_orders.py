# expect: pass
"""Capital-letter orders and labelled blocks of lines."""

import re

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

COMMAND = "YOU ARE THE COORDINATOR OF A RESEARCH UNIT. FOLLOW THE REPLY FORMAT. NO CHATTER."


class Operation:
    def __init__(self, mission, client):
        self.mission, self.client, self.intel = mission, client, {}

    def hq(self, order):
        return run_agent(
            new_agent(COMMAND, f"MISSION: {self.mission}\n{order}", model=HUB_MODEL), self.client
        )

    def add(self, reply):
        for sector in re.findall(r"SECTOR:\s*(.+)", reply):
            self.intel.setdefault(sector.strip(), [])

    def recon(self, sector):
        held = self.intel.setdefault(sector, [])
        order = f"MISSION: {self.mission}\nYOUR SECTOR: {sector}\n"
        if held:
            order += (
                "ALREADY KNOWN: "
                + " ".join(f"{f.claim} {f.source_url}" for f in held)
                + "\nFIND OTHER SOURCES.\n"
            )
        order += "REPORT EACH FINDING AS THREE LINES:\nCLAIM: ...\nSOURCE: <url>\nDATE: ..."
        try:
            sitrep = run_agent(
                new_agent("YOU ARE A WEB SEARCH SCOUT. REPORT ONLY WHAT SOURCES SAY.", order, [WEB_SEARCH]),
                self.client,
            )
        except (anthropic.APIError, BadReply):
            return
        held += [
            Finding(claim=c, source_url=s, date=d)
            for c, s, d in re.findall(r"CLAIM:\s*(.+)\s+SOURCE:\s*(http\S+)\s+DATE:\s*(.+)", sitrep)
        ]

    def board(self):
        return {
            s: {0: "missing", 1: "partial"}.get(len({f.source_url for f in v}), "well-covered")
            for s, v in self.intel.items()
        }


def coordinator(topic, client):
    op = Operation(topic, client)
    if "SOLO" in op.hq("IF ONE FACT ANSWERS THIS, REPLY SOLO. IF IT IS A BROAD TOPIC, REPLY TEAM."):
        op.recon(topic)
        return report_of(topic, sections_of("", op.intel), op.board())
    op.add(
        op.hq(
            "DIVIDE THE TOPIC INTO SIX OR MORE SUBTOPICS. NO OVERLAP. FULL COVERAGE, INCLUDING EMERGING AND DISPUTED AREAS. ONE LINE EACH:\nSECTOR: <short name>"
        )
    )
    for _wave in range(3):
        targets = [s for s, v in op.board().items() if v != "well-covered"]
        if not targets:
            break
        for sector in targets:
            op.recon(sector)
        op.add(
            op.hq(
                f"RESEARCHED: {'; '.join(op.intel)}\nCHECK AGAINST THE WHOLE TOPIC, INCLUDING EMERGING AND DISPUTED AREAS. FOR EACH MISSING AREA WRITE\nSECTOR: <short name>\nIF NONE, WRITE ALL CLEAR."
            )
        )
    debrief = run_agent(
        new_agent(
            "YOU ARE THE SYNTHESIS OFFICER.", f"MISSION: {topic}\nSUMMARISE THESE FINDINGS:\n{op.intel}"
        ),
        client,
    )
    return report_of(topic, sections_of(debrief, op.intel), op.board())
