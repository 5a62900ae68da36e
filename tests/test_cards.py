import pytest

from sevenstud import StudError, parse_cards
from sevenstud.cards import spell


@pytest.mark.parametrize(
    "text",
    ["As Td", "astd", "AS TD", "As,10d", "A♠10♦", "A♠\ufe0f, T♦\ufe0f", " [As]\n[Td] ", "a♤ 10♢"],
)
def test_cards_are_read_however_they_are_typed(text):
    assert spell(parse_cards(text)) == "As Td"


def test_an_unknown_card_is_none():
    assert parse_cards("????2c") == (None, None, 0)


@pytest.mark.parametrize(
    ("text", "named"), [("As Kd as", "As"), ("As Kx", "'Kx'"), ("As K", "'K'"), ("1s", "'1s'")]
)
def test_a_bad_or_duplicate_card_is_named(text, named):
    with pytest.raises(StudError, match=named):
        parse_cards(text)
