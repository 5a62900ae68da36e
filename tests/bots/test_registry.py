import subprocess
import sys

import pytest

from sevenstud.bots.registry import KINDS


@pytest.mark.parametrize("name", KINDS)
def test_a_kind_says_whether_it_compiles(name):
    code = f"""if True:
        import sys
        from sevenstud.bots.registry import KINDS
        KINDS[{name!r}].warm()
        print("numba" in sys.modules)
    """
    output = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8")
    assert output.strip() == str(KINDS[name].compiles)
