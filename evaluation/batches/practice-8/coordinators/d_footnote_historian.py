# expect: pass
"""A humanities postgraduate: courteous paragraph-long prompts, numbered lists, and prose with numbered references."""

import re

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

CONVENOR = (
    "You are the convenor of a collaborative volume, and you coordinate its contributors. You are wary of the way "
    "in which a familiar canon can crowd out the rest of a subject, and you would sooner admit a lacuna than conceal it."
)
ASSISTANT = (
    "You are a research assistant with access to web search, and you are scrupulous about attribution."
)
ESSAYIST = "You write introductions to edited volumes, drawing together the contributors' findings and nothing besides."


def numbered(text):
    items = re.findall(r"^\s*\d+[.)]\s+(.+)$", text, re.M)
    return [re.split(r":| [—–-] ", item.replace("*", ""))[0].strip(" .") for item in items]


def footnoted(text):
    """Pair each sentence that carries a [n] with the nth reference."""
    references, body = {}, []
    for line in text.splitlines():
        entry = re.match(r"\W*?\[(\d+)\].*?(https?://[^\s>)\]]+)(.*)", line)
        if entry:
            references[entry[1]] = (entry[2].rstrip(".,;"), entry[3].strip(" ,.;()<>") or "n.d.")
        else:
            body.append(line)
    findings = []
    for sentence, marks in re.findall(r"(\w.*?)((?:\s*\[\d+(?:,\s*\d+)*\])+)", "\n".join(body)):
        for n in re.findall(r"\d+", marks):
            if n in references:
                findings.append(
                    Finding(
                        claim=sentence.strip().rstrip(".") + ".",
                        source_url=references[n][0],
                        date=references[n][1],
                    )
                )
    return findings


def recite(findings):
    return "\n".join(f"{f.claim} ({f.source_url}, {f.date})" for f in findings)


def coordinator(topic, client, log=None):
    diary = log if log is not None else []
    lacunae, chapters = [], {}

    def write_to(matter, agent):
        try:
            answer = run_agent(agent, client)
            diary.append({"matter": matter, "answered": True})
            return answer
        except (anthropic.APIError, BadReply) as error:
            diary.append({"matter": matter, "answered": False})
            lacunae.append(f"The enquiry concerning {matter} failed ({type(error).__name__}).")
            return ""

    def convene(matter, letter):
        return write_to(matter, new_agent(CONVENOR, letter, model=HUB_MODEL))

    def witnesses(chapter):
        return len({f.source_url for f in chapters[chapter]})

    def enquire(chapter):
        letter = (
            f'I am preparing a study of "{topic}", and I should be grateful if you would look into one part of it, namely "{chapter}". '
            "Please write a short paragraph in which every sentence closes with a reference number in square brackets. Beneath it, list "
            "the references, each on its own line, in the form: [1] URL, date. If the record is silent, simply tell me so."
        )
        if chapter in chapters:
            letter += (
                "\n\nAn earlier search did not produce the two independent sources I need, so do look further afield. "
                f"This is what I already know:\n{recite(chapters[chapter]) or 'Nothing at all.'}"
            )
        known = chapters.setdefault(chapter, [])
        known += [
            f
            for f in footnoted(write_to(chapter, new_agent(ASSISTANT, letter, [WEB_SEARCH])))
            if f not in known
        ]

    def commission(titles):
        for title in titles[:12]:
            if title.lower() not in {"none", *(c.lower() for c in chapters)}:
                enquire(title)

    opinion = convene(
        "the nature of the question",
        f'Someone has written to us: "{topic}". Would you call this narrow (a single fact would answer it), '
        "wide (it wants a survey), or social (no research is being asked for)? Please begin your answer with that word.",
    )
    opinion = next(iter(re.findall(r"\b(narrow|wide|social)\b", opinion.lower())), "wide")
    if opinion == "social":
        return report_of(topic, [Section(title="Reply", text=convene("a reply", topic) or lacunae[-1])], {})

    introduction = ""
    if opinion == "narrow":
        enquire(topic)
    else:
        commission(
            numbered(
                convene(
                    "the contents",
                    f'Our subject is "{topic}". Would you divide it into between six and ten subtopics, such that none '
                    "repeats another and the whole is represented, its newest and most contested provinces not excepted? A numbered list of plain, "
                    "short titles is all I need.",
                )
            )
            or [topic]
        )
        commission(
            numbered(
                convene(
                    "omissions",
                    f'Our subject is "{topic}", and so far we have treated: {"; ".join(chapters)}. What would a severe '
                    "reviewer say that we had left out entirely, whether old, new or contested? Please give only the serious omissions, as a numbered "
                    "list of short titles, or else tell me in a sentence that there are none.",
                )
            )
        )
        for chapter in [c for c in chapters if witnesses(c) < 2]:
            enquire(chapter)
        if any(chapters.values()):
            material = "\n\n".join(f"On {c}:\n{recite(f)}" for c, f in chapters.items() if f)
            introduction = write_to(
                "the introduction",
                new_agent(
                    ESSAYIST,
                    f'The volume concerns "{topic}". Kindly summarise the findings below, '
                    f"and where the sources are at odds let each have its say.\n\n{material}",
                ),
            )

    wanted = 1 if opinion == "narrow" else 2
    coverage = {
        c: "well-covered" if witnesses(c) >= wanted else "partial" if witnesses(c) else "missing"
        for c in chapters
    }
    lacunae += [
        f"On {c} we have {'but one source' if chapters[c] else 'no source'}."
        for c in chapters
        if witnesses(c) < wanted
    ]
    closing = [Section(title="Gaps", text=" ".join(lacunae))] if lacunae else []
    return report_of(topic, [*sections_of(introduction, chapters), *closing], coverage)
