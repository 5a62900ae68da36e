"""A command or function may replace its own earlier output, and no other file."""

from xml.etree import ElementTree

import pytest
from support.histories import HAND, RAKED, replays

from sevenstud import StudError, arena, history
from sevenstud.history.writing import appending
from sevenstud.plumbing.outputs import replacing

RECORD = replays(HAND)[0].record
WRITERS = {
    "history.write": lambda path: history.write([RECORD], path),
    "nothing": lambda path: history.write([], path),
    "arena.run": lambda path: arena.run(["caller", "random"], hands=2, save=path),
}
MATCH = "arena", "caller", "random", "--hands=4", "--jobs=1"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


def refused(write, path):
    before = contents(path.parent)
    with pytest.raises(StudError) as caught:
        write(path)
    return caught.value.code == "file_exists" and contents(path.parent) == before


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(
    ("name", "text"),
    [("site-file.txt", RAKED), ("my_bot.py", "actions = []\n"), ("theirs.phhs", f"[1]\n{HAND}")],
)
def test_another_file_is_refused(tmp_path, writer, name, text):
    (tmp_path / name).write_text(text, "utf-8")
    assert refused(WRITERS[writer], tmp_path / name)


@pytest.mark.parametrize(("writer", "count"), [("history.write", 1), ("arena.run", 2)])
def test_an_empty_file_and_ones_own_output_are_replaced(tmp_path, writer, count):
    path = tmp_path / "hands.phhs"
    path.touch()
    for _ in range(2):
        WRITERS[writer](path)
        assert [history.replay(each).status for each in history.read(path)] == ["verified"] * count


@pytest.mark.parametrize(
    "change",
    [
        lambda path: path.write_bytes(b"# The night that Ada won.\n" + path.read_bytes()),
        lambda path: path.write_bytes(path.read_bytes().replace(b"Ada", b"Ida")),
        lambda path: appending(path)[1](RECORD),
    ],
)
def test_an_output_that_has_changed_since_is_the_users(tmp_path, change):
    history.write([RECORD], path := tmp_path / "hands.phhs")
    change(path)
    assert refused(WRITERS["history.write"], path)


def test_a_private_output_stays_private(tmp_path):
    history.write(records := [replays(HAND)[0].record], path := tmp_path / "hands.phhs")
    path.chmod(0o600)
    history.write(records, path)
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_file_that_appears_during_the_work_is_kept(tmp_path):
    path = tmp_path / "hands.phhs"
    with pytest.raises(StudError, match="exists"), replacing(path, "arena") as stream:
        stream.write(b"ours")
        path.write_bytes(b"theirs")
    assert contents(tmp_path) == {"hands.phhs": b"theirs"}


def test_hands_are_added_to_a_file_that_was_replaced_during_the_game(tmp_path):
    _, add = appending(path := tmp_path / "hands.phhs")
    history.write([], path)
    add(RECORD)
    assert [record.players for record in history.read(path)] == [RECORD.players]


def test_no_command_replaces_anothers_hands(sevenstud, tmp_path):
    (tmp_path / "site.txt").write_text(RAKED, "utf-8")
    commands = {"arena": (*MATCH, "--save"), "convert": ("convert", "site.txt", "-o")}
    for name, command in commands.items():
        for _ in range(2):
            sevenstud(*command, f"{name}.phhs")
    play = "play", "--bots=caller", "--players=2", "--hands=1", "--seed=1", "--save=play.phhs"
    sevenstud(*play, typed="c\n" * 20)
    before = contents(tmp_path)
    for name, other in [("arena", "convert"), ("convert", "arena")]:
        for file in (f"{other}.phhs", "play.phhs"):
            said = sevenstud(*commands[name], file, status=1).stderr
            assert f"{file} exists, and is not an unchanged output of {name}" in said
    assert contents(tmp_path) == before


def test_the_arena_refuses_a_file_before_it_plays(sevenstud, tmp_path):
    source = "class Loud:\n    def act(self, view, rng):\n        print('thinking')\n"
    (tmp_path / "mine.py").write_text(source, "utf-8")
    (tmp_path / "photo.png").write_bytes(b"\x89PNG of a holiday")
    before, match = contents(tmp_path), ("arena", "mine.py:Loud", "caller", "--jobs=1")
    for flag in ("--save=mine.py", "--plot=photo.png"):
        done = sevenstud(*match, flag, status=1)
        assert "exists" in done.stderr and "thinking" not in done.stdout + done.stderr
    assert "a file each" in sevenstud(*match, "--save=a.svg", "--plot=a.svg", status=2).stderr
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_chart_replaces_the_last_one_and_still_opens(sevenstud, tmp_path, name):
    from matplotlib.image import imread

    read = imread if name == "a.png" else ElementTree.parse
    charts = set()
    for seed in (1, 2):
        sevenstud(*MATCH, "--seed", seed, "--plot", name)
        charts.add((tmp_path / name).read_bytes())
    assert len(charts) == 2 and read(tmp_path / name) is not None
