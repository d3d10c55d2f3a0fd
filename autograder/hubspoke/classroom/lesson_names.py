"""The ways in which an instructor may name lessons on the command line."""

from pathlib import Path

from hubspoke.course import outline
from hubspoke.course.errors import CommandError


def chosen_lessons(wanted: list[str]) -> list[str]:
    """Graded lessons by name, number or title word (09_capstone, 9, capstone); all of them by default."""
    graded = [lesson.name for lesson in outline.lessons() if lesson.checks]
    spellings = {
        spelling: name for name in graded for spelling in (name, *name.split("_", 1), str(int(name[:2])))
    }
    given = [Path(word).stem.lower() for words in wanted for word in words.split(",") if word]
    for word in given:
        if word not in spellings:
            raise CommandError(f"There is no graded lesson {word}. There are: {', '.join(graded)}.")
    return sorted({spellings[word] for word in given}) or graded
