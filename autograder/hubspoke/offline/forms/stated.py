"""Every form that one piece of text states."""

import re
from dataclasses import replace
from itertools import islice

from hubspoke.offline.forms.choice import choice_form
from hubspoke.offline.forms.examples import (
    FORM_WRAPPER,
    HoldsData,
    data_as_example,
    json_examples,
    tag_example,
)
from hubspoke.offline.forms.keys import shape_in_words
from hubspoke.offline.forms.notation import shape_of_example
from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.forms.table import table_form
from hubspoke.offline.forms.template import template_in
from hubspoke.offline.forms.wording import SENTENCE, list_form
from hubspoke.offline.text.meanings import cues_in

GIVEN_AS_JSON = re.compile(
    r"(?i)\b(?:given|receive|below|above|following|here|findings|results|brief)\b[^.\n]*json\W*$"
)
SAME_AGAIN = re.compile(r"(?i)\bsame (json|xml|format|shape|structure|keys|fields)\b")
RECORD = re.compile(r"\b(?:Record|dict|Dict)[<\[]str(?:ing)?,[^\n]*?[>\]]+")
DATA_TAG = re.compile(r"<(\w+)>(.*?)</\1>", re.S)
LONGEST_DESCRIPTION = 2000
MOST_EXAMPLES = 100


def examples_in(text: str, holds_data: HoldsData) -> list[Form]:
    found = list(islice(json_examples(text, holds_data), MOST_EXAMPLES))
    if not found and (same := SAME_AGAIN.search(text)):
        found = list(data_as_example(text, same[1].lower()))
    if "<" in text:
        inside_json = "\n".join(form.source for form in found)
        found += [
            form for form in tag_example(text, holds_data) if not found or form.source not in inside_json
        ]
    return found


def forms_in(instructions: str, examples: list[Form]) -> tuple[Form, ...]:
    """`instructions` is the text without its examples and quoted material. A prompt that serves every
    phase may state several forms, and which of them applies depends on the job."""
    if "json" in instructions.lower():
        examples = [form for form in examples if form.style == "json"] or examples
    forms = _alternatives_merged(examples) or _described_json(instructions)
    if (
        not examples
        and (record := RECORD.search(instructions))
        and (shape := shape_of_example(record[0], {}))
    ):
        forms = [Form("json", shape)]
    if forms:
        fenced = _is_fenced(instructions)
        return tuple(replace(form, fenced=fenced) for form in forms)
    plain = DATA_TAG.sub(lambda tag: tag[2] if FORM_WRAPPER.search(tag[1]) else "", instructions)
    if table := table_form(plain):
        return (table,)
    lines, source = template_in(plain)
    if lines and not (
        "form.word" in cues_in(plain)
        and len(lines) == 1
        and choice_form(plain)
        and "first line" not in plain.lower()
    ):
        return (
            Form("template", lines=lines, source=source, comes_first="form.comes_first" in cues_in(plain)),
        )
    if form := list_form(plain) or choice_form(plain):
        return (form,)
    return (Form("lines"),) if "form.names" in cues_in(plain) else ()


def _alternatives_merged(examples: list[Form]) -> list[Form]:
    """{"mode": "factual"} or {"mode": "broad"} is one form with a choice in it."""
    merged: dict[object, Form] = {}
    for form in examples:
        key = tuple(field.name for field in form.shape.fields) if form.shape and form.shape.fields else form
        first = merged.setdefault(key, form)
        if first is not form and first.shape and form.shape:
            fields = tuple(map(_either_value, first.shape.fields, form.shape.fields))
            merged[key] = replace(first, shape=replace(first.shape, fields=fields))
    return list(merged.values())


def _either_value(one: Shape, other: Shape) -> Shape:
    values = tuple(dict.fromkeys((*(one.options or (one.hint,)), other.hint)))
    are_words = (
        one.kind == "string" and len(values) > 1 and all(re.fullmatch(r"[\w-]+", value) for value in values)
    )
    return replace(one, options=values) if are_words and one.head not in ("part", "name") else one


def _described_json(text: str) -> list[Form]:
    forms = []
    position = 0
    for mention in re.finditer(
        r"(?i)json|yaml|python (?:list|dict)|\barray of\b|\ban object\b|\blist\[dict|\bwith (?:the )?keys\b",
        text,
    ):
        if mention.start() < position:
            continue
        start = max(text.rfind(mark, 0, mention.start()) + 1 for mark in ("\n", ". "))
        sentence = SENTENCE.split(text[start : start + LONGEST_DESCRIPTION].strip())[0]
        declined = re.search(
            r"(?i)\b(?:no|not|never|without)\b(?: \w+){0,2} $", text[start : mention.start()]
        )
        if declined or (GIVEN_AS_JSON.search(sentence) and "shows_form" not in cues_in(sentence)):
            continue
        paragraph = re.split(
            r"(?<!:)\n\s*\n|\n(?=[A-Z][\w ]{0,30}:)", text[start : start + LONGEST_DESCRIPTION]
        )[0]
        position = start + len(paragraph)
        forms.append(
            Form(
                "yaml" if mention[0].lower() == "yaml" else "json",
                shape_in_words(paragraph.replace("w/", "with")),
            )
        )
    return [form for form in forms if form.shape] or forms[:1]


def _is_fenced(text: str) -> bool:
    """As Claude often does, put JSON in a code fence unless it was asked for alone."""
    if "form.fenced" in cues_in(text) and not re.search(
        r"(?i)\b(?:not|never|don't|without)\b[^.\n]*(?:code|fence)", text
    ):
        return True
    about_form = re.compile(
        r"(?i)json|array|object|list\b|prose|markdown|fence|preamble|else|reply|respond|return|output|text"
    )
    return not any("form.alone" in cues_in(part) for part in SENTENCE.split(text) if about_form.search(part))
