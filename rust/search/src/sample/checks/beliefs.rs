//! Odds, constrained samples and symmetric keys, against plain samples and replays.

use forehand_core::{Suit, SuitExchange};

use super::*;
use crate::runtime::work::StopCheck;

const SAMPLES: usize = 3000;

/// A random deal at a random turn, as a random seat sees it.
fn random_view<G: Hidden>(game: G, rng: &mut Rng) -> (State<G>, View<G>) {
    let states = random_states(game, rng);
    // Early turns are the ones with discards, gifts and calls that show cards.
    let latest = rng.below(states.len());
    let state = states[latest.min(rng.below(states.len()))];
    (state, state.view(Seat::new(rng.below(game.players()))))
}

fn counted(states: impl Iterator<Item = PerSeat<CardSet>>) -> (Odds, f64) {
    let (mut counts, mut total) = (Odds::ZERO, 0.0);
    for hands in states {
        counts.add_hands(&hands, 1.0);
        total += 1.0;
    }
    (counts, total)
}

pub fn odds_are_those_of_the_samples<G: Hidden>(game: G, rng: &mut Rng) {
    let (truth, view) = random_view(game, rng);
    let (mut exact, sampler, possible) = (odds(&view), Sampler::new(&view), possible(&view));
    for seat in game.seats() {
        let (row, size) = (exact.0[seat], truth.position().table.hands[seat].len());
        // After a draw, the number of cards that are still to be burnt may be hidden too.
        let is_size_known =
            !G::has_deal_source(&view) || view.position.table.phase != Phase::Discard;
        assert!(!is_size_known || (row.iter().sum::<f64>() - size as f64).abs() < 1e-9, "{view:?}");
        let held: CardSet = game.deck().iter().filter(|card| row[card.index()] > 0.0).collect();
        assert!(!G::gives_all_clues(&view) || held == possible[seat], "{seat}: {view:?}");
    }
    let (mut counts, total) = counted((0..SAMPLES).map(|_| sampler.position(rng).table.hands));
    for (&mut chance, &mut count) in exact.cells().zip(counts.cells()) {
        let error = (total * chance * (1.0 - chance)).sqrt();
        assert!(
            (count - total * chance).abs() <= 5.5 * error + 4.0,
            "{count} for {chance}: {view:?}"
        );
    }
}

/// Constraints that hold in `truth`.
fn true_constraints<G: Hidden>(truth: &State<G>, count: usize, rng: &mut Rng) -> Vec<Constraint> {
    let (game, table) = (truth.game(), &truth.position().table);
    let order = game.trick_rules().order(table.trump());
    let constraint = |_| {
        let (seat, suit) = (Seat::new(rng.below(game.players())), Suit::ALL[rng.below(4)]);
        let (hand, card) =
            (table.hands[seat], game.deck().nth(rng.below(game.deck().len())).unwrap());
        let length = (hand & order.suit(suit)).len() as u8;
        match rng.below(3) {
            0 => Constraint::Length(
                seat,
                suit,
                length.saturating_sub(rng.below(2) as u8),
                length + rng.below(2) as u8,
            ),
            _ if hand.contains(card) => Constraint::Holds(seat, card),
            _ => Constraint::Lacks(seat, card),
        }
    };
    (0..count).map(constraint).collect()
}

/// Whether `constraint` holds in `state`, by its definition.
fn holds<G: Hidden>(constraint: Constraint, state: &State<G>) -> bool {
    let table = &state.position().table;
    let order = state.game().trick_rules().order(table.trump());
    match constraint {
        Constraint::Holds(seat, card) => table.hands[seat].contains(card),
        Constraint::Lacks(seat, card) => !table.hands[seat].contains(card),
        Constraint::Length(seat, suit, least, most) => {
            let length =
                table.hands[seat].iter().filter(|&card| order.suit_of(card) == suit).count();
            (least..=most).contains(&(length as u8))
        }
    }
}

pub fn constrained_samples_are_the_free_ones_that_fit<G: Hidden>(game: G, rng: &mut Rng) {
    let (truth, view) = random_view(game, rng);
    let (list, free) = (true_constraints(&truth, 2 + rng.below(5), rng), Sampler::new(&view));
    let fits = |state: &State<G>| list.iter().all(|&constraint| holds(constraint, state));
    let hands = |state: State<G>| state.position().table.hands;
    let (mut filtered, kept) =
        counted((0..2 * SAMPLES).map(|_| free.state(rng)).filter(fits).map(hands));
    let sampler = ConstrainedSampler::new(&view, &list).unwrap();
    let samples = (0..SAMPLES / 2).map(|_| sampler.state(rng, &StopCheck::never()).unwrap());
    let (mut drawn, total) = counted(samples.inspect(|state| assert!(fits(state))).map(hands));
    for (&mut first, &mut second) in filtered.cells().zip(drawn.cells()).filter(|_| kept >= 100.0) {
        let chance = (first + second) / (kept + total);
        let error = (chance * (1.0 - chance) * (1.0 / kept + 1.0 / total)).sqrt();
        let gap = (first / kept - second / total).abs();
        assert!(gap <= 5.5 * error + 3.0 / kept, "{list:?}: {view:?}");
    }
}

pub fn tight_constraints_are_met_and_impossible_ones_named<G: Hidden>(game: G, rng: &mut Rng) {
    let (truth, view) = random_view(game, rng);
    // At a large table not all constraints are counted, so the deals that fit must not be too rare.
    let count = match game.players() {
        ..=4 => 60,
        _ if G::has_deal_source(&view) => 4,
        _ => 30,
    };
    let mut list = true_constraints(&truth, count, rng);
    let sample =
        ConstrainedSampler::new(&view, &list).unwrap().state(rng, &StopCheck::never()).unwrap();
    assert!(
        list.iter().all(|&constraint| holds(constraint, &sample)) && sample.view(view.seat) == view
    );
    assert_eq!(replayed(&truth, *sample.deal(), sample.history().actions()), Some(sample));
    let contrary = match list[0] {
        Constraint::Holds(seat, card) => Constraint::Lacks(seat, card),
        Constraint::Lacks(seat, card) => Constraint::Holds(seat, card),
        Constraint::Length(seat, suit, _, most) => Constraint::Length(seat, suit, most + 1, 20),
    };
    list.insert(1 + rng.below(3), contrary);
    let refusal = ConstrainedSampler::new(&view, &list).unwrap_err().to_string();
    assert!(refusal.contains(&contrary.to_string()), "{refusal}");
}

pub fn a_deal_with_like_suits_exchanged_is_the_same_deal<G: Hidden>(game: G, rng: &mut Rng) {
    let exchanges: Vec<_> = SuitExchange::all().filter(|&it| game.is_symmetric_under(it)).collect();
    let exchange = exchanges.get(rng.below(exchanges.len())).copied().unwrap_or(SuitExchange::NONE);
    let (states, moved) =
        (random_states(game, rng), |action| exchanged_action(&game, action, exchange));
    let hands = PerSeat(states[0].dealt().0.map(|hand| exchange.cards(hand)));
    let stock: Vec<_> = states[0].stock().iter().map(|&card| exchange.card(card)).collect();
    let deal = Deal::from_cards_unchecked(&hands, &stock);
    for state in &states {
        let twin = replayed(state, deal, state.history().actions().map(moved)).unwrap();
        assert_eq!(twin.position().points(&game), state.position().points(&game));
        let seat = state.position().table.turn;
        let (view, twin) = (state.view(seat), twin.view(seat));
        assert_eq!(symmetric_key(&view), symmetric_key(&twin), "{exchange:?}: {view:?}");
        // Where a view is its own mirror image, two orders of its actions are equally right.
        let (actions, twins) = (symmetric_actions(&view), symmetric_actions(&twin));
        let is_own_image =
            exchanges.iter().skip(1).any(|&other| other.cards(view.dealt) == view.dealt);
        assert!(is_own_image || actions.into_iter().map(moved).eq(twins), "{exchange:?}: {view:?}");
    }
}
