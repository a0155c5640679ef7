"""A game that was played before a ruling was corrected."""

from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest

from bot.cli import main
from engine.coach.mistakes import review
from engine.errors import InputError
from engine.play.game import Game
from engine.play.moves import PASS, parse_move
from engine.records.record import Record, RecordedPlayer, Step, write_record
from engine.records.replay import Replay
from engine.records.verify import verify
from engine.rules import Length
from engine.variants.corrections import before_corrections
from engine.variants.mix import compose
from tests.engine.situations import situation


def kan_in_riichi(case):
    """One hand, in which the dealer makes a kan that the rules no longer allow."""
    start = situation(case)
    rules = before_corrections(compose(start.rules.name, Length.HAND))
    wall = start.wall
    spare = Counter(rules.tiles) - Counter(chain(*wall.hands, wall.draws, wall.indicators, wall.ura))
    game = Game(rules)
    steps = [Step(0, {}, game.deal(replace(wall, replacements=tuple(spare.elements()), salt="0" * 32)))]
    planned = [parse_move(text[2:], rules) for text in start.moves[:-1]]
    while not game.over:
        answers = {}
        for seat, moves in game.questions.items():
            kans = [move for move in moves if move.verb == "closed-kan"]
            if PASS in moves:
                answers[seat] = PASS
            else:
                answers[seat] = planned.pop(0) if planned else [*kans, *moves][0]
        steps.append(Step(game.number, answers, game.play(answers)))
    assert game.state.players[0].melds
    return Record(1, "2027-01-01T00:00:00+00:00", start.rules, (RecordedPlayer("Aki"),) * 4, steps)


@pytest.mark.parametrize("name", ["ema", "mleague"])
def test_it_verifies_with_a_word_on_the_ruling_and_still_opens(name, tmp_path, capsys):
    record = replace(kan_in_riichi(f"p11-{name}-riichi-kan-keeps-the-sets"), rules=compose(name, Length.HAND))
    (path := tmp_path / "game.jsonl").write_text(write_record(record)[0])
    assert main(["verify", str(path)]) == 0
    assert "follows a ruling that has since been corrected" in capsys.readouterr().out
    assert main(["convert", "--to", "mjai", str(path)]) == 0 and '"ankan"' in capsys.readouterr().out
    replay = Replay(record)
    assert replay.view(len(replay.frames) - 1, 0).players[0].melds and replay.edited(0).moments
    assert review(record.rules, record.events, 1)
    spoilt = [*record.steps[:-2], record.steps[-1]]
    with pytest.raises(InputError, match=f"line {len(record.steps)} "):
        verify(write_record(replace(record, steps=spoilt))[0])
