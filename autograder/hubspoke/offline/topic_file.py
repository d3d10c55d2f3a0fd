"""Reading topic files: the built-in ones and an instructor's own."""

import os
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from hubspoke.decoding import yaml_in
from hubspoke.offline.library.topic import Topic
from hubspoke.offline.library.topic_format import TopicEntry
from hubspoke.offline.library.topic_rules import problems
from hubspoke.offline.library.yaml_file import FileKind

BUILT_IN = Path(__file__).parent / "library" / "topics"

# Looked for in the bytes, so that a topic with a slip in it is reported and not passed over.
TOPIC_KEY = re.compile(rb"""(?:^|[\r\n{,])[^\w\r\n{,#]*(name|areas|documents|facts)["' ]*:""")


class TopicFileError(ValueError):
    """A topic file that cannot be used. The message names the file, and the line where there is one."""


_FILE = FileKind("topic", TopicEntry, TopicFileError, "the keys 'name' and 'areas'")


def load_topic(path: str | os.PathLike[str]) -> Topic:
    """One topic file, checked on its own."""
    return _parse(Path(path), _FILE.read(Path(path)), ())


@cache
def built_in_topics() -> tuple[Topic, ...]:
    # The tests hold these to topic_rules, which would treble the time that every start spends here.
    return tuple(TopicEntry.model_validate(yaml_in(path)).topic() for path in sorted(BUILT_IN.glob("*.yaml")))


def built_in_topic(name: str) -> Topic:
    return next(topic for topic in built_in_topics() if topic.name == name)


def installed_topics() -> tuple[Topic, ...]:
    """The built-in topics, then those in HUBSPOKE_TOPICS or else in ./topics."""
    named = os.environ.get("HUBSPOKE_TOPICS")
    folder = Path(named or "topics").expanduser()
    if not folder.is_dir():
        if named:
            raise TopicFileError(f"HUBSPOKE_TOPICS names {named}, which is not a folder.")
        return built_in_topics()
    if folder.samefile(BUILT_IN):
        return built_in_topics()
    paths = [
        path
        for path in sorted(folder.glob("[!.]*"))
        if path.suffix.lower() in (".yaml", ".yml") and path.is_file()
    ]
    files = [(path, _FILE.read(path)) for path in paths]
    return _with_own(tuple((path, raw) for path, raw in files if _meant_as_topic(raw)))


def _meant_as_topic(raw: bytes) -> bool:
    keys = set(TOPIC_KEY.findall(raw.lower().replace(b"\0", b"")))  # UTF-16 pads each letter with a zero
    return (b"areas" in keys and len(keys) > 1) or {b"documents", b"facts"} <= keys


# Keyed by content: an edit shows at once, and topics, which compare by identity, otherwise stay the same.
@lru_cache(maxsize=8)
def _with_own(files: tuple[tuple[Path, bytes], ...]) -> tuple[Topic, ...]:
    topics = built_in_topics()
    for path, raw in files:
        topics += (_parse(path, raw, topics),)
    return topics


def _parse(path: Path, raw: bytes, others: Sequence[Topic]) -> Topic:
    return _FILE.parse(path, raw, lambda entry: problems(entry, others)).topic()
