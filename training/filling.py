"""From a written-down request to a real one: its placeholders filled, and tools and a schema added."""

import json
import re
from collections import defaultdict
from dataclasses import dataclass
from random import Random
from typing import Any

from hubspoke.lab import DOCUMENTS_TOOL, SEARCH_TOOL, WEB_SEARCH
from hubspoke.offline.invented import invent_topic
from hubspoke.offline.library.sentences import unescaped
from hubspoke.offline.model.sayings import say
from hubspoke.offline.scenario import Scenario
from training.corpus import Corpus, Marked, Template, unmarked

LIBRARY = Scenario(topics=(invent_topic(1),)).library
TITLE_ENDINGS = ["report", "outlook", "in figures", "explained"]
PLACEHOLDER = re.compile(r"\{(GOAL|QUERY|QUESTION|[A-D]|PLAN|FINDINGS|GAP|CLAIM)\}")
FORM_MARKS = re.compile(r"«(?:layout|key|inner|json|word|numbered|bulleted|lines|commas|table|yaml|csv):")
ASK_AGENT = {
    "name": "delegate",
    "description": "Send a subagent to do a task.",
    "input_schema": {"type": "object", "properties": {"task": {"type": "string"}}},
}
ROLES = {  # who may be given each job
    "research": ("searcher", "searcher", "searcher", "analyst", "none"),
    "analyse": ("analyst", "analyst", "none"),
    "synthesise": ("synthesiser", "reporter", "hub", "none"),
    "recall": ("hub", "searcher", "synthesiser", "none"),
    "verify": ("analyst", "none"),
}
SCHEMAS = {  # the slots of the schemas that go with each job
    "route": (
        "route",
        "route reason",
        "lookup",
        "broad",
        "broad reason",
        "agent",
        "route count",
        "route agent",
    ),
    "plan": (
        "area",
        "area",
        "area name scope",
        "area route",
        "area lookup",
        "area name query",
        "area brief reason",
    ),
    "review": (
        "status area gap",
        "gap",
        "missing",
        "missing",
        "new",
        "done gap",
        "more missing",
        "covered partial missing",
        "status score",
    ),
    "research": ("claim url date", "claim url", "text url", "claim"),
    "analyse": ("claim url date", "claim url", "text url", "conflict", "claim conflict"),
    "synthesise": ("section name text url", "text", "text url", "section"),
}
FINDING = (
    "- {claim} ({url})",
    "- {claim} Source: {url} ({date})",
    "{claim} [{url}]",
    "{claim}",
    "- {claim}",
    "FACT: {claim} | SOURCE: {url}",
    "{claim} | {url} | {date}",
    "{n}. {claim} ({url}, {date})",
    "[{title}] {claim}",
    "Title: {title}\nURL: {url}\n{claim}",
    "<finding><claim>{claim}</claim><url>{url}</url></finding>",
    '<doc source="{url}">{claim}</doc>',
    "Finding(claim='{claim}', source_url='{url}', date='{date}')",
)
KEYS = (
    ("claim", "source_url", "date"),
    ("text", "url"),
    ("fact", "source"),
    ("title", "url", "snippet"),
    ("url", "content"),
)
HEADING = (
    "## {}\n{}",
    "{}:\n{}",
    "{}: {}",
    "### {}\n{}",
    "Subtopic: {}\n{}",
    '<area name="{}">\n{}\n</area>',
    "[{}]\n{}",
    "=== {} ===\n{}",
)
GAPS = (
    "only one source so far",
    "more independent sources",
    "recent figures",
    "costs and timelines",
    "nothing was found",
)
QUERIES = ("{}", "{}", "{}", "What should we know about {}?", "Tell me about {}.", "Write a report on {}")


@dataclass(frozen=True)
class Filled:
    template: Template
    system: Marked
    user: Marked
    body: dict[str, Any]


@dataclass
class Subject:
    name: str
    areas: list[tuple[str, list[dict[str, str]]]]  # each with its findings


class Filler:
    def __init__(self, corpus: Corpus, seed: int) -> None:
        self.random = Random(seed)
        self.subjects = [
            (name, parts.split("|"), facts.split("|")) for name, parts, facts in corpus.rows("subjects", 3)
        ]
        self.blanks = corpus.rows("blanks", 2)
        self.named: dict[str, list[str]] = defaultdict(list)
        for effort, query in corpus.rows("queries", 2):
            self.named[f"query {effort}"].append(query)
        for role, prompt in corpus.rows("roles", 2):
            self.named[f"role {role}"].append(prompt)
        for slot, kind, name, _ in corpus.rows("fields", 4):
            self.named[slot] += [f"{kind} {name}"] if name and " " not in name else []
        for meaning, name, _ in corpus.rows("flags", 3):
            self.named[meaning] += [f"flag {name}"] if name else []

    def fill(self, template: Template) -> Filled:
        self.random.seed(str(template))  # so that a new request leaves the others as they were
        choice, job = self.random.choice, template.job
        subject = self._subject()
        values: dict[str, str] = {}

        def value(found: re.Match[str]) -> str:
            return values.setdefault(found[1], self._value(found[1], job, subject))

        system = template.system
        if not system and self.random.random() < 0.5:
            role = choice(ROLES.get(job, ("hub", "hub", "hub", "adviser", "none")))
            system, template = choice(self.named[f"role {role}"]), template._replace(role=role)
        marked = [unmarked(unescaped(PLACEHOLDER.sub(value, text))) for text in (system, template.user)]
        earlier = [
            {"role": "user", "content": "List the subtopics."},
            {"role": "assistant", "content": "None."},
        ]
        messages = [*(earlier if job == "again" else []), {"role": "user", "content": marked[1].text}]
        return Filled(
            template, *marked, {"system": marked[0].text, "messages": messages, **self._extras(template)}
        )  # type: ignore[call-arg]

    def result(self) -> Marked:
        """What a learner's own search tool might return."""
        subject = self._subject(own=True)
        name, findings = subject.areas[0]
        query = f"{name}, {subject.name}"
        if self.random.random() < 0.25:
            nothing = json.dumps({"query": query, "results": [], "count": 0})
            return unmarked(self.random.choice([nothing, self._blank(name), self._blank(name)]))
        body = self._findings(findings)
        return unmarked(
            self.random.choice(
                [body, body, f"Results for {query}:\n{body}", f'{{"query": "{query}", "results": {body}}}']
            )
        )

    def _subject(self, own: bool = False) -> Subject:
        random = self.random
        name, parts, facts = random.choice(self.subjects)
        site = f"https://{random.choice(['www.agency.org', 'news.site.com', 'docs.internal'])}"
        made_up = [
            {
                "claim": f"«material:{fact}»",
                "url": f"{site}/{n}",
                "date": f"2025-0{n + 1}-11",
                "title": f"{random.choice(parts).capitalize()} {random.choice(TITLE_ENDINGS)}",
            }
            for n, fact in enumerate(facts[:8])
        ]
        if own or random.random() < 0.2:
            return Subject(name, [(part, random.sample(made_up, 2)) for part in random.sample(parts, 4)])
        topic, is_own = random.choice(LIBRARY.topics), random.random() < 0.15
        areas = [
            (
                area.name,
                random.sample(made_up, 2)
                if is_own
                else [
                    {
                        "claim": f.text,
                        "url": f.document.url,
                        "date": f.document.date,
                        "title": f.document.title,
                    }
                    for f in area.facts[: random.randint(1, 3)]
                ],
            )
            for area in random.sample(topic.areas, 4)
        ]
        return Subject(topic.name, areas)

    def _value(self, name: str, job: str, subject: Subject) -> str:
        random, choice = self.random, self.random.choice
        names = [f"«area:{name}»" for name, _ in subject.areas]
        question = choice(
            [choice(choice(LIBRARY.topics).lookups).question, choice(self.named["query lookup"])]
        )
        match name:
            case "GOAL":
                return f"«input:{subject.name}»"
            case "QUESTION":
                return f"«input:{question}»"
            case "QUERY":
                queries = [choice(QUERIES).format(subject.name), question]
                if job in ("route", "delegate", "plan"):
                    queries += [
                        choice(self.named[f"query {effort}"])
                        for effort in ("nobody", choice(["broad", "comparison"]))
                    ]
                    queries += [f"Compare {names[0]} {choice(['with', 'and'])} {names[1]}."] * (
                        job == "route"
                    )
                return f"«input:{choice(queries)}»"
            case "PLAN":
                listed = random.sample(names, len(names))
                bullets = "\n" + "\n".join(
                    f"{choice(['-', '-', f'{n + 1}.']) if not n else '-'} {name}"
                    for n, name in enumerate(listed)
                )
                return choice(
                    [
                        ", ".join(listed),
                        ", ".join(listed),
                        "; ".join(listed),
                        str(listed),
                        json.dumps(listed, ensure_ascii=False),
                        bullets,
                    ]
                )
            case "GAP":
                return choice(
                    [
                        *GAPS,
                        say("thin", name=names[0], gap="worn blade disposal"),
                        say("empty", name=names[0]),
                        "winter stockpile ledgers",
                    ]
                )
            case "CLAIM":
                return subject.areas[0][1][0]["claim"]
            case "FINDINGS" if job in ("research", "analyse", "verify") or random.random() < 0.15:
                return self._findings(subject.areas[0][1])
            case "FINDINGS":
                return self._by_area(subject)
            case "A" if job == "research" and random.random() < 0.15:  # one subagent may take several
                return random.choice([", ".join(names[:3]), " and ".join(names[:2])])
        return names["ABCD".index(name)]

    def _by_area(self, subject: Subject) -> str:
        random = self.random
        areas = [
            (f"«area:{name}»", findings if n < 2 or random.random() < 0.6 else [])
            for n, (name, findings) in enumerate(subject.areas)
        ]
        if random.random() < 0.3:
            keys = random.choice(KEYS)
            data: object = {name: [_entry(finding, keys) for finding in findings] for name, findings in areas}
            data = random.choice(
                [data, data, [{"subtopic": name, "findings": found} for name, found in data.items()]]
            )  # type: ignore[attr-defined]
            return self._dumped(data)
        heading, state = random.choice(HEADING), random.getstate()
        parts = []
        for name, findings in areas:
            blank = self._blank(name)
            random.setstate(state)  # one program writes every area alike
            parts.append(heading.format(name, self._findings(findings) if findings else blank))
        return "\n".join(parts)

    def _findings(self, findings: list[dict[str, str]]) -> str:
        if self.random.random() < 0.35:
            keys = self.random.choice(KEYS)
            entries = [_entry(finding, keys) for finding in findings]
            return self._dumped(self.random.choice([entries, {"findings": entries}]))
        layout = self.random.choice(FINDING)
        return "\n".join(layout.format(n=n, **finding) for n, finding in enumerate(findings, 1))

    def _dumped(self, data: object) -> str:
        return self.random.choice(
            [str(data), *(json.dumps(data, ensure_ascii=False, indent=n) for n in (None, None, 2))]
        )

    def _blank(self, name: str) -> str:
        kind, text = self.random.choice(self.blanks)
        return self.random.choice([f"«{kind}:{text}»"] * 4 + [say("empty", name=name), "[]"])

    def _extras(self, template: Template) -> dict[str, Any]:
        random, job = self.random, template.job
        searches = "search" in template.always or random.random() < {"research": 0.8, "analyse": 0.06}.get(
            job, 0.03
        )
        on_the_web = [WEB_SEARCH] * (2 if job != "analyse" else 0)  # an analyst works on what is at hand
        tools: list[Any] = [random.choice([*on_the_web, SEARCH_TOOL, DOCUMENTS_TOOL])] * searches
        is_a_worker = template.role in ("searcher", "analyst", "synthesiser", "reporter")
        tools += [ASK_AGENT] * (job == "delegate" or (is_a_worker and random.random() < 0.15))
        states_a_form = FORM_MARKS.search(template.system + template.user)
        if job not in SCHEMAS or not (
            "schema" in template.always or (not states_a_form and random.random() < 0.5)
        ):
            return {"tools": tools}
        fields = (
            random.choice(self.named[slot]).split(" ", 1) for slot in random.choice(SCHEMAS[job]).split()
        )
        types = {"text": "string", "list": "array", "map": "object", "number": "number", "flag": "boolean"}
        schema = {"type": "object", "properties": {name: {"type": types[kind]} for kind, name in fields}}
        return {"tools": tools, "output_config": {"format": {"type": "json_schema", "schema": schema}}}


def _entry(finding: dict[str, str], keys: tuple[str, ...]) -> dict[str, str]:
    slots = {"source_url": "url", "source": "url", "url": "url", "date": "date", "title": "title"}
    return {key: finding[slots.get(key, "claim")] for key in keys}
