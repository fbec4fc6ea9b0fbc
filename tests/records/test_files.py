import errno
import json
import os
import re
import signal
import stat
import subprocess
import sys
import tracemalloc

import forehand as fh
import pytest
from harness import NAMES, play_on

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


@pytest.fixture
def items(rng):
    games = [fh.game(name) for name in NAMES]
    return [play_on(start, rng, 20) for game in games for start in (game.deal(1), game.match(2))]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.jsonl"


def dumps(items, **style):
    return "".join(json.dumps(item.to_dict(), **style) + "\n" for item in items)


def python(code, *args):
    command = [sys.executable, "-c", f"import sys, forehand as fh\n{code}", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_save_writes_a_record_a_line_and_load_reads_them(path, items):
    fh.save(path, iter(items))
    assert [json.loads(line) for line in path.read_text().splitlines()] == [
        item.to_dict() for item in items
    ]
    assert list(fh.load(str(path))) == items
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("count", [0, 1])
def test_save_replaces_all_of_the_old_file(path, items, count):
    fh.save(path, items)
    fh.save(path, items[0] if count else [])
    assert list(fh.load(path)) == items[:count]


def test_a_file_can_be_filtered_onto_itself(path, items):
    fh.save(path, items)
    fh.save(path, (item for item in fh.load(path) if isinstance(item, fh.Match)))
    assert list(fh.load(path)) == items[1::2]


def test_the_contents_decide_the_format_and_not_the_name(tmp_path, items):
    fh.save(tmp_path / "mine.EGN", items)
    assert list(fh.load(tmp_path / "mine.EGN")) == items


def raising(error):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("fault", ["item", "interrupt", "fsync", "replace"])
@pytest.mark.parametrize("exists", [False, True])
def test_a_failed_save_changes_nothing(path, items, monkeypatch, fault, exists):
    if exists:
        path.write_text("old")
    error = {"item": TypeError, "interrupt": KeyboardInterrupt}.get(fault, OSError)

    def source():
        yield from items
        if fault == "interrupt":
            raise KeyboardInterrupt
        if fault == "item":
            yield items[0].to_dict()

    if error is OSError:
        monkeypatch.setattr(os, fault, raising(OSError(errno.ENOSPC, "No space left on device")))
    with pytest.raises(error):
        fh.save(path, source())
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"] * exists


@posix
def test_a_disk_that_fills_while_writing_leaves_the_old_file(path):
    path.write_text("old")
    code = """
import resource
save = fh.save
resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))
save(sys.argv[1], [fh.Spades().deal(1)] * 500)
"""
    assert f"OSError: [Errno {errno.EFBIG}]" in python(code, path).stderr
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@posix
def test_a_kill_while_writing_leaves_the_old_file(path):
    path.write_text("old")
    code = """
import os, signal
def items():
    yield from [fh.Spades().deal(1)] * 500
    os.kill(os.getpid(), signal.SIGKILL)
fh.save(sys.argv[1], items())
"""
    assert python(code, path).returncode == -signal.SIGKILL
    assert path.read_text() == "old"


@posix
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o750])
def test_save_keeps_permissions_and_follows_a_link(path, items, mode):
    path.write_text("old")
    path.chmod(mode)
    link = path.with_name("link")
    link.symlink_to(path.name)
    fh.save(link, items)
    assert link.is_symlink()
    assert stat.S_IMODE(path.stat().st_mode) == mode
    assert list(fh.load(path)) == items


@posix
def test_a_new_file_has_the_usual_permissions(path, items):
    usual = path.with_name("usual")
    usual.touch()
    fh.save(path, items)
    assert path.stat().st_mode == usual.stat().st_mode


@posix
def test_a_pipe_is_written_to_and_not_replaced(path, items):
    os.mkfifo(path)
    with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        fh.save(path, items[0])
        assert json.loads(reader.read()) == items[0].to_dict()
    assert path.is_fifo()


def test_a_bad_path_is_named(tmp_path, items):
    missing = tmp_path / "nowhere" / "games.jsonl"
    for attempt in (lambda path: fh.save(path, items), lambda path: list(fh.load(path))):
        with pytest.raises(FileNotFoundError) as caught:
            attempt(missing)
        assert caught.value.filename == str(missing)
        with pytest.raises((IsADirectoryError, PermissionError)):
            attempt(tmp_path)
        with pytest.raises(TypeError):
            attempt(1)
        with pytest.raises(fh.RecordError, match="name of a file"):
            attempt("a\0b")
    assert os.listdir(tmp_path) == []


def test_save_refuses_what_load_would(path, items, monkeypatch):
    fh.save(path, items[0])
    length = len(path.read_text()) - 1
    monkeypatch.setattr("forehand._records.json_stream.MAX_CHARACTERS", length)
    fh.save(path, items[0])
    assert list(fh.load(path)) == items[:1]
    monkeypatch.setattr("forehand._records.json_stream.MAX_CHARACTERS", length - 1)
    with pytest.raises(fh.RecordError, match="item 1: its record is longer"):
        fh.save(path, items[0])
    with pytest.raises(fh.RecordError, match="line 1: the record is longer"):
        list(fh.load(path))


ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
LAYOUTS = {
    "plain": dumps,
    "crlf": lambda items: dumps(items).replace("\n", "\r\n"),
    "cr": lambda items: dumps(items).replace("\n", "\r"),
    "blank lines": lambda items: "\n \n" + dumps(items).replace("\n", " \n\t\n\n"),
    "no last newline": lambda items: dumps(items).rstrip(),
    "pretty": lambda items: dumps(items, indent=2, sort_keys=True).replace("\n", "\r\n"),
    "list": lambda items: json.dumps([item.to_dict() for item in items], indent=0),
    "joined files": lambda items: f"{dumps(items[:3])}\ufeff{dumps(items[3:])}\x1a",
}


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_files_as_people_save_them(path, items, encoding, layout):
    path.write_bytes(LAYOUTS[layout](items).encode(encoding))
    assert list(fh.load(path)) == items


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (b'{"format": 2}', "line 4: format 2 is newer"),
        (b'{"format": 1, "format": 1}', "line 4: the field 'format' is given twice"),
        (b'{"format": 1, "kind": "sta', "line 4: not valid JSON"),
        (b'{"format": 1', "line 4: not valid JSON"),
        (b'{\n"format": 1,\n}', "line 4: not valid JSON"),
        (b'{\n"format" 1}', "at line 5, column 10"),
        (b"{}{}", "line 4: not valid JSON (Extra data"),
        (b"]" + b"[" * 100_000, "line 4: not valid JSON"),
        (b"notes", "line 4: not valid JSON"),
        (b"7", "line 4: a record must be an object, not 7"),
        (b"[7]", "line 4, record 1: a record must be an object"),
        (rb'{"format": "\\\"[{\\"}', "line 4: format must be a whole number"),
        (b'{"format": NaN}', "line 4: format must be a whole number, not nan"),
        (b'{"game": "pr\xe9f\xe9rence"}', "line 4: this is not UTF-8"),
        (b"\0\0\0\0", "line 4: this is not UTF-8"),
        (b"[" * 100_000, "line 4: the record is nested more than 32 deep"),
        (b'{"a":\n' * 100, "line 4: the record is nested more than 32 deep"),
        (b'{"format": ' + b"9" * 100_000 + b"}", "line 4: a number has more than 40 digits"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_load_yields_up_to_the_damage_and_names_its_line(path, items, line, message):
    path.write_bytes(f"{dumps(items[:2])}\n".encode() + line + f"\n{dumps(items)}".encode())
    loaded = fh.load(path)
    assert [next(loaded), next(loaded)] == items[:2]
    with pytest.raises(fh.RecordError, match=re.escape(message)):
        next(loaded)


def test_a_file_cut_anywhere_in_a_record_is_refused(path, items):
    whole = dumps(items[:2])
    for end in range(whole.index("\n") + 2, len(whole) - 1, 3):
        path.write_text(whole[:end])
        with pytest.raises(fh.RecordError, match="line 2: not valid JSON"):
            list(fh.load(path))


def test_a_cut_line_is_not_blamed_on_the_size_of_the_file(path, items, monkeypatch):
    monkeypatch.setattr("forehand._records.json_stream.MAX_CHARACTERS", 2000)
    path.write_text('{"format": 1\n' + dumps(items))
    with pytest.raises(fh.RecordError, match="line 1: not valid JSON"):
        list(fh.load(path))


def test_load_holds_one_record_at_a_time(path, items):
    path.write_text((dumps(items[:1]) + " " * 20_000 + "\n") * 300)
    loaded = fh.load(path)
    tracemalloc.start()
    try:
        assert sum(item == items[0] for item in loaded) == 300
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 10
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on address space")
@pytest.mark.parametrize(
    ("unit", "count", "message"),
    [
        (" ", 20_000_000, "the record is longer than 16,777,216 characters"),
        ("[[]],", 3_000_000, "the record has more than 500,000 lists and objects"),
        ("\n", 2_000_000, "the record has more than 1,000,000 lines"),
        # The most memory that a record within the limits can take.
        ('"😀",', 4_190_000, "a record must be an object"),
    ],
)
def test_a_huge_record_is_refused_within_a_gigabyte(path, unit, count, message):
    path.write_text(f"[{unit * count}0]", encoding="utf-8")
    code = """
import resource
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
list(fh.load(sys.argv[1]))
"""
    last = python(code, path).stderr.splitlines()[-1]
    assert "RecordError: line 1" in last
    assert message in last
