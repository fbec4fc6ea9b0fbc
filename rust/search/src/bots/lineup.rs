//! Built-in bots playing many deals at once.

use forehand_core::{Action, MAX_SEATS, PerSeat, Rng, Seat, SeatSet, State, View};

use super::objective::Objective;
use super::policy::SIDE_BY_SIDE;
use super::{Bot, Method, Playable};
use crate::net::{Line, Player, Situation};
use crate::runtime::work::{Halt, StopCheck};

/// The deals in one job, when no bot searches.
const QUICK_DEALS: usize = 256;

/// The bot at each seat. A deal waits when it is the turn of a seat that has none.
#[derive(Clone, Copy, Debug)]
pub struct Lineup {
    pub bots: PerSeat<Option<Bot>>,
    /// The seats whose bots take the seed of each deal's [`Occasion`], in place of their own.
    pub unseeded: SeatSet,
}

/// What the bots need to know of a deal beside its state.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    pub seed: u64,
    pub deals_left: Option<u32>,
}

impl Occasion {
    /// A deal outside a match, with a seed from `rng`.
    pub fn standalone(mut rng: Rng) -> Occasion {
        Occasion { seed: rng.word(), deals_left: None }
    }

    pub fn view<G: Playable>(&self, state: &State<G>) -> View<G> {
        let mut view = state.view(state.position().table.turn);
        view.deals_left = self.deals_left;
        view
    }
}

impl Lineup {
    pub fn searches(&self) -> bool {
        self.bots.0.iter().flatten().any(|bot| bot.method.searches())
    }

    /// How many deals make a job that is soon done.
    pub fn job_size(&self) -> usize {
        if self.searches() { 1 } else { QUICK_DEALS }
    }

    /// Plays each of `states` as far as the bots can. `occasion` is given a place in `states`.
    pub fn play<G: Playable>(
        &self,
        states: &mut [State<G>],
        occasion: &dyn Fn(usize) -> Occasion,
        stop: &StopCheck<'_>,
    ) -> Result<(), Halt> {
        let is_plain_network = |&seat: &Seat| {
            self.bots[seat].is_some_and(|bot| bot.method == Method::Network { temperature: 0.0 })
        };
        let networks: SeatSet = SeatSet::all(MAX_SEATS).iter().filter(is_plain_network).collect();
        if networks.is_empty() {
            for (at, state) in states.iter_mut().enumerate() {
                self.play_one(state, networks, occasion(at), stop, &mut |_| ())?;
            }
            return Ok(());
        }
        // A network is quicker when it is asked about many deals together.
        let mut player = Player::new(G::network());
        for (number, states) in states.chunks_mut(SIDE_BY_SIDE).enumerate() {
            let occasions: Vec<_> =
                (0..states.len()).map(|at| occasion(number * SIDE_BY_SIDE + at)).collect();
            let situation = |(state, occasion): (_, &Occasion)| {
                Situation::new(&Objective::of(&occasion.view(state)))
            };
            let situations: Vec<_> = states.iter().zip(&occasions).map(situation).collect();
            let mut lines: Vec<_> = situations
                .iter()
                .zip(&*states)
                .map(|(situation, state)| Line::of(situation, state))
                .collect();
            loop {
                for ((state, line), &occasion) in states.iter_mut().zip(&mut lines).zip(&occasions)
                {
                    self.play_one(state, networks, occasion, stop, &mut |action| {
                        line.apply_unchecked(action)
                    })?;
                }
                if !player
                    .act(&mut lines, networks, &mut |at, action| states[at].apply_unchecked(action))
                {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Has the bots act in `state`, but for those at the `skipped` seats, and tells each action.
    fn play_one<G: Playable>(
        &self,
        state: &mut State<G>,
        skipped: SeatSet,
        occasion: Occasion,
        stop: &StopCheck<'_>,
        tell: &mut dyn FnMut(Action),
    ) -> Result<(), Halt> {
        while let Some(seat) =
            state.position().table.to_act().filter(|&seat| !skipped.contains(seat))
            && let Some(bot) = self.bots[seat]
        {
            let seed = if self.unseeded.contains(seat) { occasion.seed } else { bot.seed };
            let action = Bot { seed, ..bot }.choose(&occasion.view(state), stop)?;
            state.apply_unchecked(action);
            tell(action);
        }
        Ok(())
    }
}
