import json

import pytest

from hubspoke.marking.notebook_file import MAX_BYTES, MAX_CELLS, Unreadable, read_notebook

CELL = {"cell_type": "code", "source": ["café = 1\n", "café"], "outputs": [{"text": "passed"}]}
TEXT = json.dumps({"cells": [CELL], "metadata": {}, "nbformat": 4}, indent=1, ensure_ascii=False)


def read(tmp_path, data):
    path = tmp_path / "mine.ipynb"
    path.write_bytes(data)
    return read_notebook(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_any_way_of_saving_reads_the_same(tmp_path, encoding, line_end):
    text = TEXT.replace("\n", line_end).replace("\\n", json.dumps(line_end).strip('"'))
    (cell,) = read(tmp_path, text.encode(encoding))["cells"]
    assert (cell["source"], cell["outputs"]) == ("café = 1\ncafé", [])


def test_a_notebook_cut_anywhere_is_called_cut_short(tmp_path):
    data = TEXT.encode()
    for length in range(1, len(data)):
        with pytest.raises(Unreadable, match="cut short"):
            read(tmp_path, data[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (b"%PDF-1.7\x00\xff\x81\x9d", "not a notebook"),
        (b"<!DOCTYPE html><html>", "not a notebook"),
        (b"[1, 2]", "not a notebook"),
        (b'{"cells": 3}', "not a notebook"),
        (b'{"cells":' + b"[" * 100_000, "not a notebook"),
        (b'{"cells": [3]}', "cell 1"),
        (b'{"cells": [{"source": [1]}]}', "cell 1"),
        (b'{"cells": [\n<<<<<<< HEAD\n]}', "damaged at line 2"),
        (json.dumps({"cells": [CELL] * (MAX_CELLS + 1)}).encode(), "more than 2000 cells"),
        (b" " * (MAX_BYTES + 1), "larger than 25 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(tmp_path, data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(tmp_path, data)
