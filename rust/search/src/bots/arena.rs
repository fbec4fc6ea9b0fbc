//! Duplicate play between two built-in bots.
//!
//! A round is one deal, or one match, played once with the challenger on each team. Its result is
//! a whole number, so totals are exact however the rounds are shared out.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use forehand_core::{
    Action, Context, Game, Match, Purpose, RawContext, Rng, Seat, SeatSet, State, View,
};

use crate::bots::{Bot, Playable};
use crate::runtime::work::{Halt, StopCheck, run_jobs};

/// What winning a match outright is worth. Any number of teams can share it evenly.
pub const WIN: i64 = 840;
/// The most rounds in an arena. Their squares cannot overflow a [`Sums`].
pub const MAX_ROUNDS: usize = 1_000_000_000;
/// Deals in one job when neither bot searches.
const QUICK_DEALS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub enum Round {
    /// Worth the challenger's lead in points over each rival seat, summed.
    Deal,
    /// Worth the challenger's shares of [`WIN`]. The limit on deals must be one that a match takes.
    Match { max_deals: Option<i64> },
}

#[derive(Clone, Copy, Debug)]
pub struct Arena {
    pub challenger: Bot,
    pub field: Bot,
    pub round: Round,
    pub seed: u64,
}

/// The sum of some rounds' results, and of their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sums {
    pub sum: i128,
    pub squares: i128,
}

impl Sums {
    fn plus(self, other: Sums) -> Sums {
        Sums { sum: self.sum + other.sum, squares: self.squares + other.squares }
    }
}

/// The seed of match `index` in an arena.
pub fn match_seed(seed: u64, index: u64) -> u64 {
    Rng::new(seed, Purpose::Arena, index).word()
}

/// The dealer of an arena's round `index`.
fn dealer_of<G: Game>(game: &G, index: u64) -> Seat {
    game.last_seat().plus((index % game.players() as u64) as usize, game.players())
}

/// The start of deal `index` in an arena.
pub fn arena_deal<G: Game>(game: &G, seed: u64, index: u64) -> State<G> {
    let context = Context { dealer: dealer_of(game, index), ..Context::standalone(game) };
    State::shuffled(*game, context.at_index(game, index), seed, index)
}

impl Arena {
    /// Plays `rounds`, counting them in `done` as they end.
    pub fn play<G: Playable>(
        &self,
        game: &G,
        rounds: Range<u64>,
        threads: usize,
        done: &AtomicU64,
        stop: &StopCheck<'_>,
    ) -> Result<Sums, Halt> {
        let searches = self.challenger.method.searches() || self.field.method.searches();
        let size = if matches!(self.round, Round::Deal) && !searches { QUICK_DEALS } else { 1 };
        let job = |sums: &mut Sums, first: u64| {
            let end = rounds.end.min(first + size as u64);
            for index in first..end {
                let sum = i128::from(self.round(game, index, stop)?);
                *sums = sums.plus(Sums { sum, squares: sum * sum });
            }
            done.fetch_add(end - first, Relaxed);
            Ok::<(), Halt>(())
        };
        let parts = run_jobs(rounds.clone().step_by(size), threads, stop, Sums::default, job)?;
        Ok(parts.into_iter().fold(Sums::default(), Sums::plus))
    }

    fn round<G: Playable>(&self, game: &G, index: u64, stop: &StopCheck<'_>) -> Result<i64, Halt> {
        let dealer = dealer_of(game, index);
        let teams = (0..game.team_count()).map(Seat::new);
        match self.round {
            Round::Deal => {
                let state = arena_deal(game, self.seed, index);
                let playing = teams.filter(|&seat| game.dealt_in(dealer).contains(seat));
                playing.map(|seat| self.play_deal(state, seat, stop)).sum()
            }
            Round::Match { max_deals } => {
                let origin = Context::for_match(game, &RawContext::default());
                let origin = Context { dealer, ..origin.expect("the defaults are valid") };
                let start = Match::new(*game, origin, match_seed(self.seed, index), max_deals)
                    .expect("the limit on deals was checked");
                teams.map(|seat| self.play_match(start.clone(), seat, stop)).sum()
            }
        }
    }

    /// Plays a deal with the challenger on the team of `seat`.
    fn play_deal<G: Playable>(
        &self,
        mut state: State<G>,
        seat: Seat,
        stop: &StopCheck<'_>,
    ) -> Result<i64, Halt> {
        let game = *state.game();
        let team = game.partners(seat);
        while let Some(turn) = state.position().table.to_act() {
            state.apply_unchecked(self.choose(&state.view(turn), team, stop)?);
        }
        let points = state.position().points(&game);
        let rivals = game.dealt_in(state.context().dealer) - team;
        Ok(rivals.iter().map(|rival| points[seat] - points[rival]).sum())
    }

    /// Plays a match with the challenger on the team of `seat`.
    fn play_match<G: Playable>(
        &self,
        mut table: Match<G>,
        seat: Seat,
        stop: &StopCheck<'_>,
    ) -> Result<i64, Halt> {
        let team = table.current().game().partners(seat);
        while let Some(turn) = table.current().position().table.to_act() {
            if table.current().history().is_empty() {
                stop.check()?;
                table.reserve().or(Err(Halt::OutOfMemory))?;
            }
            let action = self.choose(&table.view(turn), team, stop)?;
            table.apply(action).expect("built-in bots keep the rules");
        }
        let winners = table.winners();
        Ok(WIN * (winners & team).len() as i64 / winners.len() as i64)
    }

    fn choose<G: Playable>(
        &self,
        view: &View<G>,
        team: SeatSet,
        stop: &StopCheck<'_>,
    ) -> Result<Action, Halt> {
        if team.contains(view.seat) { &self.challenger } else { &self.field }.choose(view, stop)
    }
}
