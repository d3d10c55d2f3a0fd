"""An answer in XML tags."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.sax.saxutils import escape, quoteattr

from hubspoke.offline.forms.shape import Form, Shape, field_named
from hubspoke.offline.forms.tags import ATTRIBUTE_MARK, OWN_TEXT
from hubspoke.offline.forms.wording import list_form
from hubspoke.offline.render.fill import Filler
from hubspoke.offline.render.prose import as_list, as_prose, default_shape, plain, verdict_shape


def as_tags(shape: Shape, filler: Filler) -> str:
    return "\n".join(_tags(shape, filler.value(shape, filler.answer), filler))


def _tags(shape: Shape, values: dict[str, Any], filler: Filler) -> Iterator[str]:
    for field in shape.fields:
        if field.name[0] in (ATTRIBUTE_MARK, OWN_TEXT):
            continue
        item = field.item or field
        for value in values[field.name] if field.item else [values[field.name]]:
            if not isinstance(value, dict):
                text = (
                    _body(filler)
                    if shape is filler.reading.form.shape and _holds_everything(field, shape)
                    else value
                )
                yield f"<{field.name}>{escape(plain(text))}</{field.name}>"
                continue
            attributes = "".join(
                f" {k[1:]}={quoteattr(plain(v))}" for k, v in value.items() if k[0] == ATTRIBUTE_MARK
            )
            own = "".join(escape(plain(v)) for k, v in value.items() if k[0] == OWN_TEXT)
            children = "".join(f"{child}\n" for child in _tags(item, value, filler))
            inner = f"\n{children}" if children else own
            yield (
                f"<{field.name}{attributes}>{inner}</{field.name}>"
                if inner
                else _empty(field.name, attributes, item)
            )


def _holds_everything(field: Shape, whole: Shape) -> bool:
    """<answer> or <summary>, alone or after a tag for thinking in."""
    alone = all(other is field or other.head == "reason" for other in whole.fields)
    return (
        alone
        and not field.item
        and not field.options
        and (field.head in ("text", "claim", "section", "part") or not field.head)
    )


def _body(filler: Filler) -> str:
    answer, reading = filler.answer, filler.reading
    if answer.job == "route":
        return str(filler.value(verdict_shape(answer), answer))
    if "json" in reading.user.wording.lower():
        shape = (
            field_named("", kind="list") if answer.job in ("plan", "review") else default_shape(answer, None)
        )
        return json.dumps(filler.value(shape, answer), ensure_ascii=False)
    listed = list_form(reading.user.wording) or (Form("lines") if answer.job == "plan" else None)
    return as_list(answer, replace(reading, form=listed)) if listed else as_prose(answer, reading)


def _empty(name: str, attributes: str, shape: Shape) -> str:
    only_attributes = all(part.name[0] == ATTRIBUTE_MARK for part in shape.fields)
    return f"<{name}{attributes}/>" if only_attributes else f"<{name}{attributes}></{name}>"
