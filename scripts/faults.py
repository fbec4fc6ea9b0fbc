"""Faults to plant in the Rust rules. Each is `code => wrong code`, both expressions of one type.

The code on the left may be preceded by `context ::: ` to say which occurrence is meant: the first
one after that context.
"""

FAULTS = {
    "core/src/tricks/trick.rs": """
        !played.meets(ban.until.under(order)) => true
        required.or(hand - self.banned_leads(order, played)).or(hand) => hand - self.banned_leads(order, played)
        (hand & trumps).or(hand) => hand
        following | (hand & trumps) => hand
        Beat::WhenTrumpsAreLed => ::: order.suit(trick.led) == trumps => true
        Beat::WhenTrumpsAreLed => ::: order.suit(trick.led) == trumps => false
        (allowed & order.beaters(trick.best)).or(allowed) => (hand & order.beaters(trick.best)).or(allowed)
        CardSet::of(card), ::: order.suit_of(card) => card.suit()
    """,
    "core/src/game/matches.rs": """
        self.finished.len() == self.max_deals as usize => self.finished.len() > self.max_deals as usize
        !self.is_over() && self.finished.len() == self.max_deals as usize => self.finished.len() == self.max_deals as usize
    """,
    "games/src/common.rs": """
        scores[seat] >= target && best == game.partners(seat) => scores[seat] >= target
        scores[seat] >= target => scores[seat] > target
        pub fn at_target ::: scores[seat] >= target => scores[seat] > target
        score < 0 => score < -1
    """,
    "games/src/euchre/rules.rs": """
        alone && self.defend_alone => self.defend_alone
        fn end_calls ::: table.active.contains(table.dealer) => true
        details.alone && self.lead_left_of_maker => self.lead_left_of_maker
        table.turn == table.dealer.plus(2, 4) => table.turn != table.dealer
        self.stick_the_dealer && table.turn == table.dealer => self.stick_the_dealer
        self.stick_the_dealer && table.turn == table.dealer => table.turn == table.dealer
        position.table.hand().without(position.details.upcard) => position.table.hand()
        table.declarer == Some(table.turn) => true
        let dead = ::: details.turned() => details.turned().mate()
    """,
    "games/src/euchre/score.rs": """
        details.lone_defender.is_some() => details.alone
        _ => (if ::: details.alone => details.alone && details.lone_defender.is_none()
        table.tricks[maker] + table.tricks[maker.plus(2, 4)] => table.tricks[maker]
    """,
    "games/src/pitch/score.rs": """
        self.jack_counts.into() => 1
        Rank::Ace => ::: 4 => 3
        Rank::King => ::: 3 => 4
        Rank::Queen => ::: 2 => 1
        Rank::Ten => ::: 10 => 9
        most >> 8 > next >> 8 => true
        count(Seat::new(team + teams)) => 0
        bid == SMUDGE && all_tricks => bid == SMUDGE
        bid == SMUDGE && all_tricks => all_tricks
        ours >= bid.into() => ours > bid.into()
        -i64::from(bid) => ours - i64::from(bid)
    """,
    "games/src/pitch/rules.rs": """
        dealing && self.dealer_must_bid => self.dealer_must_bid
        dealing && self.dealer_may_steal => self.dealer_may_steal
        table.declarer.is_none() => false
        after[declarer] > before[declarer] => true
        after[declarer] >= self.target => after[declarer] > self.target
        !bidders.contains(seat) => true
        scores[team] >= self.target => after[team] >= self.target
        may_trump: ::: !self.must_follow => true
    """,
    "games/src/preference/auction.rs": """
        place(game, table, bidder) > place(game, table, table.turn) => place(game, table, bidder) != 9
        place(game, table, bidder) > place(game, table, table.turn) => bidder > table.turn
        let numbers = if ::: details.said_hand.is_empty() => true
        !details.spoken.contains(table.turn) => true
        CallSet::span(name(number), name(4)) => CallSet::span(name(1), name(4))
        name(number + 1) => name(number)
        details.spoken != table.active => false
        table.turn = details.said_hand.after(seat); ::: place(game, table, table.turn) <= place(game, table, seat) => true
        details.said_hand.after(table.dealer) => details.said_hand.after(table.turn.plus(2, 3))
    """,
    "games/src/preference/score.rs": """
        details.pot.min(self.lock) => details.pot
        2 * stakes => stakes
        tricks < quota => tricks <= quota
        tricks_of(declarer) >= DECLARER_QUOTA => tricks_of(declarer) > DECLARER_QUOTA
        table.trump() != Some(Suit::Hearts) => table.trump() != Some(Suit::Diamonds)
        -self.premium => 0
        for seat in ::: self.dealt_in(table.dealer) => table.active
        for seat in ::: self.dealt_in(table.dealer) => self.seats()
    """,
    "games/src/preference/rules.rs": """
        must_trump: ::: true => self.must_beat
    """,
    "games/src/spades/score.rs": """
        tricks == 0 => tricks <= 1
        (bid > 0) | self.nil_tricks_help => true
        (bid > 0) | self.nil_tricks_help => bid > 0
        counted >= contract => counted > contract
        (counted - contract).max(0) => counted - contract
        bags >= limit => bags > limit
        (bags / limit) => 1
        bags % limit => 0
    """,
    "games/src/spades/rules.rs": """
        bags >= limit.into() => bags > limit.into()
    """,
    "games/src/klabberjass/score.rs": """
        (20 - 2) => 20
        14 * has(Nine) => 0
        holder == seat && takes_a_trick => holder == seat
        Equal => ::: (0, other) => (declarer, other)
        declarer + other => other
        table.turn == seat => table.declarer == Some(seat)
        eldest.1.best(trump) >= dealer.1.best(trump) => eldest.1.best(trump) > dealer.1.best(trump)
    """,
    "games/src/klabberjass/rules.rs": """
        details.upcard != details.dix() => true
        details.bottom != Some(details.dix()) => true
        table.hand().contains(details.dix()) => true
        REFUSE => make( ::: seat.plus(1, 2) => seat
        table.dealer.index() == 0 => false
        table.tricks_left < TRICKS => true
    """,
    "games/src/klabberjass/runs.rs": """
        self.0.bits() << 3 => self.0.bits() << 4
        !long.is_empty() => false
        tops.contains(Card::new(rank, trump)) => false
        Some((!long.is_empty(), ::: rank => Rank::Ace
        long.or(self.tops()) => self.tops()
    """,
}
