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
        order.suit(trick.led) != trumps => false
        order.suit(trick.led) != trumps => true
        (allowed & higher).or(allowed) => (hand & higher).or(allowed)
        trick.best_of_suit_led(order) => trick.best
        following & order.beaters(trick.best_of_suit_led(order)) => order.beaters(if following.is_empty() { trick.best } else { trick.best_of_suit_led(order) })
        hand & cards.under(order) => CardSet::EMPTY
        (allowed - ban.under(order)).or(allowed) => allowed - ban.under(order)
        CardSet::of(card), ::: order.suit_of(card) => card.suit().unwrap_or(order.suit_of(card))
    """,
    "core/src/game/matches.rs": """
        self.deals_done == self.max_deals => self.deals_done > self.max_deals
        self.winners.is_empty() && self.deals_done == self.max_deals => self.deals_done == self.max_deals
    """,
    "games/src/common.rs": """
        scores[seat] >= target && best == game.partners(seat) => scores[seat] >= target
        scores[seat] >= target => scores[seat] > target
        pub fn at_target ::: scores[seat] >= target => scores[seat] > target
        score < 0 => score < -1
    """,
    "games/src/euchre/opening.rs": """
        alone || self.defend_any => true
        alone || self.defend_any => alone
        table.active.contains(table.dealer) => true
        details.alone && self.lead_left_of_maker => self.lead_left_of_maker
        table.turn == partner_of(table.dealer) => table.turn != table.dealer
        self.stick_the_dealer && table.turn == table.dealer => self.stick_the_dealer
        self.stick_the_dealer && table.turn == table.dealer => table.turn == table.dealer
        table.hand().without(details.upcard) => table.hand()
        table.declarer == Some(table.turn.plus(1, 4)) => true
        details.upcard.suit().unwrap_or(Suit::Spades) => details.upcard.suit().unwrap_or(Suit::Spades).mate()
        SeatSet::of(table.dealer) => SeatSet::EMPTY
        details.stage == Stage::BlindCall && self.players == 4 => false
        details.upcard.is_joker() || table.trump() == details.upcard.suit() => table.trump() == details.upcard.suit()
        call == NO_TRUMP_ALONE => false
        (table.hand() & LOW_CARDS).len() >= UNDER_CARDS => (table.hand() & LOW_CARDS).len() >= 2
        Stage::Burying => ::: table.hand() & LOW_CARDS => table.hand()
        (Stage::FirstRound, Phase::Call, ::: table.eldest() => table.turn
        self.partners_best && details.alone => self.partners_best
        calls - LONE_CALLS => calls
    """,
    "games/src/euchre/rules.rs": """
        Destination::FaceUp => Destination::FaceDown
        self.players < 4 && seat != maker => false
    """,
    "games/src/euchre/score.rs": """
        details.lone_defender.is_some() => details.alone
        let march = select_unpredictable( ::: details.alone => details.alone && details.lone_defender.is_none()
        table.tricks[maker] + table.tricks[partner] => table.tricks[maker]
        let euchre = if ::: details.alone => true
        euchre.max(4) => 4
        self.loner_score => 4
        self.players == 3 => self.players < 4
        fn has_won ::: self.players == 4 => true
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
        ours >= self.promise(bid).into() => ours > self.promise(bid).into()
        -lost => ours - lost
        self.points == 5 => false
        (self.target, self.target) => (ours, self.target)
        (self.target, self.target) => (self.target, self.points.into())
        if bid == MOON { ::: self.points => self.points - 1
        fn uncontested ::: table.discards => CardSet::EMPTY
        fn uncontested ::: !self.low_to_taker => true
        POINTS[i].1 => 1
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
        self.names_trump().then_some(CardGroup::Trumps) => None
        (hand - trump.map_or(CardSet::EMPTY, scoring_set)).or(hand) => hand
        Destination::FaceUp => Destination::FaceDown
        i64::from(points) => 1
    """,
    "games/src/pitch/draw.rs": """
        cards & CardSet::rank(rank) => cards & CardSet::rank(Rank::ALL[12 - rank.index()])
        declarer.plus( ::: steps => steps - 1
        self.is_ten_point() && seat == declarer => false
        refilled(dealt | drawn, CardSet::EMPTY, trumps) => refilled(dealt, drawn, trumps)
        refilled(dealt, drawn, trumps) => refilled(dealt | drawn, CardSet::EMPTY, trumps)
        details.holders.add(seat, drawn) => ()
        table.hands[seat].len() > TRICKS => table.hands[seat].len() > TRICKS + 1
    """,
    "games/src/pitch/cards.rs": """
        &FIVE_POINT => &ACE_HIGH
        fn high_and_low ::: self.points == 4 => true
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
        !game.one_round => true
    """,
    "games/src/preference/score.rs": """
        details.pot.min(self.lock) => details.pot
        2 * stakes => stakes
        tricks < quota => tricks <= quota
        credited(table, declarer) >= DECLARER_QUOTA => credited(table, declarer) > DECLARER_QUOTA
        table.trump() != Some(Suit::Hearts) => table.trump() != Some(Suit::Diamonds)
        -self.premium => 0
        for seat in ::: self.dealt_in(table.dealer) => table.active
        for seat in ::: self.dealt_in(table.dealer) => self.seats()
    """,
    "games/src/preference/rules.rs": """
        must_trump: ::: true => self.beat != forehand_core::Beat::Never
        self.redeal && position.table.declarer.is_none() => self.redeal
        fn next_dealer ::: self.is_redealt(position) => false
    """,
    "games/src/spades/score.rs": """
        tricks == 0 => tricks <= 1
        !is_nil | self.nil_tricks_help => true
        !is_nil | self.nil_tricks_help => !is_nil
        counted >= contract => counted > contract
        (counted - contract).max(0) => counted - contract
        bags >= limit => bags > limit
        (bags / limit) => 1
        bags % limit => 0
        (bid == 0) & self.allow_nil => bid == 0
        details.blind_nils.contains(Seat::new(seat)) => false
        contract >= 10 => contract > 10
        -stake => -10 * contract
        scores[seat] <= least.get().into() => scores[seat] < least.get().into()
    """,
    "games/src/spades/rules.rs": """
        bags >= limit.get().into() => bags > limit.get().into()
        &JOKERS_AND_DEUCE => &JOKERS
        &JOKERS_AND_DEUCES => &JOKERS_AND_DEUCE
        CardSet::STANDARD.without(TWO_OF_CLUBS) => CardSet::STANDARD.without(TWO_OF_HEARTS)
        table.played.meets(self.trumps()) => table.played.meets(CardSet::suit(Suit::Spades))
    """,
    "games/src/spades/bidding.rs": """
        scores[rival] - scores[seat] >= lead.into() => scores[rival] - scores[seat] > lead.into()
        least == 0 && !is_partner_blind => least == 0
        least == 0 && !is_partner_blind => !is_partner_blind
        self.min_team_bid.saturating_sub(bid) => self.min_team_bid
        table.hand() & self.trumps() => table.hand() & forehand_core::CardSet::suit(forehand_core::Suit::Spades)
        (Bidding::Mirror, _) => ::: spades_held() => spades_held().with(NIL)
        spades_held().with(NIL) => spades_held()
        self.bids_from(SUICIDE_BID) => self.bids_from(SUICIDE_BID).with(NIL)
        CallSet::of(NIL) => self.all_calls()
        !self.has_bid_nil(details, partner) => true
        table.eldest().plus(step, 4) => Seat::new(step)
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
    "games/src/hearts/rules.rs": """
        self.players == 5 => false
        HEARTS.with_if(QUEEN, self.queen_breaks) => HEARTS
        HEARTS.with_if(QUEEN, self.queen_breaks) => HEARTS.with(QUEEN)
        _ if ::: !self.passing => false
        2 if ::: self.players == 4 => true
        self.players() - 1 => 1
        CardGroup::These(PENALTY_CARDS) => CardGroup::These(HEARTS)
        first_trick_ban: ::: self.clean_first_trick => true
        lead_ban: ::: self.break_hearts => true
        cards: ::: CardGroup::These(HEARTS) => CardGroup::These(PENALTY_CARDS)
        fn cycle ::: self.players == 4 => true
        scores[seat] <= -i64::from(self.target) => scores[seat] < -i64::from(self.target)
        leaders(scores, self.seats()) => leaders(scores, self.seats()).iter().take(1).collect()
    """,
    "games/src/hearts/score.rs": """
        table.taken[seat] - table.incoming(seat) => table.taken[seat]
        (0, -i64::from(MOON)) => (-i64::from(MOON), 0)
        (MOON.into(), 0) => (MOON.into(), -i64::from(MOON))
        i64::from(has_jack(seat)) => i64::from(has_jack(seat) && !is_moon)
        -i64::from(penalty) => i64::from(penalty)
    """,
    "games/src/oh_hell/rules.rs": """
        1 + from_middle => self.max_cards - from_middle
        2 * self.max_cards - 1 => 2 * self.max_cards
        self.cycle().into() => 1000
        !self.hook || table.turn != table.dealer => table.turn != table.dealer
        !self.hook || table.turn != table.dealer => !self.hook
        CallSet::span(bid(0), bid(details.hand_size)) => self.calls()
        upcard.and_then(Card::suit) => upcard.and_then(Card::suit).or(Some(forehand_core::Suit::Spades))
        table.begin_play( ::: table.eldest() => table.dealer
    """,
    "games/src/oh_hell/score.rs": """
        Scoring::Exact => ::: 0 => i64::from(tricks)
        bid.abs_diff(tricks) => bid.saturating_sub(tricks)
        tricks == bid => tricks >= bid
        tricks + self.bonus => self.bonus
    """,
}
