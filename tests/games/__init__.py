"""A folder for each game. Its `spec.py` tells the shared tests all that they know of the game."""

import importlib
from pathlib import Path

SPECS = {
    path.parent.name: importlib.import_module(f"games.{path.parent.name}.spec").SPEC
    for path in sorted(Path(__file__).parent.glob("*/spec.py"))
}
