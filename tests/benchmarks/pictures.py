"""CPU and size of each picture, PNG encoding included: `python -m tests.benchmarks.pictures`."""

import resource
import statistics
import time
from collections import defaultdict

import render
from render.hand import hand_picture
from render.result import result_picture
from render.table import table_picture
from tests.render.positions import RULE_SETS, captions, played


def measure(seeds):
    """Every position of one hand of each rule set for each seed, so that no picture is drawn twice."""
    samples, words = defaultdict(list), captions()

    def timed(name, draw, view, **options):
        start = time.process_time()
        png = draw(view, words, **options)
        samples[name].append(((time.process_time() - start) * 1000, len(png) / 1000))

    for name in RULE_SETS:
        for seed in seeds:
            for game in played(name, seed):
                timed("table", table_picture, game.view(None))
                timed("panel", hand_picture, game.view(0))
                timed("hand alone", hand_picture, game.view(0), with_table=False)
            timed("result", result_picture, game.view(None))
    return samples


def main():
    start = time.process_time()
    render.warm_up()
    print(f"warm_up: {time.process_time() - start:.2f} s of CPU")
    for title, seeds in (("first hands after warm_up", [0]), ("later hands", [1, 2])):
        print(title)
        for name, samples in measure(seeds).items():
            times, sizes = zip(*samples, strict=True)
            print(
                f"  {name:10} n={len(times):<5} median {statistics.median(times):5.1f} ms"
                f"  p95 {statistics.quantiles(times, n=20)[-1]:5.1f} ms  median {statistics.median(sizes):4.0f} KB"
            )
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
