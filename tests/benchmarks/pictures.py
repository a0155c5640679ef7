"""CPU and size of each picture, PNG encoding included: `python -m tests.benchmarks.pictures`."""

import argparse
import io
import resource
import statistics
import time
from collections import defaultdict
from pathlib import Path

from render.drawing.quality import FINE, LIGHT, Quality
from render.table.hand import draw_hand, hand_picture
from render.table.overhead import table_picture
from render.table.result import result_picture
from render.table.unveiling import is_worth_unveiling, result_animation
from render.warm import warm_up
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
            if is_worth_unveiling(game.view(None)):
                timed("animation", result_animation, game.view(None))
    return samples


def _saved(canvas, format, **options):
    image = canvas.image.copy()
    image.putpalette(canvas.palette)
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


ENCODERS = {
    "PNG, ISA-L": lambda canvas: canvas.png(),
    "PNG, zlib 1": lambda canvas: _saved(canvas, "PNG", compress_level=1),
    "PNG, zlib 6": lambda canvas: _saved(canvas, "PNG", compress_level=6),
    "WebP, quickest": lambda canvas: _saved(canvas, "WEBP", lossless=True, method=0, quality=0),
    "WebP, method 1": lambda canvas: _saved(canvas, "WEBP", lossless=True, method=1, quality=20),
}


def compare(folder):
    """Widths, palettes and encoders on the same panels. One panel of each quality is saved, to be looked at."""
    views = [game.view(0).snapshot() for seed in (1, 2) for game in played("marujan", seed)][::9]
    words = captions()
    folder.mkdir(parents=True, exist_ok=True)
    for quality in FINE, Quality(1080, 2), Quality(840, 3), Quality(760, 5), LIGHT, Quality(760, 2), Quality(640, 3):
        warmed = [draw_hand(view, words, quality=quality) for view in views]
        (folder / f"panel-{quality.width}-{quality.blends}.png").write_bytes(warmed[6].png())
        for name, encode in ENCODERS.items():
            if name == "PNG, ISA-L" or quality in (FINE, LIGHT):
                start = time.process_time()
                size = statistics.mean(len(encode(draw_hand(view, words, quality=quality))) for view in views)
                cpu = (time.process_time() - start) * 1000 / len(views)
                print(f"{quality.width:4} px, {quality.blends} blends, {name:15} {cpu:5.1f} ms {size / 1000:4.0f} KB")


def report():
    start = time.process_time()
    warm_up()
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compare", type=Path, metavar="FOLDER", help=compare.__doc__)
    if folder := parser.parse_args().compare:
        compare(folder)
    else:
        report()
