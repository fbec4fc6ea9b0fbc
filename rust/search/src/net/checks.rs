//! Checks that any game's features and chances of winning must pass.

use forehand_core::testing::random_deal;
use forehand_core::{Action, Context, Match, Phase, RawContext, Rng, State};

use super::features::FeatureWriter;
use super::viewpoint::Viewpoint;
use super::{Decisions, Learnable, Line, Network, Situation};
use crate::bots::heuristic;
use crate::bots::objective::Objective;
use crate::runtime::work::StopCheck;
use crate::solve::{Goal, Solvable, Solver};

/// Calls `check` at every turn of a deal in which half the actions are random, with the line that has
/// followed it from the start.
fn wander<G: Learnable>(game: G, rng: &mut Rng, mut check: impl FnMut(&State<G>, &Line<'_, G>)) {
    let mut state = random_deal(game, rng);
    let situation = Situation::new(&Objective::winning(&state.view(game.last_seat())));
    let mut line = Line::start(&situation, *state.position());
    while let Some(random) = state.position().random_action(&game, rng) {
        check(&state, &line);
        let action =
            if rng.below(2) == 0 { random } else { heuristic::choose(&game, state.position()) };
        state.apply_unchecked(action);
        line.apply_unchecked(action);
    }
}

pub fn a_network_is_told_only_what_the_view_has<G: Learnable>(game: G, rng: &mut Rng) {
    let (features, choices) = Network::sizes::<G>();
    wander(game, rng, |state, line| {
        let view = state.view(state.position().table.turn);
        let [known, all] = [&Line::seen(line.situation, &view), line].map(|line| {
            let mut decisions = Decisions::default();
            (decisions.push(line), decisions)
        });
        assert_eq!(known, all, "{state:?}");
        let (viewpoint, position) = Viewpoint::of(line);
        let written = FeatureWriter::write(line, &viewpoint, &position);
        assert_eq!(written.count(), features, "the blocks differ from position to position");
        let (only, decisions) = all;
        let all_choices = only.map_or_else(|| decisions.choices(0).to_vec(), |only| vec![only]);
        assert!(
            all_choices
                .iter()
                .flat_map(|choice| choice.features)
                .all(|at| usize::from(at) < choices)
        );
        let mut actions: Vec<_> = all_choices.iter().flat_map(|choice| choice.actions()).collect();
        actions.sort();
        assert_eq!(actions, state.legal().iter().collect::<Vec<_>>(), "{state:?}");
    });
}

pub fn the_cards_of_one_choice_are_worth_the_same<G: Learnable + Solvable>(game: G, rng: &mut Rng) {
    let mut solver = Solver::new();
    wander(game, rng, |state, line| {
        let table = &state.position().table;
        if table.phase != Phase::Play || usize::from(table.tricks_left) * table.active.len() > 12 {
            return;
        }
        let mut decisions = Decisions::default();
        let choices =
            decisions.push(line).map_or_else(|| decisions.choices(0).to_vec(), |only| vec![only]);
        let side = game.side(state.position(), table.turn);
        let values = solver
            .with_deal(&game, state.position(), side, Goal::Payoff, &StopCheck::never(), |deal| {
                deal.moves(table)
            })
            .unwrap();
        let value =
            |action| values.iter().find(|&&(card, _)| Action::Card(card) == action).unwrap().1;
        for choice in choices {
            assert!(
                choice.actions().all(|action| value(action) == value(choice.action)),
                "{choice:?} in {state:?}"
            );
        }
    });
}

pub fn a_deal_ends_with_the_chances_that_the_next_begins_with<G: Learnable>(
    game: G,
    rng: &mut Rng,
) {
    let origin = Context::for_match(&game, &RawContext::default()).unwrap();
    let mut contest = Match::new(game, origin, rng.word(), Some(4)).unwrap();
    let (weights, mut foretold) = (&G::network().race, None);
    while !contest.is_over() {
        let race = *Objective::winning(&contest.view(game.last_seat())).race().unwrap();
        assert!(foretold.is_none_or(|chances| chances == race.chances(weights)), "{race:?}");
        let mut deal = *contest.current();
        while let Some(action) = deal.position().random_action(&game, rng) {
            deal.apply_unchecked(action);
            contest.apply(action).unwrap();
        }
        let end = deal.position();
        foretold = Some(race.chances_after(weights, end, &end.points(&game)));
    }
}
