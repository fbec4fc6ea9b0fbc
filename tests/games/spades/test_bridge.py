"""Bridge deals solved by DDS, played as Spades."""

import itertools

import forehand as fh
from table import act

BRIDGE_TRUMPS = ("spades", "hearts", "diamonds", "clubs", None)


def bridge_deals(data_dir):
    lines = (data_dir / "bridge" / "list100.txt").read_text().splitlines()
    deals = [line.split('"')[1] for line in lines if line.startswith("PBN")]
    tables = [list(map(int, line.split()[1:])) for line in lines if line.startswith("TABLE")]
    for deal, table in zip(deals, tables, strict=True):
        hands = [
            [
                rank + suit
                for suit, ranks in zip("SHDC", hand.split("."), strict=True)
                for rank in ranks
            ]
            for hand in deal[2:].split()
        ]
        first = "NESW".index(deal[0])
        yield [hands[(seat - first) % 4] for seat in range(4)], table


def test_solved_bridge_deals(data_dir):
    game = fh.Spades(break_spades=False)
    for index, (hands, table) in enumerate(itertools.islice(bridge_deals(data_dir), 8)):
        declarer = index % 4
        state = act(game.deal(hands=hands, dealer=declarer), "bid3 " * 4)
        assert fh.solve(state, seat=declarer, goal="tricks").value == table[declarer]
        row = 1 + index // 2
        side, leader = state.side(declarer), state.to_act
        layout = fh.solve_layout(game, hands, trump=BRIDGE_TRUMPS[row], leader=leader, side=side)
        assert layout.value == table[4 * row + declarer]
