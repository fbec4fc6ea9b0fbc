//! Pitch's payoff depends on who takes the jack, and perhaps Low; on who wins Game; and, for a
//! smudge, on whether the bidders take every trick. Every combination is scored before the search.

use forehand_core::{Card, CardSet, Game, MAX_SEATS, Phase, Position, Rank, Seat};
use forehand_search::solve::ladder::{Question, rungs};
use forehand_search::solve::points::{Outlook, Pile, Stakes, Verdict, Worths, reaches, untaken};
use forehand_search::solve::{Answer, Solvable, Solver, mean_payoff};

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
struct Standings {
    /// Each team's count towards Game.
    counts: [u8; MAX_SEATS],
    /// The teams that took the prizes: the jack, and Low. One that is not in this deal is 0.
    takers: [u8; 2],
    sweep: Sweep,
}

/// One way for the deal to end.
struct Outcome {
    takers: [usize; 2],
    sweep: Sweep,
    game: usize,
    value: f64,
}

/// Bits for the winners of Game with whom the side may reach its target, and may miss it.
#[derive(Clone, Copy, Default)]
struct Prospects {
    reach: u16,
    miss: u16,
}

/// Whether the side can reach one payoff.
struct Target {
    /// By seat.
    teams: [u8; MAX_SEATS],
    team_count: usize,
    bidders: u8,
    /// Their cards, or 0.
    prizes: [u64; 2],
    /// By the takers of the prizes, and the sweep.
    prospects: [[[Prospects; 3]; NOBODY + 1]; NOBODY + 1],
    need: i16,
}

impl Solvable for Pitch {
    fn solve_payoff(
        &self,
        position: &Position<Pitch>,
        question: &Question<'_>,
        solver: &mut Solver,
    ) -> Answer {
        let Position { table, details } = position;
        let (trump, (bid, declarer)) = table.trump().zip(details.bid).expect("trump has been led");
        let (live, bidders) = (untaken(table), self.partners(declarer));
        let low = ((table.played | live) & CardSet::suit(trump)).first();
        let prizes = [Some(Card::new(Rank::Jack, trump)), low.filter(|_| self.low_to_taker)];
        // The table is shared with the deal's other positions, so it must know who took a prize.
        let taker = |prize: Option<Card>| match prize {
            Some(card) if live.contains(card) => NOBODY as u8,
            Some(card) => self
                .seats()
                .iter()
                .find(|&seat| table.taken[seat].contains(card))
                .map_or(0, |seat| self.team(seat) as u8),
            None => 0,
        };
        let takers = prizes.map(taker);
        let prizes = prizes.map(|prize| prize.filter(|&card| live.contains(card)));
        let can_sweep = bid == SMUDGE && table.tricks_of(self.seats() - bidders) == 0;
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
            (points, points + prize(0) + prize(1))
        });
        let Some(worths) = worths else { return Ok(None) };
        let outcomes = outcomes(self, position, &progress, question);
        let rungs = rungs(outcomes.iter().map(|outcome| outcome.value));
        // Payoffs are whole numbers once the means over the rivals and the side are undone.
        let scale = ((self.players() - bidders.len()) * question.side.len()) as f64;
        question
            .window
            .climb(&rungs, None, |value| {
                let mut target = Target {
                    teams: std::array::from_fn(|seat| self.team(Seat::new(seat)) as u8),
                    team_count: self.team_count(),
                    bidders: self.team(declarer) as u8,
                    prizes: prizes.map(|prize| prize.map_or(0, |card| worths.ranks.card(card))),
                    prospects: Default::default(),
                    need: (value * scale).round() as i16,
                };
                outcomes.iter().for_each(|outcome| target.allow(outcome, outcome.value >= value));
                reaches(table, &worths, &target, progress, question, solver)
            })
            .map(Some)
    }
}

/// Every way for the deal to end, and some that cannot happen.
fn outcomes(
    game: &Pitch,
    position: &Position<Pitch>,
    progress: &Standings,
    question: &Question<'_>,
) -> Vec<Outcome> {
    let mut end = *position;
    end.table.played |= untaken(&end.table);
    end.table.phase = Phase::Over;
    let ([high, low, jack, _], teams) = (game.honours(&end), game.team_count());
    let bid = position.details.bid.expect("play has begun");
    let is_open = progress.takers.map(|taker| usize::from(taker) == NOBODY);
    let [jacks, lows] = is_open.map(|is_open| if is_open { teams } else { 1 });
    let sweeps = &[Sweep::Failed, Sweep::Made][..=usize::from(progress.sweep == Sweep::Open)];
    let mut outcomes = Vec::with_capacity(jacks * lows * sweeps.len() * (teams + 1));
    for choices in (0..jacks * lows).map(|both| [both % jacks, both / jacks]) {
        let takers =
            [0, 1].map(|i| if is_open[i] { choices[i] } else { progress.takers[i].into() });
        let taker = |i: usize| is_open[i].then_some(Seat::new(takers[i]));
        for &sweep in sweeps {
            for winner in (0..teams).chain([NOBODY]) {
                let game_point = (winner != NOBODY).then_some(Seat::new(winner));
                let honours = [high, taker(1).or(low), taker(0).or(jack), game_point];
                let points = game.settle(bid, honours, sweep == Sweep::Made);
                let value = mean_payoff(game, end.table.dealer, &points, question.side);
                outcomes.push(Outcome { takers, sweep, game: winner, value });
            }
        }
    }
    outcomes
}

impl Target {
    /// Enters `outcome` under every progress that could end in it.
    fn allow(&mut self, outcome: &Outcome, reached: bool) {
        for jack in [outcome.takers[0], NOBODY] {
            for low in [outcome.takers[1], NOBODY] {
                for sweep in [outcome.sweep, Sweep::Open] {
                    let Prospects { reach, miss } = &mut self.prospects[jack][low][sweep as usize];
                    *if reached { reach } else { miss } |= 1 << outcome.game;
                }
            }
        }
    }

    #[inline]
    fn credit(&self, mut progress: Standings, seat: usize, pile: Pile) -> Standings {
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
            // The deck counts 80, so seven bits are enough.
            key = key << 7 | u64::from((first - count).min(rest + 1));
        }
        (contenders, key)
    }
}

impl Stakes for Target {
    type Progress = Standings;

    #[inline]
    fn after(&self, progress: Standings, winner: usize, trick: Pile, is_last: bool) -> Standings {
        let progress = self.credit(progress, winner, trick);
        let sweep =
            if is_last && progress.sweep == Sweep::Open { Sweep::Made } else { progress.sweep };
        Standings { sweep, ..progress }
    }

    #[inline]
    fn judge(&self, progress: Standings, outlook: &Outlook) -> Verdict {
        let Standings { counts, takers, sweep } =
            self.credit(progress, outlook.master, outlook.sure);
        let [jack, low] = takers.map(usize::from);
        let Prospects { reach, miss } = self.prospects[jack][low][sweep as usize];
        let (contenders, counts) = self.race(&counts, outlook.rest.points - outlook.sure.points);
        if reach & contenders == 0 || miss & contenders == 0 {
            return Verdict::Settled(miss & contenders == 0);
        }
        let key = counts << 8 | (jack << 4 | low) as u64;
        Verdict::Open { key, flag: sweep == Sweep::Open, need: self.need }
    }
}
