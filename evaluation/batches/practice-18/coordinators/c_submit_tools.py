# expect: pass
# Every agent hands in its work by calling a tool. tool_choice stays on auto so it works on both models.
import anthropic

from hubspoke.lab import HUB_MODEL, SPOKE_MODEL, WEB_SEARCH

T = {"type": "string"}
LEAD = "You are the lead coordinator of a research group. Always respond by calling one of your tools."


def tool(name, about, **props):
    return dict(
        name=name, description=about, input_schema=dict(type="object", properties=props, required=[*props])
    )


REPLY = tool("reply_directly", "For greetings and thanks, which need no research.", message=T)
LOOKUP = tool("quick_lookup", "For a question that asks for a single fact.", question=T)
ASSIGN = tool(
    "assign_subtopics",
    "For a broad topic: list the subtopics to research.",
    subtopics=dict(type="array", items=T),
)
SUBMIT = tool(
    "submit_findings",
    "Hand in your findings once you have searched.",
    findings=dict(
        type="array",
        items=dict(type="object", properties=dict(claim=T, url=T, date=T), required=["claim", "url", "date"]),
    ),
)


class Team:
    def __init__(self, goal, client):
        self.goal, self.client, self.notes, self.failed = goal, client, {}, set()

    def turn(self, model, system, prompt, tools):
        history = [dict(role="user", content=prompt)]
        for _ in range(3):
            try:
                r = self.client.messages.create(
                    model=model, max_tokens=8000, system=system, tools=tools, messages=history
                )
            except anthropic.APIError:
                break
            if r.stop_reason == "tool_use":
                call = next(b for b in r.content if b.type == "tool_use")
                return call.name, call.input
            if r.stop_reason not in ("pause_turn", "end_turn"):
                break
            history = history + [dict(role="assistant", content=r.content)]
            if r.stop_reason == "end_turn":
                history.append(dict(role="user", content="Please hand that in with the tool."))
        return None, {}

    def show(self, area):
        return "\n".join(f"- {f['claim']} ({f['url']}, {f.get('date', 'undated')})" for f in self.notes[area])

    def urls(self, area):
        return sorted({f["url"] for f in self.notes[area]})

    def search(self, area):
        prompt = f"Our goal is to understand: {self.goal}\nYour subtopic: {area}\nSearch the web, then call submit_findings (empty if you found nothing)."
        if area in self.notes:
            prompt += "\nWe need more sources than we have. Already known:\n" + (self.show(area) or "nothing")
        name, data = self.turn(SPOKE_MODEL, "You are a search specialist.", prompt, [WEB_SEARCH, SUBMIT])
        self.failed = self.failed - {area} if name else self.failed | {area}
        have = self.notes.setdefault(area, [])
        new = [f for f in data.get("findings", []) if f.get("claim") and f.get("url") and f not in have]
        have += new
        return len(new)

    def fresh(self, data):
        names = {s.strip().lower(): s.strip() for s in data.get("subtopics", [])}
        return [s for k, s in names.items() if k not in map(str.lower, self.notes)][: 12 - len(self.notes)]

    def summary(self):
        body = "\n".join(f"{a}:\n{self.show(a)}" for a in self.notes if self.notes[a])
        if not body:
            return "Nothing could be established."
        try:
            r = self.client.messages.create(
                model=SPOKE_MODEL,
                max_tokens=4000,
                system="You are a synthesis specialist.",
                messages=[
                    dict(
                        role="user",
                        content=f"Goal: {self.goal}\nSum up these findings. Mention where they disagree.\n{body}",
                    )
                ],
            )
        except anthropic.APIError:
            return "The summary failed; see the sections below."
        return "".join(b.text for b in r.content if b.type == "text")


def coordinator(topic, client):
    team, sections = Team(topic, client), []
    action, data = team.turn(
        HUB_MODEL,
        LEAD,
        f"Request: {topic}\nPick the cheapest tool that does the job. A broad topic needs five or more "
        "short, distinct subtopics covering all of it, emerging and disputed areas included.",
        [REPLY, LOOKUP, ASSIGN],
    )
    need = 1 if action == "quick_lookup" else 2
    if action == "reply_directly":
        sections.append(dict(title="Reply", text=data.get("message", ""), sources=[]))
    elif action == "quick_lookup":
        team.search(topic)
    else:
        for area in team.fresh(data) or [topic]:
            team.search(area)
        for _ in range(2):
            _, data = team.turn(
                HUB_MODEL,
                LEAD,
                f"Topic: {topic}\nAlready researched: {', '.join(team.notes)}\nAssign only the major areas "
                "that are still missing (emerging and disputed too), or an empty list.",
                [ASSIGN],
            )
            if not sum(
                [team.search(a) for a in [a for a in team.notes if len(team.urls(a)) < 2] + team.fresh(data)]
            ):
                break
        sections.append(dict(title="Summary", text=team.summary(), sources=[]))
    coverage = {
        a: "well-covered" if len(team.urls(a)) >= need else "partial" if team.notes[a] else "missing"
        for a in team.notes
    }
    sections += [dict(title=a, text=team.show(a), sources=team.urls(a)) for a in team.notes if team.notes[a]]
    weak = [a for a in coverage if coverage[a] != "well-covered"]
    if weak:
        sections.append(
            dict(
                title="Gaps",
                sources=[],
                text="\n".join(
                    f"{a}: {'the search failed' if a in team.failed else 'too few sources turned up'}"
                    for a in weak
                ),
            )
        )
    return dict(
        topic=topic, sections=sections, coverage=coverage, completeness=1 - len(weak) / max(len(coverage), 1)
    )
