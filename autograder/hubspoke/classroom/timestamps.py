"""The time of a hand-in. nbgrader's exchange writes it with a zone's short name, such as CET."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

import dateutil.parser
from dateutil import tz


def in_utc(text: str, exchange_zone: str) -> datetime:
    """Without a zone, as the gradebook keeps times. A ValueError says what is wrong with the text."""
    try:
        local = dateutil.parser.parse(text, ignoretz=True)
    except (ValueError, OverflowError):
        raise ValueError("does not hold a date") from None

    def offset_of(name: str | None, offset: int | None) -> int | None:
        if offset is not None or name is None:
            return offset
        own = _offsets(name, local, [tz.gettz(exchange_zone) or UTC])
        offsets = own or _offsets(name, local, [*map(ZoneInfo, available_timezones())])
        if len(offsets) != 1:
            raise ValueError(
                f"names the time zone {name}, which is not one zone. "
                'Set c.Exchange.timezone in nbgrader_config.py, as in "America/Chicago"'
            )
        return offsets.pop()

    moment: datetime = dateutil.parser.parse(text, tzinfos=offset_of)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _offsets(name: str, local: datetime, zones: list[tzinfo]) -> set[int]:
    """In seconds, of the zones that had this name then. One hour comes twice when clocks go back."""
    moments = (local.replace(tzinfo=zone, fold=fold) for zone in zones for fold in (0, 1))
    offsets = (moment.utcoffset() for moment in moments if moment.tzname() == name)
    return {int(offset.total_seconds()) for offset in offsets if offset is not None}
