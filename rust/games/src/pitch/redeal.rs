//! Whole deals for a view that comes after the draw.
//!
//! The hidden hands are dealt as they were once the draw was over. A hand stands for as many deals
//! as there are ways to say which of its cards were first dealt, and it is chosen that much more
//! often. The cards that were set aside are any non-trumps, but for one seat at most: the one that
//! took back some of its cards and not all. What that seat left must all come after what it took,
//! so its hands are counted in [cases](Case), by where the two divide.

use std::sync::Arc;

use forehand_core::{
    Card, CardSet, Deal, Game, PerSeat, Phase, Position, Rng, Seat, SeatSet, Suit, View,
};
use forehand_search::sample::{CHOOSE, Clues, Constraints, DealSource, Odds, Pack, WeightedHands};

use super::*;

/// What everybody knows of one hidden seat's draw, and what it has shown since.
#[derive(Clone, Copy, Debug, Default)]
struct Refill {
    /// The trumps that it was dealt.
    kept: usize,
    set_aside: usize,
    drew: usize,
    /// The cards that it is known to have had after the draw, and the unseen ones that it may have.
    known: CardSet,
    allowed: CardSet,
}

impl Refill {
    /// How many cards it took back, unless it is ten-point's declarer.
    fn took_back(&self) -> usize {
        TRICKS.saturating_sub(self.kept + self.drew)
    }
}

/// One way to divide the non-trumps of the seat that chose among them.
#[derive(Clone, Copy, Debug, Default)]
struct Case {
    /// How many cards the seat has that are not among the `low` ones.
    size: usize,
    /// The non-trumps that it may have taken back.
    high: CardSet,
    /// A card that it did take back, where the case fixes one. It is not among the high ones.
    taken_back: CardSet,
    /// The non-trumps that it may have left, and how many of them it has.
    low: CardSet,
    low_count: usize,
    /// The first card that it left, where the case fixes one. It is neither high nor low.
    first_left: CardSet,
}

#[derive(Clone, Debug)]
pub struct Redeal {
    game: Pitch,
    declarer: Seat,
    viewer: Seat,
    dealt: CardSet,
    drawn: CardSet,
    trumps: CardSet,
    unseen: CardSet,
    refills: PerSeat<Refill>,
    /// The hidden seat that chose which cards to take back.
    chooser: Option<Seat>,
    /// The least and the most trumps that ten-point's declarer can have had, if that is the chooser.
    /// Without a burn, the least is 0.
    declarers_trumps: Option<(usize, usize)>,
    /// Each with its hands, and the deals that it and the cases before it stand for.
    cases: Vec<(Case, WeightedHands, f64)>,
}

impl Redeal {
    /// None if no deal fits.
    pub fn new(view: &View<Pitch>, clues: &Clues) -> Option<Redeal> {
        let (game, Position { table, details }) = (view.game, &view.position);
        let (trump, declarer) = table.trump().zip(table.declarer)?;
        let (sizes, scoring) = (game.draw_sizes(declarer, &details.set_aside), scoring_set(trump));
        let burnt = |seat| details.holders.share(seat, table.discards);
        let refills = PerSeat::from_fn(game.players(), |seat| Refill {
            kept: game.hand_size() - usize::from(details.set_aside[seat]),
            set_aside: details.set_aside[seat].into(),
            drew: sizes[seat],
            known: clues.held[seat] | clues.played[seat] | burnt(seat),
            allowed: if burnt(seat).meets(scoring) {
                clues.allowed[seat] & scoring
            } else {
                clues.allowed[seat]
            },
        });
        if game
            .seats()
            .without(view.seat)
            .iter()
            .any(|seat| refills[seat].known.meets(details.drawn))
        {
            return None;
        }
        let declarers_trumps = (game.is_ten_point() && declarer != view.seat).then(|| {
            match (table.phase, burnt(declarer).len()) {
                (Phase::Discard, _) if table.turn != declarer => (0, TRICKS + MAX_BURNS),
                (Phase::Discard, burns) => (TRICKS + burns + 1, TRICKS + MAX_BURNS),
                (_, 0) => (0, TRICKS),
                (_, burns) => (TRICKS + burns, TRICKS + burns),
            }
        });
        let took_some =
            |&seat: &Seat| (1..refills[seat].set_aside).contains(&refills[seat].took_back());
        let chooser = if game.is_ten_point() {
            declarers_trumps.map(|_| declarer)
        } else {
            game.seats().without(view.seat).iter().find(took_some)
        };
        let mut redeal = Redeal {
            game,
            declarer,
            viewer: view.seat,
            dealt: view.dealt,
            drawn: details.drawn,
            trumps: game.trumps(trump),
            unseen: clues.unseen - details.drawn,
            refills,
            chooser,
            declarers_trumps,
            cases: Vec::new(),
        };
        let cases = match (chooser, declarers_trumps) {
            (None, _) => vec![Case::default()],
            (Some(seat), None) => redeal.cases_by_last_shown(seat),
            (Some(_), Some((least, most))) => redeal.cases_by_size(least, most),
        };
        let counted = cases.into_iter().filter_map(|case| Some((case, redeal.count(&case)?)));
        redeal.cases = with_running_ways(counted);
        (!redeal.cases.is_empty()).then_some(redeal)
    }

    fn hidden(&self) -> SeatSet {
        self.game.seats().without(self.viewer)
    }

    fn plain(&self) -> CardSet {
        self.game.deck() - self.trumps
    }

    /// Whether `seat` is hidden and took all the rest of the stock.
    fn took_the_rest(&self, seat: Seat) -> bool {
        self.declarers_trumps.is_some() && seat == self.declarer
    }

    /// All the cards that `seat` was dealt or drew.
    fn handled(&self, seat: Seat) -> usize {
        self.game.hand_size() + self.refills[seat].drew
    }

    /// The non-trumps that are taken back before `card`, and those that come after it.
    fn divide(&self, card: Card) -> (CardSet, CardSet) {
        let high = self.plain() & taken_back_before(card);
        (high, self.plain().without(card) - high)
    }

    /// The exact cases for a chooser with six cards: one for each card that can be the first it left.
    fn cases_by_first_left(&self, seat: Seat) -> Vec<Case> {
        let case = |card| {
            let (high, low) = self.divide(card);
            Case {
                size: TRICKS,
                high,
                low,
                low_count: self.handled(seat) - TRICKS - 1,
                first_left: CardSet::of(card),
                taken_back: CardSet::EMPTY,
            }
        };
        take_back_order(self.unseen & self.plain()).map(case).collect()
    }

    /// Far fewer cases for a chooser who drew too few: one for each card that it has shown and that
    /// can be the last of those it took back, and one for none. The deal is given up if an unseen
    /// card was taken back out of order.
    fn cases_by_last_shown(&self, seat: Seat) -> Vec<Case> {
        let shown = self.refills[seat].known & self.plain();
        let none = Case {
            size: TRICKS,
            high: self.plain() - shown,
            low: self.plain(),
            low_count: self.handled(seat) - TRICKS,
            ..Case::default()
        };
        let case = |card| {
            let (before, low) = self.divide(card);
            Case { high: none.high | before, low, taken_back: CardSet::of(card), ..none }
        };
        shown.iter().map(case).chain([none]).collect()
    }

    /// Far fewer cases for ten-point's declarer, whose non-trumps divide at the last that it has
    /// shown. If that leaves it short of six cards it takes back low ones too, and a replay refuses
    /// the deal if its plays rule those out.
    fn cases_by_size(&self, least: usize, most: usize) -> Vec<Case> {
        let shown = take_back_order(self.refills[self.declarer].known & self.plain()).last();
        let low = shown.map_or(self.plain(), |card| self.divide(card).1);
        let (handled, high) = (self.handled(self.declarer), self.plain() - low);
        let case = |size| Case { size, high, low, low_count: handled - size, ..Case::default() };
        (least..=most.min(handled)).map(case).collect()
    }

    fn count(&self, case: &Case) -> Option<WeightedHands> {
        let (mut hands, mut set_aside) = (vec![(0, CardSet::EMPTY); self.game.players()], 0);
        for seat in self.hidden() {
            let Refill { known, mut allowed, .. } = self.refills[seat];
            let size = self.size(seat, case);
            if self.chooser != Some(seat) {
                set_aside += self.handled(seat) - size;
            } else if self.took_the_rest(seat) {
                let usable = if size > TRICKS { self.trumps } else { self.trumps | case.high };
                known.is_subset(usable).then_some(())?;
                allowed &= usable;
            }
            hands[seat.index()] = (size.checked_sub(known.len())?, allowed);
        }
        let piles = [(case.low_count, case.low), (set_aside, self.plain())];
        let weight = |place: usize, unseen_in: &dyn Fn(CardSet) -> usize| {
            self.weight(Seat::new(place), case, unseen_in)
        };
        WeightedHands::count(
            self.unseen - case.first_left,
            &hands,
            &piles,
            &[self.trumps, case.high],
            weight,
        )
    }

    /// How many deals a hand of `seat` stands for, given a function that counts its unseen cards in a set.
    #[inline]
    fn weight(&self, seat: Seat, case: &Case, unseen_in: &dyn Fn(CardSet) -> usize) -> f64 {
        if seat == self.viewer {
            return 1.0;
        }
        let refill = self.refills[seat];
        let has = |cards| (refill.known & cards).len() + unseen_in(cards);
        let trumps = has(self.trumps);
        let non_trumps = if self.took_the_rest(seat) {
            CHOOSE[self.handled(seat) - trumps][refill.set_aside]
        } else {
            let (fixed, others) = self.returnable(seat, case);
            CHOOSE[has(others)][refill.took_back() - fixed.len()]
        };
        CHOOSE[trumps][refill.kept] * non_trumps
    }

    /// How many cards `seat` has after the draw in this case, but for any low ones that it takes back.
    fn size(&self, seat: Seat, case: &Case) -> usize {
        if self.chooser == Some(seat) { case.size } else { self.refills[seat].kept.max(TRICKS) }
    }

    /// The chooser, if the cases that were counted leave open what it took back.
    fn needs_exact_cases(&self) -> Option<Seat> {
        self.chooser.filter(|_| matches!(self.declarers_trumps, None | Some((0, _))))
    }

    /// Whether each of the hands that `case` counts is a whole hand that fits.
    fn is_exact(&self, case: &Case) -> bool {
        self.chooser.is_none() || case.size > TRICKS
    }

    /// The cards that `seat` took back in this case, and the others that it may have.
    fn returnable(&self, seat: Seat, case: &Case) -> (CardSet, CardSet) {
        if self.chooser == Some(seat) {
            (case.taken_back, case.high)
        } else {
            (CardSet::EMPTY, self.plain())
        }
    }
}

impl DealSource for Redeal {
    fn deal(&self, rng: &mut Rng) -> Option<Deal> {
        let ((_, _, ways), others) = self.cases.split_last().expect("some case has deals");
        let target = rng.unit() * ways;
        let (case, hands, _) = &self.cases[others.partition_point(|&(_, _, ways)| ways <= target)];
        let ((slots, mut rest), players) = (hands.deal(rng), self.game.players());
        let mut set_aside = Pack::of(slots[players + 1]);
        let (mut dealt, mut stock, mut size) = (PerSeat::default(), [Card::BIG_JOKER; 64], 0);
        for seat in self.game.draw_order(self.declarer) {
            let (refill, mut hand) =
                (self.refills[seat], self.refills[seat].known | slots[seat.index()]);
            let mut choose = |cards: CardSet, count: usize| Pack::choose(cards, count, rng);
            let left = slots[players] | case.first_left;
            if seat == self.viewer {
                (dealt[seat], hand) = (self.dealt, self.drawn);
            } else if self.took_the_rest(seat) {
                hand |= left;
                dealt[seat] = choose(hand & self.trumps, refill.kept)
                    | choose(hand - self.trumps, refill.set_aside);
            } else {
                let (fixed, others) = self.returnable(seat, case);
                let own = choose(hand & self.trumps, refill.kept)
                    | fixed
                    | choose(hand & others, refill.took_back() - fixed.len());
                let left = if self.chooser == Some(seat) {
                    left
                } else {
                    set_aside.take(refill.set_aside - refill.took_back(), rng)
                };
                dealt[seat] = own | left;
                if self.chooser == Some(seat) {
                    // The deal may fit the view even if this is not so, but it is then counted elsewhere.
                    let first: CardSet = take_back_order(dealt[seat] - self.trumps)
                        .take(refill.took_back())
                        .collect();
                    first.is_subset(own).then_some(())?;
                }
            }
            size += Pack::of(hand - dealt[seat]).shuffle_into(&mut stock[size..], rng);
        }
        size += rest.shuffle_into(&mut stock[size..], rng);
        Some(Deal::from_cards_unchecked(&dealt, &stock[..size]))
    }

    fn possible(&self) -> PerSeat<CardSet> {
        let (mut possible, mut bound) = (PerSeat::<CardSet>::default(), PerSeat::default());
        let add = |possible: &mut PerSeat<CardSet>, hands: &WeightedHands| {
            self.hidden().iter().for_each(|seat| possible[seat] |= hands.possible[seat.index()])
        };
        // Only the cases by the first card left tell what a chooser who burns nothing took back.
        for (case, hands, _) in &self.cases {
            add(if self.is_exact(case) { &mut possible } else { &mut bound }, hands);
        }
        let Some(chooser) = self.needs_exact_cases() else { return possible };
        // Counting is slow, so a case is left out if it cannot add a card. The lower the first card
        // left, the more the chooser can have taken back.
        for case in self.cases_by_first_left(chooser).iter().rev() {
            let may_add = |seat| {
                let most = match seat == chooser {
                    true if self.took_the_rest(seat) => {
                        self.refills[seat].allowed & (self.trumps | case.high)
                    }
                    true if self.refills[seat].drew == 0 => bound[seat] & (self.trumps | case.high),
                    _ => bound[seat] - case.first_left,
                };
                !(most & self.unseen).is_subset(possible[seat])
            };
            if self.hidden().iter().any(may_add)
                && let Some(hands) = self.count(case)
            {
                add(&mut possible, &hands);
            }
        }
        possible
    }

    fn add_odds(&self, odds: &mut Odds) {
        let exact = self.cases.iter().filter(|(case, ..)| self.is_exact(case));
        let others = self.needs_exact_cases().map(|chooser| self.cases_by_first_left(chooser));
        let others: Vec<_> = others.iter().flatten().filter_map(|case| self.count(case)).collect();
        let all = exact.map(|(_, hands, _)| hands).chain(&others);
        let ways: f64 = all.clone().map(|hands| hands.ways).sum();
        all.for_each(|hands| hands.add_odds(hands.ways / ways, self.hidden(), odds));
    }

    fn narrowed(&self, clues: &Clues, constraints: &Constraints) -> Option<Arc<dyn DealSource>> {
        // What a chooser who drew too few stands for depends on more than the lengths of its suits.
        if self.chooser.is_some_and(|seat| !self.took_the_rest(seat)) {
            return Some(Arc::new(self.clone()));
        }
        let narrow = |(case, hands, _): &(Case, WeightedHands, f64)| {
            let weight = |seat: Seat, suit: Suit, count: usize| {
                let cards = constraints.suits[suit.index()];
                let length = (clues.held[seat] & cards).len() + count;
                if cards.meets(self.trumps) {
                    let unseen = self.size(seat, case) - self.refills[seat].known.len();
                    let among = |set| if set == self.trumps { count } else { unseen - count };
                    f64::from(constraints.allow_length(seat, suit, length))
                        * self.weight(seat, case, &among)
                } else {
                    let low_ones = TRICKS.saturating_sub(self.size(seat, case));
                    let fits = |length| constraints.allow_length(seat, suit, length);
                    f64::from((length..=length + low_ones).any(fits))
                }
            };
            Some((*case, hands.narrowed(self.hidden(), constraints, &weight)?))
        };
        let cases = with_running_ways(self.cases.iter().filter_map(narrow));
        (!cases.is_empty()).then(|| Arc::new(Redeal { cases, ..*self }) as _)
    }
}

fn with_running_ways(
    cases: impl Iterator<Item = (Case, WeightedHands)>,
) -> Vec<(Case, WeightedHands, f64)> {
    let add = |ways: &mut f64, (case, hands): (Case, WeightedHands)| {
        *ways += hands.ways;
        Some((case, hands, *ways))
    };
    cases.scan(0.0, add).collect()
}
