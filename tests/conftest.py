import pytest
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants


@pytest.fixture(autouse=True)
def same_examples_on_every_run(monkeypatch):
    """Hypothesis also draws literals from the modules that are loaded, which differ by worker."""
    monkeypatch.setattr(providers, "_get_local_constants", Constants, raising=False)
