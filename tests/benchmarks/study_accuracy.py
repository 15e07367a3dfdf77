"""The study beside three peers on real tables, scored on rows that none of them saw, and its honesty on made-up ones.

pip install -r tests/benchmarks/requirements.txt
python tests/benchmarks/study_accuracy.py [tables] [honesty]

The peers' scores are kept in the temporary directory. The first run takes about half an hour, nearly all of it EBM's.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from study_peers import TABLES, ebm, error, plain, score, split, trees
from threadpoolctl import threadpool_limits

sys.path.insert(0, str(Path(__file__).parents[2]))
from core import study

REPEATS = 40


def tables():
    print("| Table: target | Rows × inputs | Error | ÷ plain | ÷ trees | ÷ EBM | Held | Held, top fifth | Seconds |")
    print("| --- " * 9 + "|")
    errors, seconds, coverages = [], [], []
    for name, (target, *left_out) in TABLES.items():
        train, test = split(name, target, *left_out)
        start = time.process_time()
        model = study.run(train, target, rng=np.random.default_rng(0)).model
        taken, predicted = time.process_time() - start, model.predict(test)
        if model.classes:
            ours, held = error(test[target], predicted.filter(like="probability ").to_numpy(), model.classes), " | "
        else:
            ours, inside = (
                error(test[target], predicted["prediction"]),
                test[target].between(predicted.low, predicted.high),
            )
            coverages.append([inside.mean(), inside[predicted["prediction"].rank(pct=True) > 0.8].mean()])
            held = "{:.0%} | {:.0%}".format(*coverages[-1])
        theirs, times = zip(*(score(peer, name, target, train, test) for peer in (plain, trees, ebm)), strict=True)
        errors.append([ours, *theirs])
        seconds.append([taken, *times])
        what = f"{name}: {target}" + (f" ({len(model.classes)} classes)" if model.classes else "")
        ratios = " | ".join(f"{ours / other:.2f}" for other in theirs)
        shown = f"{ours:,.0f}" if ours >= 1000 else f"{ours:.4g}"
        print(f"| {what} | {len(train):,} × {train.shape[1] - 1} | {shown} | {ratios} | {held} | {taken:.1f} |")
    means = np.exp(np.log(errors).mean(axis=0))
    ratios = " | ".join(f"{ratio:.3f}" for ratio in means[0] / means[1:])
    held = "{:.1%} | {:.1%}".format(*np.mean(coverages, axis=0))
    print(f"| **Mean** | | | {ratios} | {held} | {np.mean(seconds, axis=0)[0]:.1f} |")
    print(
        f"| EBM | | | {means[3] / means[1]:.3f} | {means[3] / means[2]:.3f} | | | | {np.mean(seconds, axis=0)[3]:.0f} |"
    )


def noise(rng):
    return pd.DataFrame(rng.normal(size=(60, 41))).add_prefix("x").rename(columns={"x0": "y"}), None


def noise_classes(rng):
    frame, _ = noise(rng)
    return frame.assign(y=frame["y"] > 0), None


def subjects(rng):
    """Thirty subjects, each with a level of its own that five traits identify but don't predict."""
    frame = pd.DataFrame(rng.normal(size=(30, 6)), columns=[*"abcde", "y"]).loc[np.repeat(np.arange(30), 10)]
    return (frame + rng.normal(scale=0.1, size=frame.shape)).reset_index(names="subject"), "subject"


def honesty():
    print(
        f"| Nothing to find | Skill claimed, of {REPEATS} | Estimate ÷ guessing: mean | least |\n" + "| --- " * 4 + "|"
    )
    for make in (noise, noise_classes, subjects):
        estimates = []
        for rng in map(np.random.default_rng, range(REPEATS)):
            frame, group = make(rng)
            estimates.append(study.run(frame, "y", group=group, rng=rng).estimate)
        ratios = [estimate.value / estimate.baseline for estimate in estimates]
        print(f"| {make.__name__} | {sum(e.better for e in estimates)} | {np.mean(ratios):.2f} | {min(ratios):.2f} |")


if __name__ == "__main__":
    with threadpool_limits(1):
        for part in sys.argv[1:] or ("tables", "honesty"):
            {"tables": tables, "honesty": honesty}[part]()
