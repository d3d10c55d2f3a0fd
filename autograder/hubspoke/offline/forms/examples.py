"""Telling an example of the reply from the data that a prompt carries. Both may be JSON or XML."""

import re
from collections.abc import Callable, Iterator

from hubspoke.offline.forms.notation import TYPESCRIPT_NAME, bracketed, python_classes, shape_of_example
from hubspoke.offline.forms.shape import Form, Shape
from hubspoke.offline.forms.tags import Element, elements, nested_as_told, shape_of_elements
from hubspoke.offline.text.meanings import cues_in

HoldsData = Callable[[str], bool]

URL_INSIDE = re.compile(r"https://[\w-]+\.example/")
LONGEST_EXAMPLE = 6000
AT_EACH_END = 100  # of a long run of elements, whose middle is data
LOOKS_STRUCTURED = re.compile(
    r"""^(?:\{\s*["'\w<.].*[:,]|\[\s*(?:["'{]|(?:str|string)\b|<[^>]*>\s*,|[\w ]+,.*\.\.\.))""", re.S
)
FORM_KEY = re.compile(
    r"""(?i)"[\w ]*(?:format|schema|shape|return|respon|reply|output)[\w ]*"\s*:\s*"?[^"{\[]*(?=[{\[])"""
)
LIST_OF = re.compile(r"(?i)(?:Array<|\b(?:list|array)\b(?: of| with)?(?: \w+){0,4}\W*)$")
KEYED = re.compile(r"(?i)keyed by|\bmap(?:ping|s)\b")
TAGS_FOLLOW = re.compile(r"(?i)\s*(?:xml )?(?:tags?|elements?)\b")
FORM_WRAPPER = re.compile(
    r"(?i)format|example|instruction|schema|template|task|rules|brief|request|role|output_|guidance"
)


def json_examples(text: str, holds_data: HoldsData) -> Iterator[Form]:
    types: dict[str, Shape] = {}
    sources: dict[str, str] = {}
    definitions = python_classes(text) if "class " in text else {}
    for start, end in bracketed(text):
        span = text[start:end]
        if name := TYPESCRIPT_NAME.search(text[max(0, start - 60) : start]):
            definitions[name[1]] = (name[0] + span, span)
        elif not LOOKS_STRUCTURED.match(span) or any(span in source for source, _ in definitions.values()):
            continue
        elif _is_example(text, start, span, holds_data):
            example = span
            before = text[max(0, start - 80) : start]
            if span[0] == "{" and (text[end : end + 2] == "[]" or LIST_OF.search(before)):
                example = f"[{span}]"
            if KEYED.search(before) and not re.search(r"(?i)e\.g|example|like|such as", before):
                example = f'{{"<name>": {example}}}'
            if shape := shape_of_example(example, types):
                yield Form("json", shape, source=span)
        elif key := FORM_KEY.search(span):
            inner = span[key.end() :]
            for left, right in list(bracketed(inner))[:1]:
                if shape := shape_of_example(inner[left:right], types):
                    yield Form("json", shape, source=inner[left:right])
    for _ in range(3):  # a type may be used before it is defined
        for type_name, (source, example) in definitions.items():
            if shape := shape_of_example(example, {k: v for k, v in types.items() if k != type_name}):
                types[type_name], sources[type_name] = shape, source
    for type_name, shape in types.items():
        if not any(re.search(rf"\b{type_name}\b", example) for _, example in definitions.values()):
            many = re.search(rf"{type_name}\[\]|(?:[Ll]ist|[Aa]rray)(?: of |[\[<]){type_name}", text)
            yield Form(
                "json", Shape("list", item=shape) if many else shape, source="\n".join(sources.values())
            )


def data_as_example(text: str, notation: str) -> Iterator[Form]:
    """For "give it back in the same JSON"."""
    spans = [text[start:end] for start, end in bracketed(text) if LOOKS_STRUCTURED.match(text[start:end])]
    nested = [element for element in elements(text) if element.children]
    if spans and notation != "xml" and (shape := shape_of_example(max(spans, key=len)[:LONGEST_EXAMPLE], {})):
        yield Form("json", shape)
    elif nested:
        yield Form("xml", shape_of_elements(nested[-1:]))


def tag_example(text: str, holds_data: HoldsData) -> Iterator[Form]:
    if shown := list(_shown(text, elements(text), holds_data)):
        closed = {element.name for element in shown if element.closed}
        inner = {child.name for element in shown for child in element.children}
        shown = [element for element in shown if element.closed or element.name not in closed | inner]
        source = "\n".join(text[element.start : element.end] for element in shown)
        yield Form("xml", shape_of_elements(nested_as_told(text, shown)), source=source)


def _shown(text: str, found: list[Element], holds_data: HoldsData) -> Iterator[Element]:
    previous_end = None
    if len(found) > 2 * AT_EACH_END:
        found = found[:AT_EACH_END] + found[-AT_EACH_END:]
    for element in found:
        span = text[element.start : element.end]
        around = (
            text[max(0, element.start - 200) : element.start].rpartition("\n")[2]
            + text[element.end : element.end + 80]
        )
        if FORM_WRAPPER.search(element.name) and element.closed and not _is_placeholder(element):
            yield from _shown(text, element.children, holds_data)
        elif not element.closed or (
            not element.text and not element.children and TAGS_FOLLOW.match(text, element.end)
        ):
            if re.search(
                r"(?i)\b(?:tags?|elements?|xml|within|inside|wrap|give|return|use|output|emit|then)\b", around
            ) and _asks_for_tag(text, element, found):
                yield element
        elif (
            _is_placeholder(element)
            or _is_example(text, element.start, span, holds_data)
            or (
                previous_end
                and len(text[previous_end : element.start].split()) < 16
                and not holds_data(span)
                and len(element.text.split()) < 10
                and bool(element.text or element.children)
            )
        ):
            previous_end = element.end
            yield element


def _asks_for_tag(text: str, element: Element, found: list[Element]) -> bool:
    """ "The findings are in <findings> tags" only points at data."""
    has_data = any(
        other.name == element.name and (other.text or other.children) and not _is_placeholder(other)
        for other in found
    )
    line = text[: element.start].rpartition("\n")[2]
    # "FACT: <text> | <url>" is a line's template, with placeholders that only look like tags.
    is_in_a_template = re.search(r"(?:\b[A-Z]{3,}:|[|(]| -)\s*$", line) or re.match(
        r"\s*(?:[|(:]|- )", text[element.end : element.end + 4]
    )
    return (
        not has_data
        and not is_in_a_template
        and not re.search(r"(?i)\b(?:given|receive|provided|are in|is in|arrive|inside the)\b", line)
    )


def _is_placeholder(element: Element) -> bool:
    return element.text in ("...", "\u2026") or any(_is_placeholder(child) for child in element.children[:5])


def _is_example(text: str, start: int, span: str, holds_data: HoldsData) -> bool:
    if len(span) > LONGEST_EXAMPLE:
        return False
    before = re.sub(r"```\w*", "", text[max(0, start - 160) : start]).rstrip()
    introduction = re.split(r"\n|(?<!e\.g)\.\s", before)[-1]
    cues = cues_in(introduction)
    if holds_data(span):
        return (
            not URL_INSIDE.search(span)
            and "shows_form" in cues_in(" ".join(introduction.split()[-3:]))
            and "scope.material" not in cues
        )
    if span[0] == "<":
        introduced = bool(cues_in(introduction.rpartition(">")[2]) & {"shows_form", "introduces_form"})
        return introduced or bool(
            re.search(r"(?i)<(?:format|output_format|example|schema|template)>$", before)
        )
    if "shows_form" in cues or "form.json" in cues or re.search(r"\.\.\.|<\w|\bstr(?:ing)?\b|\|", span):
        return True
    is_labelled_data = introduction.endswith((":", ">")) or not text[:start].strip()
    return not is_labelled_data and (span[0] == "{" or "introduces_form" in cues_in(before))
