import runpy
from pathlib import Path


def test_the_example_approaches_an_equilibrium(capsys):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "cfr.py"), run_name="__main__")
    lines = capsys.readouterr().out.splitlines()
    untrained, early, late = (float(line.split()[-1]) for line in lines)
    assert untrained > early > late >= 0
    # Regret falls as the square root of the rounds, and there are ten times as many.
    assert late < early / 3
