"""Runs one fuzz target: `python fuzz/run.py TARGET CORPUS [libFuzzer options]`."""

import sys
from pathlib import Path

import atheris

# The seeds are made with the tests' helpers.
sys.path.append(str(Path(__file__).parent.parent / "tests"))

with atheris.instrument_imports(include=["forehand"]):
    import mutate
    import seeds
    import targets


def main():
    if len(sys.argv) < 3 or sys.argv[1] not in targets.TARGETS:
        sys.exit(f"usage: run.py {'|'.join(targets.TARGETS)} CORPUS [libFuzzer options]")
    name, corpus, *options = sys.argv[1:]
    if not Path(corpus).is_file():
        Path(corpus).mkdir(parents=True, exist_ok=True)
        for number, data in enumerate(seeds.SEEDS[name]()):
            Path(corpus, f"seed-{number}").write_bytes(data)
    arguments = [sys.argv[0], corpus, "-timeout=30", "-rss_limit_mb=1000", *options]
    if name in ("views", "typed", "query"):
        # Long histories cover no more Python than short ones, and would be dropped for them.
        arguments += ["-keep_seed=1", "-reduce_inputs=0"]
    mutators = {
        "text": mutate.text,
        "typed": mutate.fields,
        "query": mutate.fields,
        "views": mutate.account,
    }
    mutator = mutators.get(name, mutate.document)
    atheris.Setup(arguments, targets.TARGETS[name], custom_mutator=mutator)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
