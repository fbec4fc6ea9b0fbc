//! Many tables stepped together, for learning.

use forehand_core::{Context, Game, MatchProgress, PerSeat, RawContext, Seat, SeatSet, State};

use super::states::{Ids, Refusal, Widths, write_hands};
use super::tensor::{Cell, Encoder, Features};
use crate::bots::arena::match_seed;
use crate::bots::lineup::{Lineup, Occasion};
use crate::bots::{Bot, Playable};
use crate::runtime::cpu::Cpu;
use crate::runtime::memory::{room_for, try_copy};
use crate::runtime::work::{Halt, StopCheck, run_jobs};

/// Tables in one job: enough work to pay for starting a thread.
const CHUNK: usize = 1024;
/// The tables that go through all the stages of a step together, and so stay in the nearest cache.
const TOGETHER: usize = 32;

pub enum Observations<'a> {
    Floats(&'a mut [f32]),
    Bytes(&'a mut [i8]),
}

/// Where a step's results go: a row for each table. They are overwritten whole.
pub struct Outputs<'a> {
    pub observations: Observations<'a>,
    pub masks: &'a mut [bool],
    pub to_act: &'a mut [i64],
    pub rewards: &'a mut [f32],
    pub done: &'a mut [bool],
}

impl<'a> Outputs<'a> {
    /// Splits off the first `rows` rows.
    fn take(&mut self, rows: usize, widths: Widths) -> Outputs<'a> {
        fn head<'a, T>(cells: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            cells.split_off_mut(..len).expect("there is a row for each table")
        }
        Outputs {
            observations: match &mut self.observations {
                Observations::Floats(cells) => {
                    Observations::Floats(head(cells, rows * widths.tensor))
                }
                Observations::Bytes(cells) => {
                    Observations::Bytes(head(cells, rows * widths.tensor))
                }
            },
            masks: head(&mut self.masks, rows * widths.actions),
            to_act: head(&mut self.to_act, rows),
            rewards: head(&mut self.rewards, rows * widths.players),
            done: head(&mut self.done, rows),
        }
    }
}

/// What all the tables play, and how.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub size: usize,
    pub seed: u64,
    pub threads: usize,
    /// The bot that plays every team but that of seat 0, and whether it has a seed of its own.
    pub opponent: Option<(Bot, bool)>,
    /// Whether an episode is a match, and not a deal.
    pub plays_matches: bool,
}

/// What a step does to each table.
#[derive(Clone, Copy, Debug)]
pub enum Change<'a> {
    /// Starts the next episode or, the first time and with a new seed, the first.
    Reset(Option<u64>),
    /// Plays these ids, which have been [checked](Batch::check).
    Step(&'a [i64]),
}

/// The episode at one table.
#[derive(Clone, Copy, Debug)]
struct Episode<G: Game> {
    index: u64,
    progress: Option<MatchProgress<G>>,
}

/// What all the tables share.
#[derive(Clone)]
struct Setup<G: Game> {
    game: G,
    context: Context<G>,
    ids: Ids,
    widths: Widths,
    plan: Plan,
    lineup: Option<Lineup>,
}

/// Table *i* of *n* plays episodes *i*, *i* + *n*, *i* + 2*n* … of the seed.
pub struct Batch<G: Game> {
    setup: Setup<G>,
    states: Vec<State<G>>,
    episodes: Vec<Episode<G>>,
    begun: bool,
}

/// Some of the tables, with their rows.
struct Job<'a, G: Game> {
    first: usize,
    states: &'a mut [State<G>],
    episodes: &'a mut [Episode<G>],
    out: Outputs<'a>,
}

impl<G: Features + Playable> Setup<G> {
    fn begin(&self, index: u64) -> (State<G>, Episode<G>) {
        let Setup { game, context, plan, .. } = self;
        if !plan.plays_matches {
            let state = State::shuffled(*game, context.at_index(game, index), plan.seed, index);
            return (state, Episode { index, progress: None });
        }
        let progress = MatchProgress::new(game, *context, match_seed(plan.seed, index), None);
        let progress = progress.expect("the default limit on deals is valid");
        (progress.deal(*game), Episode { index, progress: Some(progress) })
    }

    fn begin_next(&self, state: &mut State<G>, episode: &mut Episode<G>) {
        (*state, *episode) = self.begin(episode.index.wrapping_add(self.plan.size as u64));
    }

    /// Replaces a finished deal. If that ends the episode, it is reported in this `row` of `out`.
    #[inline(never)]
    fn settle(
        &self,
        state: &mut State<G>,
        episode: &mut Episode<G>,
        row: usize,
        out: &mut Outputs<'_>,
    ) {
        let game = &self.game;
        let earned = match &mut episode.progress {
            None => state.position().payoffs(game),
            Some(progress) => {
                progress.close_deal(game, state.position());
                let winners = progress.winners();
                if winners.is_empty() {
                    *state = progress.deal(*game);
                    return;
                }
                let share = 1.0 / (winners & game.team_seats()).len() as f64;
                PerSeat::from_fn(game.players(), |seat| share * f64::from(winners.contains(seat)))
            }
        };
        let rewards = &mut out.rewards[row * game.players()..][..game.players()];
        rewards.iter_mut().zip(earned.0).for_each(|(cell, reward)| *cell += reward as f32);
        out.done[row] = true;
        self.begin_next(state, episode);
    }

    /// Changes each table, plays on until it is the caller's turn, and shows it to the seat to act.
    fn advance(
        &self,
        job: Job<'_, G>,
        change: Change<'_>,
        begun: bool,
        stop: &StopCheck<'_>,
    ) -> Result<(), Halt> {
        let Job { first, states, episodes, mut out } = job;
        out.rewards.fill(0.0);
        out.done.fill(false);
        out.masks.fill(false);
        // Without an opponent, a step is left to the loop that shows the tables: one pass is quicker.
        let mut ids = None;
        match change {
            Change::Step(all) if self.lineup.is_none() => ids = Some(&all[first..]),
            Change::Step(all) => {
                states
                    .iter_mut()
                    .zip(&all[first..])
                    .for_each(|(state, &id)| state.apply_unchecked(self.ids.action(id)));
            }
            Change::Reset(_) => {
                for (table, (state, episode)) in
                    (first as u64..).zip(states.iter_mut().zip(&mut *episodes))
                {
                    if begun {
                        self.begin_next(state, episode)
                    } else {
                        (*state, *episode) = self.begin(table)
                    }
                }
            }
        }
        while let Some(lineup) = &self.lineup {
            lineup.play(states, &|at| self.occasion(&episodes[at]), stop)?;
            let mut has_dealt = false;
            for (at, state) in
                states.iter_mut().enumerate().filter(|(_, state)| state.position().is_over())
            {
                self.settle(state, &mut episodes[at], at, &mut out);
                has_dealt = true;
            }
            if !has_dealt {
                break;
            }
        }
        match std::mem::replace(&mut out.observations, Observations::Bytes(&mut [])) {
            Observations::Floats(cells) => self.show(states, episodes, ids, cells, &mut out),
            Observations::Bytes(cells) => self.show(states, episodes, ids, cells, &mut out),
        }
        Ok(())
    }

    /// Plays any `ids`, and then writes what the seat to act at each table sees and may do.
    fn show<C: Cell>(
        &self,
        states: &mut [State<G>],
        episodes: &mut [Episode<G>],
        ids: Option<&[i64]>,
        cells: &mut [C],
        out: &mut Outputs<'_>,
    ) {
        cells.fill(C::default());
        let rows = states.iter_mut().zip(episodes).zip(cells.chunks_exact_mut(self.widths.tensor));
        Cpu::chosen().run(
            #[inline(always)]
            || {
                self.game.specialized(
                    #[inline(always)]
                    |game| {
                        let encoder = Encoder::new(game);
                        for (at, ((state, episode), row)) in rows.enumerate() {
                            if let Some(ids) = ids {
                                state.apply_under(&game, self.ids.action(ids[at]));
                                if state.position().is_over() {
                                    self.settle(state, episode, at, out);
                                }
                            }
                            out.to_act[at] = state.position().table.turn.index() as i64;
                            let mask = &mut out.masks[at * self.widths.actions..];
                            self.ids.each(state.position().legal(&game), |id| mask[id] = true);
                            encoder.write(
                                state,
                                episode.progress.as_ref().map(MatchProgress::deals_left),
                                row,
                            );
                        }
                    },
                );
            },
        );
    }

    fn occasion(&self, episode: &Episode<G>) -> Occasion {
        let deals_left = episode.progress.as_ref().map(MatchProgress::deals_left);
        Occasion { seed: match_seed(!self.plan.seed, episode.index), deals_left }
    }
}

impl<G: Features + Playable> Batch<G> {
    pub fn new(game: G, plan: Plan) -> Result<Batch<G>, Halt> {
        let context = if plan.plays_matches {
            Context::for_match(&game, &RawContext::default()).expect("the defaults are valid")
        } else {
            Context::standalone(&game)
        };
        let lineup = plan.opponent.map(|(bot, is_seeded)| {
            let seats = game.seats() - game.partners(Seat::new(0));
            let bots = PerSeat::from_fn(game.players(), |seat| seats.contains(seat).then_some(bot));
            Lineup { bots, unseeded: if is_seeded { SeatSet::EMPTY } else { seats } }
        });
        let setup =
            Setup { game, context, ids: Ids::new(&game), widths: Widths::of(&game), plan, lineup };
        let mut tables = (room_for(plan.size)?, room_for(plan.size)?);
        tables.extend((0..plan.size as u64).map(|index| setup.begin(index)));
        Ok(Batch { setup, states: tables.0, episodes: tables.1, begun: false })
    }

    pub fn try_clone(&self) -> Result<Batch<G>, Halt> {
        let (states, episodes) = (try_copy(&self.states)?, try_copy(&self.episodes)?);
        Ok(Batch { setup: self.setup.clone(), states, episodes, begun: self.begun })
    }

    pub fn widths(&self) -> Widths {
        self.setup.widths
    }

    pub fn state(&self, table: usize) -> State<G> {
        self.states[table]
    }

    /// Marks the cards of each seat at each table, in `cells` that are all false.
    pub fn write_hands(&self, cells: &mut [bool]) {
        let rows = cells.chunks_exact_mut(cells.len() / self.states.len());
        self.states
            .iter()
            .zip(rows)
            .for_each(|(state, row)| write_hands(&self.setup.ids, &state.position().table, row));
    }

    /// Refuses the first of `ids` that cannot be played at its table.
    pub fn check(&self, ids: &[i64]) -> Result<(), Refusal> {
        let mut rows = self.states.iter().zip(ids).enumerate();
        rows.try_for_each(|(row, (state, &id))| self.setup.ids.check(state, row, id).map(drop))
    }

    /// Changes each table and reports it. If this is halted, the tables are left half changed.
    pub fn advance(
        &mut self,
        change: Change<'_>,
        mut out: Outputs<'_>,
        stop: &StopCheck<'_>,
    ) -> Result<(), Halt> {
        if let Change::Reset(Some(seed)) = change {
            (self.setup.plan.seed, self.begun) = (seed, false);
        }
        let (setup, begun) = (&self.setup, std::mem::replace(&mut self.begun, true));
        let size = setup.lineup.as_ref().map_or(CHUNK, Lineup::job_size);
        let chunks = self.states.chunks_mut(size).zip(self.episodes.chunks_mut(size));
        let jobs = chunks.enumerate().map(|(chunk, (states, episodes))| Job {
            first: chunk * size,
            out: out.take(states.len(), setup.widths),
            states,
            episodes,
        });
        let work = |(): &mut (), mut job: Job<'_, G>| {
            let parts = job.states.chunks_mut(TOGETHER).zip(job.episodes.chunks_mut(TOGETHER));
            for (first, (states, episodes)) in (job.first..).step_by(TOGETHER).zip(parts) {
                let out = job.out.take(states.len(), setup.widths);
                setup.advance(Job { first, states, episodes, out }, change, begun, stop)?;
            }
            Ok(())
        };
        run_jobs(jobs, setup.plan.threads, stop, || (), work).map(drop)
    }
}
