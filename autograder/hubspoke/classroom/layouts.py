"""What the name of a file or folder in a platform's download says about its sender."""

import os
import re
import tomllib
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

import dateutil.parser


@dataclass(frozen=True)
class Sender:
    """All that a download says of who handed something in, and when. layouts.toml explains the fields."""

    source: str  # the name of the file or folder
    platform: str = ""
    name: str = ""
    ids: tuple[tuple[str, str], ...] = ()  # each with the field of `Person` that it is most likely to be
    alias: str = ""
    canvas: str = ""
    account: str = ""
    upload: int = 0
    time: str = ""
    late: bool = False

    @property
    def identity(self) -> str:
        """The same for all of one student's files in a download, and different for a namesake's."""
        return self.alias or self.canvas or self.account or "".join(value for _, value in self.ids)

    @property
    def label(self) -> str:
        return self.name or self.identity


@dataclass(frozen=True)
class DownloadLayout:
    platform: str
    pattern: str
    inside: str = ".*"
    separator: str = ""
    login: str = "login"
    time_as: list[str] = field(default_factory=lambda: ["^", ""])
    anonymous: str = ""
    index: str = ""
    own: list[str] = field(default_factory=list)
    history: bool = False

    def senders(
        self, names: Collection[str], folder: str, is_known: Callable[[Sender], bool]
    ) -> dict[str, Sender]:
        """The sender of each name that fits this layout. All are names in one folder."""
        if not (around := re.fullmatch(self.inside, folder)):
            return {}
        title = around["title"] + self.separator if around.groups() else ""
        matches = (re.fullmatch(self.pattern, name) for name in names if name.startswith(title))
        found = {match.string: match.groupdict("") for match in matches if match}
        shared = title or shared_title(
            [groups.get("titled", "") for groups in found.values()], self.separator
        )
        senders = {}
        for source, groups in found.items():
            sender = self._sender(source, groups)
            if titled := groups.get("titled"):
                logins = [titled.removeprefix(title)] if title else self._logins(titled, shared)
                readings = [replace(sender, ids=((self.login, login),)) for login in logins]
                sender = next(filter(is_known, readings), readings[-1])
            senders[source] = sender
        return self._with_aliases(senders)

    def _with_aliases(self, senders: dict[str, Sender]) -> dict[str, Sender]:
        """One word in place of everybody's name is "Participant", in whatever language."""
        words = {word for sender in senders.values() for word in sender.name.split()}
        are_alike = self.anonymous and len(words) == 1 < len({each.identity for each in senders.values()})
        return {
            source: replace(sender, alias=sender.identity)
            if are_alike or (self.anonymous and re.fullmatch(self.anonymous, sender.label))
            else sender
            for source, sender in senders.items()
        }

    def _logins(self, titled: str, shared: str) -> list[str]:
        """The login starts where the names begin to differ, unless all the logins start alike too."""
        starts = [at + 1 for at, character in enumerate(shared) if character == self.separator]
        return [titled[start:] for start in starts] or [titled.rpartition(self.separator)[2]]

    def _sender(self, source: str, groups: dict[str, str]) -> Sender:
        moment = self._moment(groups.get("time", ""))
        return Sender(
            source,
            self.platform,
            groups.get("name", ""),
            alias=groups.get("alias", ""),
            canvas=groups.get("canvas", ""),
            account=groups.get("account", ""),
            upload=int(groups.get("upload") or (moment.replace(tzinfo=UTC).timestamp() if moment else 0)),
            time=f"{moment:%Y-%m-%d %H:%M}" if moment else "",
            late=bool(groups.get("late")),
        )

    def _moment(self, text: str) -> datetime | None:
        try:
            moment: datetime = dateutil.parser.parse(re.sub(self.time_as[0], self.time_as[1], text))
        except (ValueError, OverflowError):  # such as a month in another language
            return None
        return moment


def shared_title(names: list[str], separator: str) -> str:
    """What all the names start with, up to and including a separator."""
    start = os.path.commonprefix(names)  # noqa: RUF071 (these are not paths)
    return start[: start.rfind(separator) + 1] if separator else ""


_DATA = tomllib.loads(Path(__file__).with_name("layouts.toml").read_text(encoding="utf-8"))
LAYOUTS = {platform: DownloadLayout(platform, **fields) for platform, fields in _DATA.items()}
