"""The design is defined in one place."""

import re

import pytest

from sevenstud.server.http.pages import WEB

DESIGN = WEB / "shared" / "design.css"
STYLES = sorted(set(WEB.rglob("*.css")) - {DESIGN})


@pytest.mark.parametrize("path", STYLES, ids=lambda path: path.name)
def test_only_the_design_names_a_colour_or_a_size_of_type(path):
    own = r"#[0-9a-f]{3,8}\b|\b(?:rgb|hsl|oklch)a?\(|font-size: [\d.]+(?:px|rem)"
    assert re.findall(own, path.read_text("utf-8")) == []


def test_every_name_in_the_design_is_used_and_every_one_that_is_used_is_set():
    styles = "".join(path.read_text("utf-8") for path in [DESIGN, *STYLES])
    scripts = "".join(path.read_text("utf-8") for path in WEB.rglob("*.js"))
    used = set(re.findall(r"var\(\s*(--[\w-]+)", styles))
    assert set(re.findall(r"(--[\w-]+):", DESIGN.read_text("utf-8"))) - used == set()
    assert (
        used - {*re.findall(r"(--[\w-]+):", styles), *re.findall(r'"(--[\w-]+)"', scripts)} == set()
    )
