"""`/mahjong history file:`, with logs that other programs' self-play wrote."""

import json

import pytest
from jansou.io.tenhou_json import dump_tenhou_json

from bot.base.catalogue import words
from bot.features.records.attached_games import LIFE
from engine.records.log_text import MAX_LOG
from tests.bot.managing import save_rules
from tests.bot.parlour import labels, pictures
from tests.bot.past import stored
from tests.bot.preferring import choose
from tests.bot.process import ROOT
from tests.engine.records.games import recorded
from tests.engine.records.other_programs import by_jansou, by_riichienv

LOGS = ROOT / "tests/engine/records/logs"


async def attach(parlour, data, person=None, **options):
    file = parlour.sandbox.world.attach("game.json", data)
    return await parlour.command(person or parlour.aki, "mahjong history", file=file, **options)


def first_hand_by_jansou(**changes):
    log = dump_tenhou_json(by_jansou(1))
    return json.dumps(log | {"log": log["log"][:1]} | changes).encode()


async def test_a_tenhou_file_is_reviewed_as_questions_and_its_names_stay_text(parlour):
    review = await attach(parlour, first_hand_by_jansou(name=["A", "", 7, "@everyone **\ud800x"]))
    assert review.ephemeral and "Tenhou" in review.text and "hands: 1" in review.text
    await parlour.press(parlour.aki, review, "file-seat", ["3"])
    assert "What would you do?" in review.text and len(pictures(review, "review")) == 3
    assert "@everyone" not in review.text and r"\*\*x" in review.text
    answer = await parlour.press(parlour.aki, review, "Answer 1")
    assert "The coach is" in answer.text and pictures(answer, "review") and not labels(answer)


async def test_an_mjai_file_of_three_players_in_japanese_as_text(open_parlour):
    parlour = await open_parlour(locale="ja")
    await choose(parlour, parlour.aki, "Text only")
    review = await attach(parlour, by_riichienv(1, "3p-red-single"))
    await parlour.press(parlour.aki, review, "file-seat", ["1"])
    assert "プレイヤー2" in review.text and "三麻" in review.text and not review.files
    answer = await parlour.press(parlour.aki, review, "file-answer")
    assert "コーチの自信" in answer.text
    for message in review, answer:  # a move cannot be judged without the rivers
        assert words("ja")("describe.river", tiles="|").partition("|")[0] in message.text
    assert "コーチ" not in (await parlour.press(parlour.aki, review, "file-seat", ["3"], forged=True)).text


async def test_saved_rules_serve_a_review_and_the_calculator(parlour):
    await save_rules(parlour, "Club night", "tenhou+kiriage=on")
    review = await attach(parlour, by_riichienv(1).replace(b'"honba": 0', b'"honba": 9'), rules="club NIGHT")
    assert "pay some hands differently from the file: East" in review.text
    hand = {"hand": "234567m34555p23s 4s", "how": "riichi", "dora": "1m"}
    for rules, points in ("tenhou", "11,600"), ("club night", "12,000"):
        scored = await parlour.command(parlour.aki, "mahjong score", rules=rules, seat="0", **hand)
        assert points in scored.files[0].alt


async def test_a_file_that_cannot_be_reviewed_is_told_why(parlour):
    log = by_riichienv(1)
    for data, options, said in (
        (b" " * (MAX_LOG + 1), {}, "at most 1 MB"),
        (b"\x89PNG", {}, "not UTF-8"),
        (b"", {}, "neither an mjai log nor"),
        (log.replace(b'"pai": "', b'"pai": "<@1>', 1), {}, "Event 3 of the log cannot be read"),
        (log, {"rules": "tenhou3"}, "has 4 players"),
        (log, {"rules": "bloodshed"}, "can hold a game of bloodshed"),
    ):
        answer = await attach(parlour, data, **options)
        assert said in answer.text and "<@1>" not in answer.text


async def test_a_file_is_held_for_its_sender_alone_and_not_for_long(parlour):
    async def is_held(review, person=parlour.aki):
        asked = review.controls()[0].custom_id.replace("file-seat", "file-answer") + ":0:0:0"
        own = await parlour.command(person, "mahjong settings")
        return "no longer holds" not in (await parlour.press(person, own, asked, forged=True)).text

    older = await attach(parlour, first_hand_by_jansou())
    review = await attach(parlour, first_hand_by_jansou())
    assert [await is_held(review), await is_held(older), await is_held(review, parlour.ben)] == [True, False, False]
    await parlour.wait(LIFE)
    assert not await is_held(review)
    review = await attach(parlour, first_hand_by_jansou())
    await parlour.press(parlour.aki, await parlour.command(parlour.aki, "mahjong forget-me"), "forget")
    assert not await is_held(review)


async def test_without_a_file_it_reviews_the_latest_game(parlour):
    assert "attach its log" in (await parlour.follow(parlour.aki, "menu:club", "review-latest")).text
    assert "for an attached" in (await parlour.command(parlour.aki, "mahjong history", rules="tenhou")).text
    await stored(parlour, recorded(), parlour.aki)
    assert "Review of Aki" in (await parlour.follow(parlour.aki, "menu:club", "review-latest")).text


@pytest.mark.parametrize("path", sorted(LOGS.iterdir()), ids=lambda path: path.stem)
async def test_a_log_in_another_programs_dialect_is_reviewed_from_a_markdown_fence(parlour, path):
    review = await attach(parlour, b"Our game:\r\n```json\r\n" + path.read_bytes() + b"\r\n```\r\n")
    assert "hands: 1" in review.text and "differently" not in review.text
    await parlour.press(parlour.aki, review, "file-seat", ["0"])
    assert ("Ana \U0001f469\u200d\U0001f373" if path.stem == "emoji-name" else "Review of Ana") in review.text
