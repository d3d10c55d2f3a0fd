"""A student, and the forms in which names and ids are compared."""

import re
import unicodedata
from dataclasses import dataclass

# An id names a folder, and nbgrader uses it in glob patterns.
VALID_ID = re.compile(r"\w([\w.@'+ -]{0,98}\w)?")
ANONYMOUS = "anonymous-"  # how the id of a student starts while the platform hides the name


@dataclass(frozen=True)
class Person:
    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    lms_user_id: str | None = None  # Canvas's number for the student
    # The gradebook has no place for the rest.
    login: str | None = None
    number: str | None = None  # the institution's
    github: str | None = None

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.first_name, self.last_name)))

    @property
    def sortable_name(self) -> str:
        return ", ".join(filter(None, (self.last_name, self.first_name)))

    @property
    def is_anonymous(self) -> bool:
        return self.id.startswith(ANONYMOUS)


def split_name(name: str) -> tuple[str | None, str | None]:
    """The first and last names in "Ada Quill" or "Quill, Ada"."""
    if "," in name:
        last, _, first = name.partition(",")
    else:
        first, _, last = name.rpartition(" ")
    return first.strip() or None, last.strip() or None


def plain(text: str) -> str:
    """Letters and digits alone, without case or accents: the form in which names are compared."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def slug(name: str) -> str:
    return "-".join(filter(None, map(plain, name.split())))


def key(identifier: str) -> str:
    """The form in which ids are compared. A spreadsheet turns 01003 into 1003 or 1003.0."""
    whole = re.fullmatch(r"0*(\d+)(\.0+)?", identifier)
    return whole[1] if whole else identifier.casefold()
