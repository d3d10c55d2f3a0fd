"""A folder of text files as a source. The sample files are about an invented company."""

from os import PathLike
from pathlib import Path

from hubspoke.course.errors import PlainError
from hubspoke.decoding import decoded

SAMPLE_FILES = Path(__file__).with_name("sample_files")


def text_files(folder: str | PathLike[str]) -> dict[str, str]:
    """The text of each .md and .txt file, by its path inside the folder. Hidden files are left out."""
    root = Path(folder).expanduser()
    if not root.is_dir():
        raise PlainError(f"There is no folder {root.absolute()}. Check the path.")
    texts = {}
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root).as_posix()
        # A link could lead to a file outside the folder.
        is_wanted = path.suffix.lower() in (".md", ".txt") and path.is_file() and not path.is_symlink()
        if is_wanted and "/." not in f"/{name}":
            lines = decoded(path.read_bytes()).splitlines()
            texts[name] = "\n".join(line.rstrip() for line in lines)
    return texts
