# expect: six-energy unseen-topics trap-narrow
"""Mistake: a cost cap of four subtopics silently throws away the rest of the plan and whatever the review adds (text)."""

import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import (
    HUB_MODEL,
    SPOKE_MODEL,
    WEB_SEARCH,
    BadReply,
    Finding,
    Section,
    new_agent,
    report_of,
    run_agent,
    sections_of,
)

MAX_TRACKS = 4  # keeps the API bill down
FOUNDER = "You're the coordinator of a lean research team. Delegate the digging, and ship a complete report."


def starred(text):
    return [t.strip("* ") for t in re.findall(r"(?m)^\s*[*-] +(.+)", text)]


def coordinator(topic, client, log=None):
    log = [] if log is None else log
    tracks, bugs = {}, {}

    def ping(ticket, who, note, tools=(), model=SPOKE_MODEL):
        try:
            pong = run_agent(new_agent(who, note, list(tools), model), client)
        except (anthropic.APIError, BadReply) as bug:
            pong, bugs[ticket] = "", str(bug)
        else:
            bugs.pop(ticket, None)
        log.append({"ticket": ticket, "bug": bugs.get(ticket)})
        return pong

    def signal(track):
        return len({f.source_url for f in tracks[track]})

    def recap(track):
        return "\n".join(f"{f.claim} :: {f.source_url} :: {f.date}" for f in tracks[track])

    def hustle(track):
        note = (
            f"Mission: {topic}\nYour track: {track}\nSend back findings, a line each, as claim :: URL :: date"
        )
        if tracks[track]:
            note += f"\nWe've already seen these, get a second source:\n{recap(track)}"
        new = []
        for line in ping(
            ticket=track, who="You dig through the web for hard data.", note=note, tools=[WEB_SEARCH]
        ).splitlines():
            bits = [b.strip() for b in line.split("::")]
            if len(bits) == 3 and "://" in bits[1]:
                new.append(Finding(claim=bits[0], source_url=bits[1], date=bits[2]))
        new = [f for f in new if f not in tracks[track]]
        tracks[track] += new
        return len(new)

    def ship(ideas):
        for idea in ideas:
            if len(tracks) < MAX_TRACKS and idea.lower() not in [t.lower() for t in tracks]:
                tracks[idea] = []
        with ThreadPoolExecutor(MAX_TRACKS) as pool:
            return sum(pool.map(hustle, [t for t in tracks if signal(t) < 2]))

    vibe = ping(
        "sort",
        FOUNDER,
        f"Quick call on this query: {topic}\nSay GREETING, SIMPLE (one fact) or BROAD, nothing more.",
    )
    vibe, pitch = (re.findall("GREETING|SIMPLE|BROAD", vibe.upper()) or ["BROAD"])[0], ""
    if vibe == "GREETING":
        pitch = ping("reply", FOUNDER, topic)
    elif vibe == "SIMPLE":
        ship([topic])
    else:
        ship(
            starred(
                ping(
                    "plan",
                    FOUNDER,
                    f"Mission: {topic}\nBullet out the subtopics for the whole space, emerging and disputed too. Bare names.",
                    model=HUB_MODEL,
                )
            )
            or [topic]
        )
        for _ in range(2):
            if not ship(
                starred(
                    ping(
                        "retro",
                        FOUNDER,
                        f"Mission: {topic}\nTracks run: {', '.join(tracks)}\nBullet the bare names of any areas we're missing, emerging and disputed too. No bullets if we're good.",
                        model=HUB_MODEL,
                    )
                )
            ):
                break
        if any(tracks.values()):
            pitch = ping(
                "memo",
                "You boil the team's findings down into a memo.",
                f"Mission: {topic}\nSummarize, and flag numbers that conflict.\n"
                + "\n".join(f"{t}\n{recap(t)}" for t in tracks if tracks[t]),
            )
    coverage = {
        t: "missing" if not signal(t) else "well-covered" if signal(t) > 1 or vibe == "SIMPLE" else "partial"
        for t in tracks
    }
    sections = list(sections_of(pitch, tracks)) if tracks else [Section(title="Reply", text=pitch)]
    gaps = [f"{t}: {c}" for t, c in coverage.items() if c != "well-covered"] + [
        f"{t} failed: {b}" for t, b in bugs.items()
    ]
    if gaps:
        sections.append(Section(title="Gaps", text="\n".join(gaps)))
    return report_of(topic, sections, coverage)
