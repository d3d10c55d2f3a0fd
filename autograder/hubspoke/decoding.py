"""The text of a file that a person saved."""

from bs4.dammit import UnicodeDammit


def decoded(data: bytes) -> str:
    """By its byte order mark, or else as UTF-8, or else as Windows' Western encoding."""
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
