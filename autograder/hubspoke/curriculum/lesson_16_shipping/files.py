"""The folders that answers are tried on. Their sentences are in no library, so only a search finds them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

SENTENCES = (
    "Spending on {} fell by {} percent in the first year after the move.",
    "A survey in 2024 found that {} employed {} people in the northern district.",
    "The number of complaints about {} rose to {} last winter, according to the council.",
    "Orders for {} reached {} a month in 2025, which was the highest figure on record.",
)


def sentences_on(name: str, seed: int) -> list[str]:
    random = Random(f"{name} {seed}")
    return [sentence.format(name, random.randrange(11, 99)) for sentence in SENTENCES]


@contextmanager
def folder_of(files: Mapping[str, list[str]]) -> Iterator[Path]:
    """A temporary folder, from the paragraphs of each file."""
    with TemporaryDirectory() as folder:
        for name, paragraphs in files.items():
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_text("\n\n".join(paragraphs) + "\n", encoding="utf-8")
        yield Path(folder)
