//! Perfect-information Monte Carlo: score every action in samples of the hidden cards.
//!
//! The solver scores a card once few enough are left. Until then, and for calls and discards, the
//! heuristic plays the deal out.

use forehand_core::{Action, Phase, Rng, View};

use super::{Limits, Playable, heuristic};
use crate::runtime::work::{Halt, StopCheck};
use crate::sample::Sampler;
use crate::solve::KeptSolver;

/// Samples solved at an effort of 1.
const SOLVES: usize = 40;
/// Play-outs at an effort of 1, shared among the legal actions.
const PLAY_OUTS: usize = 1500;
/// The most unplayed cards, counting the open trick's, with which a position is solved.
const MAX_SOLVED_CARDS: usize = 20;

pub fn choose<G: Playable>(
    view: &View<G>,
    rng: &mut Rng,
    limits: &Limits,
    stop: &StopCheck<'_>,
) -> Result<Action, Halt> {
    let (game, table, legal) = (&view.game, &view.position.table, view.legal());
    let (sampler, mut totals) = (Sampler::new(view), vec![0.0; legal.len()]);
    let cards = usize::from(table.tricks_left) * table.active.len();
    limits.run(stop, |stop| {
        if table.phase == Phase::Play && cards <= MAX_SOLVED_CARDS {
            let mut solver = KeptSolver::take();
            for _ in 0..limits.scaled(SOLVES) {
                stop.check()?;
                let values = solver.own_payoffs(game, &sampler.position(rng), view.seat, stop)?;
                totals.iter_mut().zip(values).for_each(|(total, (_, value))| *total += value);
            }
        } else {
            for _ in 0..limits.scaled(PLAY_OUTS / legal.len()) {
                stop.check()?;
                let sample = sampler.position(rng);
                for (total, action) in totals.iter_mut().zip(legal.iter()) {
                    let mut position = sample;
                    position.apply_unchecked(game, action);
                    heuristic::play_out(game, &mut position);
                    *total += position.payoffs(game)[view.seat];
                }
            }
        }
        Ok(())
    })?;
    // With open hands many cards tie that are not equally safe, so the heuristic wins a tie.
    let usual = heuristic::choose(game, &view.position);
    let best = (usual, totals[legal.count_below(usual)]);
    let better =
        |best: (Action, f64), next: (Action, f64)| if next.1 > best.1 { next } else { best };
    Ok(legal.iter().zip(totals).fold(best, better).0)
}
