"""Use each part of an installed forehand once. It needs nothing but the package itself."""

import argparse
import hashlib
import json
import pickle
import re
import tempfile
from importlib.metadata import files
from pathlib import Path

import forehand as fh
from forehand import reference


def check_page() -> None:
    """The browser table's page is installed, with every file that it links to or imports."""
    folder = Path(fh.__file__).parent / "web" / "static"
    found, wanted = set(), {"index.html"}
    while wanted:
        found.add(name := wanted.pop())
        text = (folder / name).read_text(encoding="utf-8")
        wanted |= set(re.findall(r'"(?:\./)?(\w+\.(?:js|css|svg))"', text)) - found
    assert found == {file.name for file in folder.iterdir()}, found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--digest", type=Path, help="write the digest of seeded results here")
    arguments = parser.parse_args()
    installed = {file.name for file in files("forehand") or ()}
    assert {"py.typed", "_native.pyi", "LICENSE"} <= installed, installed
    check_page()
    seeded = hashlib.sha256()
    for name in fh.GAMES:
        game = fh.game(name)
        state, twin = game.deal(7), reference.game(name).deal(7)
        bot = fh.bots.strongest(game, seed=1, effort=0.1)
        while not state.is_over:
            action = bot(state.view())
            state.apply(action)
            twin.apply(str(action))
        assert state.points() == twin.points()
        assert pickle.loads(pickle.dumps(state)) == state
        with tempfile.TemporaryDirectory() as folder:
            fh.save(Path(folder, "deal.jsonl"), [state])
            assert list(fh.load(Path(folder, "deal.jsonl"))) == [state]
        view = game.deal(7).view()
        assert view.sample(1).view() == view
        assert json.loads(json.dumps(game.match(7).events(None)))[0]["cards"] == []
        assert (fh.BatchEnv(game, 2, seed=7).reset().observation[0] == view.tensor()).all()
        points = fh.simulate(game, 10_000, seed=1, threads=2).points
        seeded.update(
            repr((state.history, points.tolist(), fh.rollouts(view, 99, seed=1))).encode()
        )
    ending = fh.solve_layout(fh.Spades(), ["AS", "KS", "2H", "3H"], trump="s", leader=1, side=[0])
    assert ending.value == 1
    # Every platform and CPU prints the same digest for one release.
    print(f"forehand {fh.__version__} works on the {fh.cpu_path()} path: {seeded.hexdigest()[:16]}")
    if arguments.digest:
        # As bytes, so that Windows ends the line as the others do.
        arguments.digest.write_bytes(f"{seeded.hexdigest()}\n".encode())


if __name__ == "__main__":
    main()
