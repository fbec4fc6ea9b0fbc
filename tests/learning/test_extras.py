import importlib
import sys

import pytest


@pytest.mark.parametrize(
    ("module", "imported", "package", "extra"),
    [
        ("pettingzoo", "pettingzoo", "pettingzoo", "pettingzoo"),
        ("gymnasium", "gymnasium", "gymnasium", "gymnasium"),
        ("openspiel", "pyspiel", "open_spiel", "openspiel"),
        ("jit", "numba", "numba", "numba"),
    ],
)
def test_the_import_error_says_what_to_install(monkeypatch, module, imported, package, extra):
    monkeypatch.setitem(sys.modules, imported, None)
    monkeypatch.delitem(sys.modules, f"forehand.{module}", raising=False)
    with pytest.raises(ImportError, match=f"forehand.{module} .*pip install {package}`.*`{extra}`"):
        importlib.import_module(f"forehand.{module}")
