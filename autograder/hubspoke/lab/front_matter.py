"""The YAML at the head of a Markdown file, read as leniently as people write it."""

import re
from typing import Any

import yaml

FENCED = re.compile(r"\A---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
ENTRY = re.compile(r"^([\w-]+)[ \t]*:(.*?)(?=^[\w-]+[ \t]*:|\Z)", re.DOTALL | re.MULTILINE)
ITEM = re.compile(r"^\s*- +(.*)", re.MULTILINE)


def split(text: str) -> tuple[list[tuple[str, Any]], str] | None:
    """The top-level keys with their values, repeats included, and the body. None without front matter."""
    plain = "\n".join(text.removeprefix("\ufeff").splitlines()).replace("\N{NO-BREAK SPACE}", " ")
    if not (parts := FENCED.match(plain)):
        return None
    try:
        whole = yaml.compose(parts[1], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        whole = None
    if isinstance(whole, yaml.MappingNode):
        return [(str(_value(key)), _value(value)) for key, value in whole.value], parts[2].strip()
    return [(key, _alone(rest)) for key, rest in ENTRY.findall(parts[1])], parts[2].strip()


def _alone(rest: str) -> Any:
    """One value that is not YAML, mostly for a colon in a sentence, must not cost the others."""
    try:
        entry: Any = yaml.compose(f"key: {rest.expandtabs(2)}", yaml.BaseLoader)
        return _value(entry.value[0][1])
    except (yaml.YAMLError, RecursionError):
        return ITEM.findall(rest) if rest.lstrip().startswith("- ") else " ".join(rest.split())


def _value(node: yaml.Node) -> Any:
    """Text or a list of texts. Nothing deeper is unfolded, so aliases cannot blow a small file up."""
    if isinstance(node, yaml.SequenceNode) and all(isinstance(item, yaml.ScalarNode) for item in node.value):
        return [item.value for item in node.value]
    return node.value.strip() if isinstance(node, yaml.ScalarNode) else {}
