"""Which student a sender is. Two who fit are never guessed between."""

from collections import defaultdict
from collections.abc import Iterable

from hubspoke.classroom.layouts import Sender
from hubspoke.classroom.people import ANONYMOUS, VALID_ID, Person, key, plain, slug, split_name

_ID_FIELDS = ("id", "login", "email", "number", "github")


class Unmatched(Exception):
    """A file cannot be given to one student and one assignment. The message says why."""


class Register:
    """The students known so far. With a roster, nobody else is admitted."""

    def __init__(self, people: Iterable[Person], *, closed: bool) -> None:
        self.closed = closed
        self._index: dict[tuple[str, str], set[Person]] = defaultdict(set)
        for person in people:
            self._add(person)

    def knows(self, sender: Sender) -> bool:
        return bool(self._matches(sender))

    def identify(self, sender: Sender, lesson: str) -> Person:
        if sender.alias:  # an alias holds for one assignment only
            return Person(f"{ANONYMOUS}{lesson[:2]}-{plain(sender.alias)[:40]}")
        people = self._matches(sender)
        if len(people) == 1:
            return next(iter(people))
        if people:
            raise Unmatched(f"{sender.label} could be {' or '.join(sorted(each.id for each in people))}.")
        if self.closed:
            raise Unmatched(f"{sender.label} is not on the roster.")
        self._add(person := self._newcomer(sender))
        return person

    def _add(self, person: Person) -> None:
        email = person.email or ""
        entries = [(field, key(getattr(person, field) or "")) for field in (*_ID_FIELDS, "lms_user_id")]
        entries += [("exact", person.id.casefold()), ("address", key(email.partition("@")[0]))]
        words = person.name.split()
        # A platform may put the last name first, and we cannot tell how many words that has.
        names = ["".join(words[at:] + words[:at]) for at in range(len(words))]
        entries += [("name", plain(name)) for name in (person.id, email, email.partition("@")[0], *names)]
        for field, value in entries:
            if value:
                self._index[field, value].add(person)

    def _matches(self, sender: Sender) -> set[Person]:
        if sender.canvas:
            return self._from_canvas(sender)
        if not sender.platform:
            # With no roster a folder's name is the id, and "jo-ann" is not "joann".
            return self._with_id("id", sender.name) or (self._named(sender.name) if self.closed else set())
        pieces = sender.name.split(" - ")  # Brightspace can put an id beside the name
        ids = (*sender.ids, *(("login", piece) for piece in pieces if len(pieces) > 1))
        found = [*(self._with_id(*each) for each in ids), *map(self._named, (sender.name, *pieces))]
        return next(filter(None, found), set())

    def _from_canvas(self, sender: Sender) -> set[Person]:
        named = {person for person in self._named(sender.name) if not person.lms_user_id}
        numbered = self._with_id("id", sender.canvas)  # which may be another student's by chance
        certain = self._index.get(("lms_user_id", key(sender.canvas)))
        return certain or named & numbered or named or {each for each in numbered if not each.lms_user_id}

    def _with_id(self, field: str, value: str) -> set[Person]:
        keys = [("exact", value.casefold()), *((each, key(value)) for each in (*_ID_FIELDS, "address"))]
        if field != "id" and (found := self._index.get((field, key(value)))):
            return found
        found = next(filter(None, map(self._index.get, keys)), set())
        # Somebody's GitHub name may happen to be another student's login.
        return {person for person in found if not (field in ("github", "email") and getattr(person, field))}

    def _named(self, name: str) -> set[Person]:
        return self._index.get(("name", plain(name)), set())

    def _newcomer(self, sender: Sender) -> Person:
        if sender.canvas:
            name = plain(sender.name)[:60] or "student"
            return Person(f"{name}-{sender.canvas[:20]}", lms_user_id=sender.canvas)
        ids = dict(sender.ids)
        email = ids.get("email", "")
        choices = [
            *(email.partition("@")[0], *ids.values()),
            *((slug(sender.name),) if sender.platform else (sender.name, slug(sender.name))),
        ]
        for choice in choices:
            if VALID_ID.fullmatch(choice) and not (email and ("exact", choice.casefold()) in self._index):
                names = split_name(sender.name) if choice != sender.name else (None, None)
                return Person(choice, *names, email=email or None)
        raise Unmatched(f"{sender.label!r} cannot be a student's id.")
