# expect: pass
import re
from concurrent.futures import ThreadPoolExecutor

import anthropic

from hubspoke.lab import HUB_MODEL, WEB_SEARCH, BadReply, Section, new_agent, report_of, run_agent

ME = "You're helping me coordinate a small research team. I care most about not missing anything important, and about being honest when we couldn't find something."


def numbered(text):
    return [m.strip("* .") for m in re.findall(r"^\s*\d+[.)]\s+(.+)$", text, re.M)]


def urls_in(text):
    return sorted({u.rstrip(".,;:") for u in re.findall(r"https?://[^\s<>)\]]+", text)})


def coordinator(topic, client):
    writeups, went_wrong, sections = {}, {}, []

    def ask(what, *args, **kwargs):
        try:
            return run_agent(new_agent(*args, **kwargs), client)
        except (anthropic.APIError, BadReply) as problem:
            went_wrong[what] = problem
            return ""

    def look_into(part):
        message = f"Hi! I'm putting together a report on {topic}, and I'd like you to look into one part of it: {part}. Could you write up what you find in a paragraph or two? Please put the full URL and the date in parentheses after each claim, since I can't see your search results. If there's nothing out there, just tell me."
        if writeups[part]:
            message += f"\n\nA colleague already found the following, but it rests on one source, so I'm hoping for others:\n{writeups[part]}"
        reply = ask(part, "You're a thorough web researcher.", message, [WEB_SEARCH])
        if urls_in(reply):
            writeups[part] = f"{writeups[part]}\n\n{reply}".strip()

    choice = ask(
        "sorting the request",
        ME,
        f'Someone just sent me this: "{topic}"\n\nWhich describes it best?\nA) Just a greeting or a thank-you\nB) A quick question with one factual answer\nC) A broad topic that needs proper research\n\nPlease answer with only the letter.',
    )
    letter = (re.findall(r"\b[ABC]\b", choice) or ["C"])[0]
    if letter == "A":
        return report_of(topic, [Section(title="Reply", text=ask("replying", ME, topic))], {})
    if letter == "B":
        writeups[topic] = ""
        look_into(topic)
    else:
        parts = numbered(
            ask(
                "planning",
                ME,
                f"I need to research {topic}. How would you divide it into six to nine subtopics so that everything's covered and nothing overlaps? Don't forget the newer or more debatable areas. A numbered list of short names is all I need, no explanations.",
                model=HUB_MODEL,
            )
        ) or [topic]
        for attempt in range(3):
            if attempt:
                parts = numbered(
                    ask(
                        "double-checking",
                        ME,
                        f"I'm researching {topic}, and so far we've looked at: {', '.join(writeups)}. Thinking about the topic as a whole, is there any major area we've left out, even a new or debatable one? If so, give me a numbered list of just the short names. If not, say \"Looks complete\".",
                        model=HUB_MODEL,
                    )
                )
            for part in parts:
                if part.lower() not in map(str.lower, writeups) and len(writeups) < 12:
                    writeups[part] = ""
            thin = [p for p, w in writeups.items() if len(urls_in(w)) < 2 and p not in went_wrong]
            if not thin:
                break
            with ThreadPoolExecutor(6) as pool:
                list(pool.map(look_into, thin))
        everything = "\n\n".join(f"{p}:\n{w}" for p, w in writeups.items() if w)
        sections.append(
            Section(
                title="Summary",
                text=ask(
                    "summarising",
                    "You're good at pulling other people's research together.",
                    f"Here's what my team found about {topic}:\n\n{everything}\n\nCould you summarise it, keeping the citations? If two sources disagree, please mention both.",
                ),
            )
        )
    sections += [Section(title=p, text=w, sources=urls_in(w)) for p, w in writeups.items() if w]
    coverage = {
        p: "missing" if not w else "well-covered" if letter == "B" or len(urls_in(w)) > 1 else "partial"
        for p, w in writeups.items()
    }
    caveats = [f"{p} is {c}." for p, c in coverage.items() if c != "well-covered"] + [
        f"{p} failed: {e}" for p, e in went_wrong.items()
    ]
    if caveats:
        sections.append(Section(title="Gaps", text="\n".join(caveats)))
    return report_of(topic, sections, coverage)
