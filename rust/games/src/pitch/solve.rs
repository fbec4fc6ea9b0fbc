//! Pitch's payoff depends on who takes the jack, and perhaps Low and the off-jack; on who wins Game; and, for a
//! smudge, on whether the bidders take every trick. Every combination is scored before the search.

use forehand_core::{Card, Game, MAX_SEATS, Phase, Position, Rank, Seat};
use forehand_search::solve::ladder::{Question, rungs};
use forehand_search::solve::points::{Outlook, Pile, Stakes, Verdict, Worths, reaches, untaken};
use forehand_search::solve::{Answer, Solvable, Solver, mean_payoff};

use super::score::Earned;
use super::*;

/// In place of a team: a prize that is still to be taken, or Game when it is tied.
const NOBODY: usize = MAX_SEATS;
/// What a prize adds to the weight of its card.
const PRIZE: u32 = 12;

/// Whether the bidders take every trick. Unless they bid a smudge, it is failed from the start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    Failed,
    Made,
    Open,
}

#[derive(Clone, Copy)]
struct Standings<const PRIZES: usize> {
    /// Each team's count towards Game.
    counts: [u8; MAX_SEATS],
    /// The teams that took the prizes: the jack, Low and the off-jack. One that is not in this deal is 0.
    takers: [u8; PRIZES],
    sweep: Sweep,
}

/// One way for the deal to end.
struct Outcome<const PRIZES: usize> {
    takers: [u8; PRIZES],
    sweep: Sweep,
    game: usize,
    payoff: Payoff,
}

/// The side's payoff, and a small whole number that orders payoffs in the same way.
#[derive(Clone, Copy)]
pub struct Payoff {
    pub value: f64,
    pub need: i16,
}

/// Bits for the winners of Game with whom the side may reach its target, and may miss it.
#[derive(Clone, Copy, Default)]
struct Prospects {
    reach: u16,
    miss: u16,
}

/// Whether the side can reach one payoff.
struct Target<const PRIZES: usize> {
    /// By seat.
    teams: [u8; MAX_SEATS],
    team_count: usize,
    bidders: u8,
    /// Their cards, or 0.
    prizes: [u64; PRIZES],
    /// By the takers of the prizes, and the sweep.
    prospects: Vec<[Prospects; 3]>,
    need: i16,
}

/// One number for the teams that took the prizes.
#[inline]
fn combination<const PRIZES: usize>(takers: [u8; PRIZES]) -> usize {
    takers.iter().fold(0, |all, &taker| all * (NOBODY + 1) + usize::from(taker))
}

impl Solvable for Pitch {
    fn solve_payoff(
        &self,
        position: &Position<Pitch>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let table = &position.table;
        let trump = table.trump().expect("trump is known");
        let [_, low] = self.high_and_low(table.played | untaken(table), trump);
        let (jack, low) = (Some(Card::new(Rank::Jack, trump)), low.filter(|_| self.low_to_taker));
        match self.points {
            4 => self.solve_for(position, [jack, low], question, solver),
            5 => self.solve_for(position, [jack, low, Some(off_jack(trump))], question, solver),
            _ => self.solve_ten_point(position, question, solver),
        }
    }
}

impl Pitch {
    /// What the side gets when the seats have `earned` so much.
    pub(super) fn payoff(
        &self,
        position: &Position<Pitch>,
        earned: Earned,
        all_tricks: bool,
        question: &Question<'_>,
    ) -> Payoff {
        let bid = position.details.bid.expect("play has begun");
        let value = |game: &Pitch| {
            mean_payoff(
                game,
                position.table.dealer,
                &game.settle(bid, earned, all_tricks),
                question.side,
            )
        };
        // Payoffs are whole numbers once the means over the rivals and the side are undone.
        let scale = ((self.players() - self.partners(bid.1).len()) * question.side.len()) as f64;
        let exact = value(self);
        // A moon of 500 outweighs all else just as any larger one does.
        let small = if bid.0 == MOON {
            value(&Pitch { target: self.target.min(500), ..*self })
        } else {
            exact
        };
        Payoff { value: exact, need: (small * scale).round() as i16 }
    }

    fn solve_for<const PRIZES: usize>(
        &self,
        position: &Position<Pitch>,
        prizes: [Option<Card>; PRIZES],
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let Position { table, details } = position;
        let (bid, declarer) = details.bid.expect("play has begun");
        let (live, bidders) = (untaken(table), self.partners(declarer));
        // The table is shared with the deal's other positions, so it must know who took a prize.
        let taker = |prize: Option<Card>| match prize {
            Some(card) if live.contains(card) => NOBODY as u8,
            Some(card) => self.taker(table, card).map_or(0, |seat| self.team(seat) as u8),
            None => 0,
        };
        let takers = prizes.map(taker);
        let prizes = prizes.map(|prize| prize.filter(|&card| live.contains(card)));
        let can_sweep =
            self.smudge && bid == SMUDGE && table.tricks_of(self.seats() - bidders) == 0;
        let mut progress = Standings {
            counts: [0; MAX_SEATS],
            takers,
            sweep: if can_sweep { Sweep::Open } else { Sweep::Failed },
        };
        for seat in self.seats() {
            progress.counts[self.team(seat)] += self.count(table.taken[seat]) as u8;
        }
        let worths = Worths::new(table, &question.rules, |card| {
            let points = self.card_value(card);
            let prize = |i: usize| u32::from(prizes[i] == Some(card)) * (PRIZE + i as u32);
            (points, points + (0..PRIZES).map(prize).sum::<u32>())
        });
        let Some(worths) = worths else { return Ok(None) };
        let outcomes = outcomes(self, position, &progress, question);
        let rungs = rungs(outcomes.iter().map(|outcome| outcome.payoff.value));
        question
            .window
            .climb(&rungs, None, |value| {
                let mut target = Target {
                    teams: std::array::from_fn(|seat| self.team(Seat::new(seat)) as u8),
                    team_count: self.team_count(),
                    bidders: self.team(declarer) as u8,
                    prizes: prizes.map(|prize| prize.map_or(0, |card| worths.ranks.card(card))),
                    prospects: vec![Default::default(); (NOBODY + 1).pow(PRIZES as u32)],
                    need: i16::MAX,
                };
                outcomes
                    .iter()
                    .for_each(|outcome| target.allow(outcome, outcome.payoff.value >= value));
                reaches(table, &worths, &target, progress, question, solver)
            })
            .map(Some)
    }
}

/// Every way for the deal to end, and some that cannot happen.
fn outcomes<const PRIZES: usize>(
    game: &Pitch,
    position: &Position<Pitch>,
    progress: &Standings<PRIZES>,
    question: &Question<'_>,
) -> Vec<Outcome<PRIZES>> {
    let mut end = *position;
    end.table.played |= untaken(&end.table);
    end.table.phase = Phase::Over;
    // With no counts, nobody has Game.
    let (so_far, teams) = (game.earned(&game.honours_counting(&end, |_| 0)), game.team_count());
    let open = progress.takers.iter().filter(|&&taker| usize::from(taker) == NOBODY).count();
    let ways = teams.pow(open as u32);
    let sweeps = &[Sweep::Failed, Sweep::Made][..=usize::from(progress.sweep == Sweep::Open)];
    let mut outcomes = Vec::with_capacity(ways * sweeps.len() * (teams + 1));
    for mut way in 0..ways {
        let (mut takers, mut earned) = (progress.takers, so_far);
        for taker in takers.iter_mut().filter(|taker| usize::from(**taker) == NOBODY) {
            (*taker, earned, way) =
                ((way % teams) as u8, earned.plus(Some(Seat::new(way % teams)), 1), way / teams);
        }
        for &sweep in sweeps {
            for winner in (0..teams).chain([NOBODY]) {
                let earned = earned.plus((winner != NOBODY).then_some(Seat::new(winner)), 1);
                let payoff = game.payoff(position, earned, sweep == Sweep::Made, question);
                outcomes.push(Outcome { takers, sweep, game: winner, payoff });
            }
        }
    }
    outcomes
}

impl<const PRIZES: usize> Target<PRIZES> {
    /// Enters `outcome` under every progress that could end in it.
    fn allow(&mut self, outcome: &Outcome<PRIZES>, reached: bool) {
        if reached {
            self.need = self.need.min(outcome.payoff.need);
        }
        for open in 0..1 << PRIZES {
            let takers: [u8; PRIZES] = std::array::from_fn(|i| {
                if open >> i & 1 == 1 { NOBODY as u8 } else { outcome.takers[i] }
            });
            for sweep in [outcome.sweep, Sweep::Open] {
                let Prospects { reach, miss } =
                    &mut self.prospects[combination(takers)][sweep as usize];
                *if reached { reach } else { miss } |= 1 << outcome.game;
            }
        }
    }

    #[inline]
    fn credit(
        &self,
        mut progress: Standings<PRIZES>,
        seat: usize,
        pile: Pile,
    ) -> Standings<PRIZES> {
        let team = self.teams[seat % MAX_SEATS];
        let counts = u64::from_le_bytes(progress.counts) + (u64::from(pile.points) << (8 * team));
        progress.counts = counts.to_le_bytes();
        for (taker, prize) in progress.takers.iter_mut().zip(self.prizes) {
            *taker = if pile.cards & prize != 0 { team } else { *taker };
        }
        if pile.tricks > 0 && team != self.bidders {
            progress.sweep = Sweep::Failed;
        }
        progress
    }

    /// Bits for those who could yet win Game, with `rest` still to be counted; and a key with all that
    /// matters of `counts`, which is how far each team is from the lead if it can get there.
    #[inline]
    fn race(&self, counts: &[u8; MAX_SEATS], rest: u8) -> (u16, u64) {
        let (counts, mut first, mut second) = (&counts[..self.team_count], 0, 0);
        for &count in counts {
            (first, second) = (first.max(count), second.max(first.min(count)));
        }
        let (mut contenders, mut key) = (u16::from(second + rest >= first) << NOBODY, 0);
        for (team, &count) in counts.iter().enumerate() {
            let rival = if count == first { second } else { first };
            contenders |= u16::from(count + rest > rival) << team;
            // The deck counts 80, so each distance is below 82.
            key = key * 82 + u64::from((first - count).min(rest + 1));
        }
        (contenders, key)
    }
}

impl<const PRIZES: usize> Stakes for Target<PRIZES> {
    type Progress = Standings<PRIZES>;

    #[inline]
    fn after(
        &self,
        progress: Standings<PRIZES>,
        winner: usize,
        trick: Pile,
        is_last: bool,
    ) -> Standings<PRIZES> {
        let progress = self.credit(progress, winner, trick);
        let sweep =
            if is_last && progress.sweep == Sweep::Open { Sweep::Made } else { progress.sweep };
        Standings { sweep, ..progress }
    }

    #[inline]
    fn judge(&self, progress: Standings<PRIZES>, outlook: &Outlook) -> Verdict {
        let Standings { counts, takers, sweep } =
            self.credit(progress, outlook.master, outlook.sure);
        let takers = combination(takers);
        let Prospects { reach, miss } = self.prospects[takers][sweep as usize];
        let (contenders, counts) = self.race(&counts, outlook.rest.points - outlook.sure.points);
        if reach & contenders == 0 || miss & contenders == 0 {
            return Verdict::Settled(miss & contenders == 0);
        }
        let key = counts << 10 | takers as u64;
        Verdict::Open { key, flag: sweep == Sweep::Open, need: self.need }
    }
}
