"""Where the key comes from, and where it may go."""

import getpass
import os
import warnings

import httpx2
from pydantic import SecretStr

from hubspoke.lab.live.errors import LiveError

API_URL = "https://api.anthropic.com"
LOOPBACK = ("127.0.0.1", "localhost", "::1")


def find_key() -> SecretStr:
    """From ANTHROPIC_API_KEY, or asked for without echo. No frame keeps it as a plain string."""
    key = SecretStr(os.environ.get("ANTHROPIC_API_KEY", "").strip()) or _ask()
    if not key:
        raise LiveError(
            "Live mode needs an API key, and none was given. Type it when asked, or set ANTHROPIC_API_KEY "
            "before you start. connect() without live=True needs no key."
        )
    if not all("!" <= character <= "~" for character in key.get_secret_value()):
        raise LiveError("That key holds a space, a line break or an unusual character. Copy it again.")
    return key


def _ask() -> SecretStr:
    with warnings.catch_warnings():
        warnings.simplefilter("error", getpass.GetPassWarning)  # it warns just before it echoes
        try:
            return SecretStr(getpass.getpass("Anthropic API key (not shown, not saved): ").strip())
        except (getpass.GetPassWarning, EOFError, NotImplementedError):  # nobody is there to ask
            return SecretStr("")


def api_url() -> httpx2.URL:
    try:
        url = httpx2.URL(os.environ.get("ANTHROPIC_BASE_URL", "").strip() or API_URL)
    except httpx2.InvalidURL:
        url = httpx2.URL()
    if not (url.scheme == "https" and url.host) and not (url.scheme == "http" and url.host in LOOPBACK):
        raise LiveError(
            "ANTHROPIC_BASE_URL is neither an https address nor this machine, so no key was sent to it."
        )
    return url


def without_key(data: bytes, key: SecretStr) -> bytes:
    # Replacing a placeholder as short as "test" would only garble the text.
    return data.replace(key.get_secret_value().encode(), b"[key]") if len(key) >= 8 else data
