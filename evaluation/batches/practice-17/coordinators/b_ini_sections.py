# expect: pass
"""Replies are INI documents, so the standard library does the parsing."""

import configparser
import re
from contextlib import contextmanager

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


def read_ini(text):
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=("=",))
    lines = [l.strip() for l in text.splitlines() if re.match(r"\s*(\[[^\]]+\]\s*$|\w+\s*=)", l)]
    parser.read_string("\n".join(["[DEFAULT]", *lines]))
    return parser


class ResearchService:
    SYSTEM = "You are the coordinator of a research service. You shall reply in INI format only."

    def __init__(self, topic, client):
        self._topic, self._client = topic, client
        self.records, self.incidents = {}, []

    @contextmanager
    def _guard(self, operation):
        try:
            yield
        except (anthropic.APIError, BadReply, configparser.Error) as exception:
            self.incidents.append(f"Operation '{operation}' failed: {type(exception).__name__}.")

    def _hub(self, requirement):
        return read_ini(
            run_agent(
                new_agent(self.SYSTEM, f"Subject: {self._topic}\n{requirement}", model=HUB_MODEL),
                self._client,
            )
        )

    def is_lookup(self):
        with self._guard("classification"):
            ini = self._hub(
                "Determine whether the subject is a single-fact question or a broad topic. Required format:\n[request]\nscope = single or broad"
            )
            return ini.get("request", "scope", fallback="").lower().startswith("single")
        return False

    def extend_scope(self):
        if self.records:
            requirement = f"Subtopics researched to date: {', '.join(self.records)}.\nList the major areas of the subject that are missing, including emerging and disputed areas. The section shall be empty if there are none."
        else:
            requirement = "Decompose the subject into no fewer than five subtopics with complete coverage, including emerging and disputed areas."
        with self._guard("scoping"):
            ini = self._hub(requirement + " Required format:\n[areas]\n1 = short name\n2 = short name")
            for name in list(ini["areas"].values())[:10] if "areas" in ini else []:
                if name and name.lower() not in [*map(str.lower, self.records), "none"]:
                    self.records[name] = []

    def collect(self, name):
        existing = self.records.setdefault(name, [])
        count = len(existing)
        prompt = f"Research objective: {self._topic}\nSubtopic in scope: {name}\n"
        if existing:
            prompt += (
                "The following is already known. Additional sources are required.\n"
                + self._render(name)
                + "\n"
            )
        prompt += "Results shall be given in INI format, one numbered section per finding, and no sections if nothing is found:\n\n[finding1]\nclaim = ...\nurl = ...\ndate = ..."
        with self._guard(name):
            text = run_agent(
                new_agent(
                    "You are a web search agent. You shall not fabricate sources.", prompt, [WEB_SEARCH]
                ),
                self._client,
            )
            for entry in read_ini(re.sub(r"(\[finding ?\d+\])", r"\n\1", text)).values():
                if entry.get("claim") and entry.get("url", "").startswith("http"):
                    finding = Finding(
                        claim=entry["claim"], source_url=entry["url"], date=entry.get("date", "")
                    )
                    if finding not in existing:
                        existing.append(finding)
        return len(existing) - count

    def _render(self, name):
        return "\n".join(f"* {f.claim} <{f.source_url}> {f.date}" for f in self.records[name])

    def coverage(self, required=2):
        sizes = {name: len({f.source_url for f in found}) for name, found in self.records.items()}
        return {
            name: "well-covered" if n >= required else "partial" if n else "missing"
            for name, n in sizes.items()
        }

    def summarise(self):
        body = "\n".join(f"{name}\n{self._render(name)}" for name, found in self.records.items() if found)
        with self._guard("synthesis"):
            return body and run_agent(
                new_agent(
                    "You are a synthesis agent.",
                    f"Research objective: {self._topic}\nSummarise the findings in prose. Conflicts between sources shall be stated.\n{body}",
                ),
                self._client,
            )
        return ""


def coordinator(topic, client):
    service = ResearchService(topic, client)
    if service.is_lookup():
        service.collect(topic)
        summary, coverage = "", service.coverage(required=1)
    else:
        for iteration in range(3):
            service.extend_scope()
            pending = (
                [n for n, s in service.coverage().items() if s != "well-covered"]
                if service.records
                else [topic]
            )
            if not sum(map(service.collect, pending)) and iteration:
                break
        summary, coverage = service.summarise(), service.coverage()
    sections = sections_of(summary, service.records)
    open_items = [f"{n}: {s}." for n, s in coverage.items() if s != "well-covered"] + service.incidents
    if open_items:
        sections.append(Section(title="Gaps", text="\n".join(open_items)))
    return report_of(topic, sections, coverage)
