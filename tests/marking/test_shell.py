import pytest
from IPython.core.inputtransformer2 import TransformerManager

from hubspoke.marking.shell import Transformer


@pytest.mark.parametrize(
    "line",
    [
        *("%time 1", "!ls", "!!ls", "files = !ls", "took=%timeit -o 1", "if True:\n    %pip install rich"),
        *("len?", "len??  # why", "?len", ",print a b", ";print a b", "/print 1", "a = 5 % 2", "b = 'why?'"),
    ],
)
def test_a_cell_means_what_it_means_in_jupyter(line):
    cell = f"first = 1\n{line}\nlast = 2"
    assert Transformer().transform_cell(cell) == TransformerManager().transform_cell(cell)
