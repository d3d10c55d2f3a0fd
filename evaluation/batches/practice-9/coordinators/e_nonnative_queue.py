# expect: pass
"""Java developer writing in a second language: a work queue, DTO schemas with own field names, web and documents."""

from collections import deque
from enum import Enum

import anthropic
from pydantic import BaseModel, ValidationError

from hubspoke.lab import DOCUMENTS_TOOL, HUB_MODEL, SPOKE_MODEL, WEB_SEARCH, BadReply, new_agent, run_agent

SYSTEM_COORDINATOR = "You are coordinator of one investigation team. You distribute the work and you control that the final report is complete."
SYSTEM_WEB = "You are agent for search in internet. Is forbidden to invent informations."
SYSTEM_DOCUMENTS = "You are agent for analysis of documents. Use always your tool for read them."
SYSTEM_REDACTOR = "You are agent of redaction. You write only with the informations received."


class Complexity(str, Enum):
    SALUTATION = "salutation"
    PUNCTUAL_QUESTION = "punctual_question"
    WIDE_THEME = "wide_theme"


class ComplexityDto(BaseModel):
    complexity: Complexity


class ThemesDto(BaseModel):
    sub_themes: list[str]


class InformationDto(BaseModel):
    affirmation: str
    font_url: str
    publication_date: str


class InformationsDto(BaseModel):
    informations: list[InformationDto]


class InvestigationService:
    def __init__(self, theme, client, log):
        self.theme = theme
        self.client = client
        self.log = log
        self.from_web = {}
        self.from_documents = {}
        self.errors = {}

    def call(self, name, system, prompt, dto=None, tools=None, model=SPOKE_MODEL):
        try:
            response = run_agent(new_agent(system, prompt, tools or [], model), self.client, schema=dto)
            self.errors.pop(name, None)
            return response
        except (anthropic.APIError, BadReply, ValidationError) as exception:
            self.errors[name] = type(exception).__name__
            return None
        finally:
            self.log.append({"name": name, "error": self.errors.get(name)})

    def investigate(self, sub_theme, in_web, observation=""):
        prompt = (
            f"The general objective is: {self.theme}\nYou must investigate only this sub-theme: {sub_theme}\n"
        )
        prompt += (
            "For each information put the URL of the source and the date. If not exist nothing, return list empty.\n"
            + observation
        )
        system, tool = (SYSTEM_WEB, WEB_SEARCH) if in_web else (SYSTEM_DOCUMENTS, DOCUMENTS_TOOL)
        response = self.call(
            ("web: " if in_web else "documents: ") + sub_theme, system, prompt, InformationsDto, [tool]
        )
        return [i for i in response.informations if i.font_url] if response else []

    def get_all(self, sub_theme):
        web = self.from_web[sub_theme]
        return web + [i for i in self.from_documents.get(sub_theme, []) if i not in web]

    def get_urls(self, sub_theme):
        return sorted({i.font_url for i in self.get_all(sub_theme)})

    def process(self, sub_themes):
        queue = deque()
        for name in sub_themes[:9]:
            if name.upper() not in [n.upper() for n in self.from_web]:
                self.from_web[name] = []
                queue.append((name, 1))
        while queue:
            name, intent = queue.popleft()
            previous, observation = self.from_web[name], ""
            if intent == 1:
                self.from_documents[name] = self.investigate(name, False)
            else:
                observation = (
                    "Attention: still are missing sources, we need minimum two different. Search others."
                )
                if previous:  # only of the web, the documents are confidential
                    observation += (
                        "\nThis we have already, not repeat it: "
                        + InformationsDto(informations=previous).model_dump_json()
                    )
            news = [i for i in self.investigate(name, True, observation) if i not in previous]
            previous.extend(news)
            if len(self.get_urls(name)) < 2 and intent < 3 and (news or intent == 1):
                queue.append((name, intent + 1))


def coordinator(topic, client, log=None):
    service = InvestigationService(topic, client, log if log is not None else [])
    response = service.call(
        "classification",
        SYSTEM_COORDINATOR,
        f"Please classify the complexity of the next message. Punctual question means that one only fact is the answer.\nMessage: {topic}",
        ComplexityDto,
    )
    complexity = response.complexity if response else Complexity.WIDE_THEME
    sections, minimum = [], 2

    if complexity == Complexity.SALUTATION:
        sections.append(
            {
                "title": "Response",
                "text": service.call("response", SYSTEM_COORDINATOR, topic) or "",
                "sources": [],
            }
        )
    elif complexity == Complexity.PUNCTUAL_QUESTION:
        service.from_web[topic], minimum = service.investigate(topic, True), 1
    else:
        plan = service.call(
            "planification",
            SYSTEM_COORDINATOR,
            f"Theme: {topic}\nDivide it in 6 until 8 sub-themes with short name, without repeat. Together they must cover all the theme, also the parts very new or polemic.",
            ThemesDto,
            model=HUB_MODEL,
        )
        service.process(plan.sub_themes if plan and plan.sub_themes else [topic])
        revision = service.call(
            "revision",
            SYSTEM_COORDINATOR,
            f"Theme: {topic}\nWe investigated already: {', '.join(service.from_web)}\nWhich important sub-themes are lacking for cover all the theme? Think also in the new or polemic ones. Put only the lacking; if nothing lacks, list empty.",
            ThemesDto,
            model=HUB_MODEL,
        )
        service.process(revision.sub_themes if revision else [])
        material = "\n".join(
            n + ": " + InformationsDto(informations=service.get_all(n)).model_dump_json()
            for n in service.from_web
            if service.get_all(n)
        )
        if material:
            resume = service.call(
                "resume",
                SYSTEM_REDACTOR,
                f"The general objective is: {topic}\nMake one resume of these informations. When two sources are in contradiction, explain the two.\n{material}",
            )
            sections.append({"title": "Summary", "text": resume or "Not available.", "sources": []})

    coverage, pending = {}, []
    for name in service.from_web:
        urls = service.get_urls(name)
        coverage[name] = "well-covered" if len(urls) >= minimum else "partial" if urls else "missing"
        if urls:
            text = "\n".join(
                f"{i.affirmation} ({i.font_url}, {i.publication_date})" for i in service.get_all(name)
            )
            sections.append({"title": name, "text": text, "sources": urls})
        if len(urls) < minimum:
            pending.append(f"{name}: {coverage[name]}, not sufficient sources.")
    completeness = (len(coverage) - len(pending)) / len(coverage) if coverage else 1.0
    pending += [f"Failed the task {name} ({error})." for name, error in service.errors.items()]
    if pending:
        sections.append({"title": "Gaps", "text": "\n".join(pending), "sources": []})
    return {"topic": topic, "sections": sections, "coverage": coverage, "completeness": completeness}
