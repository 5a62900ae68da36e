import pytest
from support.serving import serving


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with serving(tmp_path / "data") as site:
        yield site
