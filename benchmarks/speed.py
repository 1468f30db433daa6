"""halogen's speed beside pyrealb's and simplenlg's, as ratios. docs/results.md gives the method.

pip install pyrealb simplenlg
python benchmarks/speed.py TREEBANK… [--section NN]
"""

import argparse
import compileall
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import peers

from halogen import Realizer
from halogen.notation.files import read_file
from halogen.treebank import inputs, penn

HERE = Path(__file__).parent
ROUNDS = 10
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def short_sentences(count):
    """Seconds for a sentence. The realizers take turns, so that a slow moment of the machine hits them all."""
    realizers = {name: make() for name, make in peers.REALIZERS.items()}
    sentences = peers.sentences(count)
    said, spent = {name: [] for name in realizers}, dict.fromkeys(realizers, 0.0)
    for turn in range(ROUNDS):
        for name, say in realizers.items():
            spent[name] += seconds(said[name].extend, map(say, sentences[turn::ROUNDS]))
    for name in ("pyrealb", "simplenlg"):
        differences = [pair for pair in zip(said["halogen"], said[name], strict=True) if pair[0] != pair[1]]
        print(f"{name} says the same as halogen for {count - len(differences)} of {count} sentences", *differences[:1])
    return {name: total / count for name, total in spent.items()}


def run(*arguments):
    """The seconds that a Python process takes."""
    command = [sys.executable, *map(str, arguments)]
    return seconds(lambda: subprocess.run(command, cwd=HERE, stdout=subprocess.DEVNULL, check=True))


def peak_megabytes(*arguments):
    """Linux counts a parent's memory in its child's peak, so a small process stands between."""
    command = [sys.executable, "-c", PEAK, sys.executable, *map(str, arguments)]
    return int(subprocess.run(command, cwd=HERE, capture_output=True, check=True).stdout) / 1024


def start_up(name):
    return statistics.median(run("-c", f"import peers; peers.REALIZERS[{name!r}]()(peers.FIRST)") for _ in range(7))


def converted(entries, level):
    return [inputs.Conversion(level, 0).written(entry)[0] for entry in entries if entry.tree]


def ready(**options):
    """A realizer that has loaded its learned model, as it does for the first input that needs one."""
    realizer = Realizer(**options)
    realizer.generate("(/ eat :subject cow :object grass)")
    return realizer


def times(realizer, sources, n=1):
    return [seconds(list, realizer.generate_many([source], n)) for source in sources]


def length_ratio(count=60):
    """A coordination of 100 clauses against one of 10."""
    clauses = map(peers.halogen_input, peers.sentences(count * 110))
    realizer, spent = ready(), {10: 0.0, 100: 0.0}
    for _ in range(count):
        for size in spent:
            spent[size] += seconds(realizer.generate, {"instance": [next(clauses) for _ in range(size)]})
    return spent[100] / spent[10]


def batch(folder, count):
    """The arguments that realize a file of this many short sentences."""
    path = folder / f"{count}.jsonl"
    path.write_text("".join(json.dumps(peers.halogen_input(each)) + "\n" for each in peers.sentences(count)))
    return "-m", "halogen", "generate", "--plain", path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebanks", nargs="+")
    parser.add_argument("--section")
    parser.add_argument("--limit", type=int, help="use only this many treebank sentences")
    args = parser.parse_args()
    entries = list(inputs.read_entries(penn.find_files(args.treebanks, args.section)))[: args.limit]

    short = short_sentences(5_000)
    unit = short["pyrealb"]

    def show(name, *spent):
        print(f"{name}: " + "; ".join(f"{each * 1000:.2f} ms = {each / unit:.2f} P" for each in spent), flush=True)

    for name, spent in short.items():
        show(f"a short sentence, {name}", spent)
    # pip compiles the peers, but not a clone, which PYTHONDONTWRITEBYTECODE would leave uncompiled for good.
    compileall.compile_dir(HERE.parent / "halogen", quiet=1)
    starts = {name: start_up(name) for name in peers.REALIZERS}
    for name, spent in starts.items():
        print(f"start-up, {name}: {spent * 1000:.0f} ms = {spent / starts['pyrealb']:.2f} of pyrealb's")

    show("a treebank sentence at full, mean", statistics.mean(times(ready(), converted(entries, "full"))))
    minimal = converted(entries, "minimal")
    spent = times(ready(permute=True), minimal)
    show("a treebank sentence at minimal, median and slowest", statistics.median(spent), max(spent))
    hundred = times(ready(permute=True), minimal[::10], 100)
    print(f"100 best against 1 best: {sum(hundred) / sum(spent[::10]):.1f}")
    [figure] = read_file(HERE.parent / "inputs/figure5-minimal.fv")
    result = ready(permute=True).generate(figure)
    print(f"Figure 5, minimal: {result.paths:.1e} paths, ranked in {result.ranking_seconds * 1000:.0f} ms")
    print(f"an input ten times as long: {length_ratio():.1f}", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        small, large = batch(Path(folder), 10_000), batch(Path(folder), 100_000)
        one, two = run(*large), run(*large, "--jobs", 2)
        early, late = peak_megabytes(*small), peak_megabytes(*large)
    print(f"--jobs 2 against 1: {one / two:.2f}")
    print(f"peak memory: {early:.0f} MB for 10,000 inputs, {late:.0f} MB for 100,000")


if __name__ == "__main__":
    main()
