import pytest
from support.deals import LADDER, first_deal
from support.serving import serving


@pytest.fixture
def heads_up(tmp_path):
    """The first to sit is dealt the best board, and the other the bring-in."""
    with serving(tmp_path, first_deal(LADDER[0], LADDER[3])) as site:
        yield site


@pytest.fixture
def ladder(tmp_path):
    with serving(tmp_path, first_deal(*LADDER)) as site:
        yield site
