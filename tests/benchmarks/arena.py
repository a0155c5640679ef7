"""One `kawa mjai` against three majiang-ai, with riichienv as referee (Tenhou's rules, south games), over pipes.

It needs Node, and first `npm install --no-save --no-package-lock --prefix tests/benchmarks` with
`@kobalab/majiang-ai@1.0.13 @kobalab/majiang-core@1.4.1`. Kawa takes each seat in turn on each seed. An illegal answer
is counted and replaced. A game takes about 20 s of CPU, and a run goes on from the games already in its file.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import mean, stdev

import psutil
from riichienv import ActionType, GameRule, RiichiEnv

MAJIANG = "majiang-ai"
MARKS = {"hora": "win", "reach": "riichi", "chi": "call", "pon": "call", "daiminkan": "call"}
_WINS = (ActionType.RON, ActionType.TSUMO)


def command(name, seat):
    if name == MAJIANG:
        return ["node", str(Path(__file__).with_name("arena_majiang_ai.js")), str(seat)]
    return [sys.executable, "-c", "from bot.cli import main; exit(main())", "mjai", "--level", name, str(seat)]


class Seat:
    """A player's process, which stays for the whole run."""

    def __init__(self, name, seat, stack):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = stack.enter_context(subprocess.Popen(command(name, seat), **pipes))
        self.name, self.seat, self.tally, self.times = name, seat, Counter(), []
        self._usage = psutil.Process(self.process.pid)

    def ask(self, events):
        began = sum(self._usage.cpu_times()[:2])
        print(events, file=self.process.stdin, flush=True)
        if not (line := self.process.stdout.readline()):
            raise RuntimeError(f"{self.name} died after {events[-300:]}")
        self.times.append(round(1000 * (sum(self._usage.cpu_times()[:2]) - began)))  # in ticks of the system's clock
        return line

    def decide(self, observation):
        events = [json.loads(event) for event in observation.new_events()]
        line = self.ask(json.dumps(events))
        wanted, legal = json.loads(line), observation.legal_actions()
        self.tally["declined"] += wanted["type"] != "hora" and any(action.action_type in _WINS for action in legal)
        action = observation.select_action_from_mjai(wanted)
        if action is not None and _same(wanted, json.loads(action.to_mjai())):
            return action
        self.tally["illegal"] += 1
        print("Illegal:", self.name, line.strip(), events[-2:], [each.to_mjai() for each in legal], file=sys.stderr)
        return next((action for action in legal if action.action_type == ActionType.PASS), legal[0])


def _same(wanted, got):
    """The referee's matcher is not exact about which tiles were meant."""
    if wanted["type"] in ("chi", "pon"):
        return sorted(wanted["consumed"]) == sorted(got["consumed"])
    return wanted["type"] != "dahai" or wanted["pai"] == got["pai"]


def play(seats, seed, mode="4p-red-half"):
    # riichienv shuffles hand n from seed + n, so neighbouring seeds would share almost every wall.
    env = RiichiEnv(game_mode=mode, seed=seed * 1000, rule=GameRule.default_tenhou())
    for seat in seats:
        seat.tally, seat.times = Counter(), []
    asked = env.reset()
    while not env.done():
        asked = env.step({seat: seats[seat].decide(observation) for seat, observation in asked.items()})
    marks = set()
    for event in env.mjai_log:
        if event["type"] in MARKS:
            marks.add((event["actor"], MARKS[event["type"]]))
        if event["type"] == "hora" and event["target"] != event["actor"]:
            marks.add((event["target"], "deal_in"))
        if event["type"] == "end_kyoku":
            for seat in seats:
                seat.tally.update(["hands", *(mark for actor, mark in marks if actor == seat.seat)])
            marks = set()
    results = zip(seats, env.ranks(), env.scores(), strict=True)
    players = [dict(s.tally, name=s.name, place=place, score=score, ms=Counter(s.times)) for s, place, score in results]
    return {"seed": seed, "players": players}


def report(games):
    players = [player for game in games for player in game["players"]]
    print(f"{len(games)} games")
    for name in sorted({player["name"] for player in players}, reverse=True):
        own, total = [player for player in players if player["name"] == name], Counter()
        for player in own:
            total.update({key: value for key, value in player.items() if isinstance(value, int)})
        by_seed = defaultdict(list)  # games on the same walls are not independent
        for game in games:
            by_seed[game["seed"]] += [each["place"] for each in game["players"] if each["name"] == name]
        places = [mean(each) for each in by_seed.values()]
        error = stdev(places) / len(places) ** 0.5 if len(places) > 1 else float("nan")
        times = sorted(int(ms) for player in own for ms in Counter(player["ms"]).elements())
        print(
            f"{name}: mean place {total['place'] / len(own):.3f} ± {error:.3f},",
            f"mean score {total['score'] / len(own):.0f};",
            *(f"{mark} {total[mark] / total['hands']:.1%}" for mark in ("win", "deal_in", "riichi", "call")),
            f"; CPU a decision: mean {mean(times):.1f} ms, p99 {times[len(times) * 99 // 100]} ms;",
            f"illegal {total['illegal']} of {len(times)}, wins declined {total['declined']}",
        )


def read(path):
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def run(path, games, seed, level):
    with ExitStack() as stack:
        ours, theirs = ([Seat(name, seat, stack) for seat in range(4)] for name in (level, MAJIANG))
        for number in range(len(read(path)), games):
            seats = [(ours if seat == number % 4 else theirs)[seat] for seat in range(4)]
            line = json.dumps(play(seats, seed + number // 4))
            with path.open("a") as file:
                print(line, file=file)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="a file of one line a game")
    parser.add_argument("--games", type=int, default=0, help="play until the file holds so many; default: only report")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--level", default="strong")
    options = parser.parse_args()
    if options.games:
        run(options.results, options.games, options.seed, options.level)
    report(read(options.results))
