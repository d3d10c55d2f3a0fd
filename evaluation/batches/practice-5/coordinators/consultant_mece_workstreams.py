# expect: pass
"""Consultant: MECE workstreams, a white-space review and an executive summary, all in Markdown."""

import re

import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, Report, Section

EM = "You are the Engagement Manager coordinating a research team. You scope, staff and quality-assure the work. Desk research is delegated."
ASSOCIATE = "You are a Research Associate doing desk research on the web. Deliverable: Markdown bullets, one proof point each, as `- proof point ([source](URL))`. If there is no evidence, say so and give no bullets."
PRINCIPAL = "You are the Principal who synthesises the team's fact base into an executive summary. Answer first, then supporting points. Use only the fact base."
LINK = re.compile(r"https?://[^\s)\]]+")


def coordinator(topic, client):
    def brief(role, ask, model=SPOKE_MODEL, **kw):
        r = client.messages.create(
            model=model, max_tokens=8000, system=role, messages=[{"role": "user", "content": ask}], **kw
        )
        return "".join(b.text for b in r.content if b.type == "text")

    def bullets(md):
        return [b.strip("* ") for b in re.findall(r"(?m)^\s*[-*] +(.+)$", md)]

    def refs(ws):
        return sorted(set(LINK.findall(" ".join(base[ws]))))

    def staff(ws):
        ask = f"**Client question:** {topic}\n**Your workstream:** {ws}"
        if base[ws]:
            ask += (
                "\n**Already in the fact base:**\n- "
                + "\n- ".join(base[ws])
                + "\n**Gap to close:** single-sourced; triangulate with new sources."
            )
        try:
            base[ws] += [
                b
                for b in bullets(brief(ASSOCIATE, ask, tools=[WEB_SEARCH]))
                if LINK.search(b) and b not in base[ws]
            ]
        except anthropic.APIError:
            pass  # surfaces as a red in the coverage heat map

    def fact_base():
        return "\n\n".join(
            f"## {ws}\n" + ("\n".join("- " + p for p in pts) or "No evidence obtained.")
            for ws, pts in base.items()
        )

    quick = (
        "QUICK"
        in brief(
            EM,
            f"Inbound ask: {topic}\n\nTriage it. Reply QUICK if a single data point answers it, or STUDY if it warrants a multi-workstream effort. One word.",
            HUB_MODEL,
        ).upper()
    )
    if quick:
        base = {topic: []}
        staff(topic)
    else:
        base = {
            ws: []
            for ws in bullets(
                brief(
                    EM,
                    f"Client question: {topic}\n\nBuild a MECE issue tree of at least five workstreams. Go beyond the core to emerging and contested spaces. Flat bullet list, titles only.",
                    HUB_MODEL,
                )
            )
        }
        for _sprint in range(3):
            for ws in [w for w in base if len(refs(w)) < 2]:
                staff(ws)
            for ws in bullets(
                brief(
                    EM,
                    f"Client question: {topic}\n\n{fact_base()}\n\nPressure-test this against the client question, not our original scope. Where is the white space, i.e. areas (incl. emerging or contested) with no workstream at all? Bullet the titles only, or reply 'No white space'.",
                    HUB_MODEL,
                )
            ):
                base.setdefault(ws, [])
            if all(len(refs(w)) >= 2 for w in base):
                break
    sections = [Section(title=ws, text="\n".join(pts), sources=refs(ws)) for ws, pts in base.items() if pts]
    if sections and not quick:
        try:
            summary = brief(
                PRINCIPAL,
                f"Client question: {topic}\n\nDraft the executive summary from this fact base.\n\n{fact_base()}",
            )
            sections.insert(
                0,
                Section(
                    title="Executive summary",
                    text=summary,
                    sources=sorted({u for w in base for u in refs(w)}),
                ),
            )
        except anthropic.APIError:
            pass
    rag = {w: ["missing", "partial", "well-covered"][min(len(refs(w)), 2)] for w in base}
    return Report(
        topic=topic,
        sections=sections,
        coverage=rag,
        completeness=sum(len(refs(w)) > 1 for w in base) / len(base),
    )
