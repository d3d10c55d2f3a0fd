# expect: pass
"""Hobby game developer: a guild, quests and a bard, in lower-case chat with bracket tags."""

import re

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

GM = (
    "you're the guildmaster coordinating a party of research agents. you post the quests, they do the legwork"
)
RANGER = "you're the ranger, a web search agent. bring back real facts only, one per line like\n[LOOT] the fact @ the url\nif there's nothing just say [EMPTY]"
BARD = "you're the bard, the party's writer. turn the facts into a normal readable paragraph (no rhymes lol) and keep all the numbers"


def coordinator(topic, client):
    def npc(who, line, **kw):
        r = client.messages.create(
            model=HUB_MODEL if who == GM else SPOKE_MODEL,
            max_tokens=5000,
            system=who,
            messages=[{"role": "user", "content": line}],
            **kw,
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def post(line):
        for q in re.findall(r"\[QUEST\] *(.+)", npc(GM, line)):
            bag.setdefault(q.strip(), [])

    def xp(q):
        return sorted({u for _, u in bag[q]})

    def inventory(q):
        return "\n".join(f"{f} @ {u}" for f, u in bag[q])

    bag, lives = {}, 3
    tutorial = (
        "easy"
        in npc(GM, f"player asks: {topic}\nis that easy (one fact) or epic (big topic)? one word pls").lower()
    )
    if tutorial:
        bag[topic], lives = [], 1
    else:
        post(
            f"main quest is researching {topic}. split it into 5+ different subtopics that cover the whole map, incl the emerging and disputed stuff. plain real names, one per line like [QUEST] name"
        )
    while lives and any(len(xp(q)) < 2 for q in bag):
        lives -= 1
        for q in [q for q in bag if len(xp(q)) < 2]:
            line = f"main quest: research {topic}\nyour side quest: {q}"
            if bag[q]:
                line += f"\nwe already got this, need a different source:\n{inventory(q)}"
            try:
                bag[q] += [
                    x
                    for x in re.findall(
                        r"\[LOOT\] *(.+?) *@ *(https?://\S+)", npc(RANGER, line, tools=[WEB_SEARCH])
                    )
                    if x not in bag[q]
                ]
            except Exception:
                print("ranger wiped on", q)
        if not tutorial:
            post(
                f"main quest is researching {topic}. explored so far: {', '.join(bag)}. any parts of the actual topic we totally missed? emerging/disputed count too. one per line like [QUEST] name, or say [CLEAR]"
            )
    sections = []
    for q in filter(xp, bag):
        try:
            text = (
                inventory(q)
                if tutorial
                else npc(
                    BARD, f"main quest: research {topic}\nwrite the bit about {q} from these:\n{inventory(q)}"
                )
            )
        except Exception:
            text = inventory(q)
        sections.append({"title": q, "text": text, "sources": xp(q)})
    cov = {q: ["missing", "partial", "well-covered"][min(2, len(xp(q)))] for q in bag}
    return {
        "topic": topic,
        "sections": sections,
        "coverage": cov,
        "completeness": list(cov.values()).count("well-covered") / len(cov),
    }
