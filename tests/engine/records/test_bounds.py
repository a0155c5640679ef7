"""Deep nesting and huge numbers get one short line and exit 2, from every command that reads a file."""

import io
import json

import pytest

from bot.cli import main
from engine.records.record import write_record
from tests.engine.records.games import recorded
from tests.engine.situations import toml


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit) as stopped:
        main(list(map(str, arguments)))
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out) == (2, "")
    (line,) = printed.err.splitlines()
    assert len(line) < 400
    return line


ACCENTS = "a" + "\u0301\u0316" * 30_000
TOML = {
    "dotted key": ("a." * 32_000 + "a = 1", "too many dots"),
    "quoted dotted key": ('"a" . ' * 10_000 + "a = 1", "too many dots"),
    "dotted header": ("[" + "a." * 32_000 + "a]", "too many dots"),
    "dotted key in a table": ("[expect]\n" + "a." * 90 + "a = 1", "nested too deeply"),
    "hex": ("[expect]\npot = 0x" + "f" * 6000, "number is too long"),
    "binary in a list": ("[expect]\nscores = [0b" + "1" * 60_000 + "]", "number is too long"),
    "decimal": ("pot = " + "9" * 6000, "number is too long"),
    "lists": ("[expect]\npot = " + "[" * 300 + "]" * 300, "nested too deeply"),
    "more lists": ("pot = " + "[" * 30_000 + "]" * 30_000, "nested too deeply"),
    "tables": ("pot = " + "{a=" * 10_000 + "1" + "}" * 10_000, "nested too deeply"),
    "long key twice": (f"[{'a' * 20_000}]\n" * 2, "not TOML"),
    "stacked accents": (f'draws = "{ACCENTS}"', "draws: a text takes at most 1000 characters"),
    "stacked accents in a list": (f'moves = ["{ACCENTS}"]', "moves: a text takes at most 1000 characters"),
}
JSON = {
    "number": "9" * 4000,
    "longer number": "9" * 6000,
    "lists": "[" * 900 + "]" * 900,
    "more lists": "[" * 100_000 + "]" * 100_000,
    "objects": '{"a":' * 900 + "1" + "}" * 900,
}


@pytest.mark.parametrize("name", TOML)
def test_referee(name, tmp_path, capsys):
    text, cause = TOML[name]
    (path := tmp_path / "case.toml").write_text(toml() + text, "utf-8")
    assert cause in refusal(capsys, "referee", path)


@pytest.mark.parametrize("key", ["version", "game", "ended"])
@pytest.mark.parametrize("name", JSON)
def test_verify(name, key, tmp_path, capsys):
    header, rest = write_record(recorded())[0].split("\n", 1)
    header = json.dumps(json.loads(header) | {key: "?"}).replace('"?"', JSON[name])
    (path := tmp_path / "game.jsonl").write_text(f"{header}\n{rest}")
    assert "line 1: a " in refusal(capsys, "verify", path)


@pytest.mark.parametrize("name", JSON)
def test_mjai(name, monkeypatch, capsys):
    line = f'[{{"type": "start_game", "names": {JSON[name]}}}]\n'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(line.encode())))
    assert "line 1: " in refusal(capsys, "mjai", 0)
