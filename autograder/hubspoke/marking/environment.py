"""The environment variables that a hand-in may see."""

import os
from fnmatch import fnmatchcase

# An allow-list, because a secret can have any name. The last five are what Python needs on Windows.
ALLOWED = (
    *("PATH", "LANG", "LC_*", "TZ", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE"),
    *("HOME", "TMPDIR", "MPLCONFIGDIR"),
    *("SYSTEMROOT", "USERPROFILE", "APPDATA", "TEMP", "TMP"),
)
MARKING = {
    "HUBSPOKE_MARKING": "1",
    "HUBSPOKE_OFFLINE": "1",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # code that walks a set gets the same marks every time
    "PIP_NO_INDEX": "1",  # however pip is reached, it installs nothing
    "PIP_DRY_RUN": "1",
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
}


def clean_environment() -> dict[str, str]:
    """This process's environment without anything that could be a secret, and set for marking."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if any(fnmatchcase(name, pattern) for pattern in ALLOWED)
    }
    if topics := os.environ.get("HUBSPOKE_TOPICS"):  # a hand-in runs in another folder, with another home
        kept["HUBSPOKE_TOPICS"] = os.path.abspath(os.path.expanduser(topics))
    return kept | MARKING
