//! How the solver follows the prizes and the race for Game.
//!
//! To one side there are only three *parties*: itself, the bidders if they are rivals, and all the
//! other rivals. Which of those others earns a point makes no difference to its payoff.

use forehand_core::{Game, MAX_SEATS, Seat};
use forehand_search::solve::points::{Grounds, Outlook, Pile, Stakes, Verdict};

use super::Pitch;
use super::score::Earned;

/// The parties. For Game there is a fourth, nobody, when it is tied.
const US: usize = 0;
const BIDDERS: usize = 1;
const OTHERS: usize = 2;
/// In place of a party, for a prize that is still to be taken.
const A_RIVAL: usize = 3;
const ANYBODY: usize = 4;
/// The takers of the prizes are the digits of one number, in this base.
const BASE: usize = 5;
/// The jack, the off-jack and Low.
const MAX_PRIZES: usize = 3;

/// Whether the bidders take every trick. Unless they bid a smudge, it is failed from the start.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    Failed,
    Made,
    Open,
}

pub struct Parties {
    /// By seat.
    teams: [u8; MAX_SEATS],
    parties: [u8; MAX_SEATS],
    /// A seat of each party; for a party with no seats, that of another rival.
    seats: [Seat; 3],
    /// A bit for each party that has seats.
    present: u8,
    bidding_team: u8,
    team_count: usize,
}

impl Parties {
    pub fn new(game: &Pitch, us: Seat, declarer: Seat) -> Parties {
        let teams = std::array::from_fn(|seat| game.team(Seat::new(seat)) as u8);
        let parties = teams.map(|team| match team {
            _ if team == teams[us.index()] => US as u8,
            _ if team == teams[declarer.index()] => BIDDERS as u8,
            _ => OTHERS as u8,
        });
        let (mut seats, mut present) = ([us.plus(1, game.players()); 3], 0);
        for seat in game.seats() {
            let party = parties[seat.index()];
            (seats[usize::from(party)], present) = (seat, present | 1 << party);
        }
        let (bidding_team, team_count) = (teams[declarer.index()], game.team_count());
        Parties { teams, parties, seats, present, bidding_team, team_count }
    }
}

#[derive(Clone, Copy)]
pub struct Standings {
    /// Each team's count towards Game, a byte for each.
    counts: u64,
    /// The highest count of a team in each party, a byte for each.
    best: [u8; 4],
    /// The second highest count of any team.
    second: u8,
    /// Who took each prize, as digits. For one still in play it is 0.
    takers: u8,
    sweep: Sweep,
    need: i16,
}

impl Standings {
    pub fn needing(self, need: i16) -> Standings {
        Standings { need, ..self }
    }
}

/// The least and the most that the side's scaled payoff can come to, for each set of possible winners of Game.
#[derive(Clone, Copy)]
struct Range([(i16, i16); 16]);

fn widest(one: (i16, i16), other: (i16, i16)) -> (i16, i16) {
    (one.0.min(other.0), one.1.max(other.1))
}

impl Range {
    /// From the payoff with each winner.
    fn new(needs: [i16; 4]) -> Range {
        let mut range = [(i16::MAX, i16::MIN); 16];
        for winners in 1..16usize {
            let need = needs[winners.trailing_zeros() as usize];
            range[winners] = widest(range[winners & (winners - 1)], (need, need));
        }
        Range(range)
    }

    fn or(self, other: Range) -> Range {
        Range(std::array::from_fn(|winners| widest(self.0[winners], other.0[winners])))
    }

    /// The bounds when Game goes to one of `winners`, which has a bit for each.
    #[inline(always)]
    fn among(&self, winners: u8) -> (i16, i16) {
        self.0[usize::from(winners) % 16]
    }
}

pub struct Prizes {
    parties: Parties,
    /// The card of each prize, or 0.
    pub cards: [u64; MAX_PRIZES],
    /// The hands of each party.
    hands: [u64; 3],
    /// By the takers of the prizes, and the sweep.
    ranges: Vec<[Range; 3]>,
    is_smudge: bool,
}

impl Prizes {
    /// There are `count` prizes. `need` is given what the seats earn, which is `held` and more, and
    /// whether the bidders take every trick.
    pub fn new(
        parties: Parties,
        count: usize,
        is_smudge: bool,
        held: Earned,
        mut need: impl FnMut(Earned, bool) -> i16,
    ) -> Prizes {
        let places = (0..count).map(|prize| BASE.pow(prize as u32));
        let mut ranges: Vec<[Range; 3]> = Vec::with_capacity(BASE.pow(count as u32));
        for takers in 0..BASE.pow(count as u32) {
            let taker = |place: usize| takers / place % BASE;
            if let Some(place) = places.clone().find(|&place| taker(place) >= A_RIVAL) {
                let split = if taker(place) == ANYBODY { [US, A_RIVAL] } else { [BIDDERS, OTHERS] };
                let [one, other] =
                    split.map(|party| ranges[takers - place * (taker(place) - party)]);
                ranges.push(std::array::from_fn(|sweep| one[sweep].or(other[sweep])));
                continue;
            }
            let earn =
                |earned: Earned, party: usize| earned.plus(parties.seats.get(party).copied(), 1);
            let earned = places.clone().map(taker).fold(held, earn);
            let mut range = |swept: bool| {
                Range::new(std::array::from_fn(|winner| need(earn(earned, winner), swept)))
            };
            let failed = range(false);
            let made = if is_smudge { range(true) } else { failed };
            ranges.push([failed, made, failed.or(made)]);
        }
        Prizes { parties, cards: [0; MAX_PRIZES], hands: [0; 3], ranges, is_smudge }
    }

    /// Notes that `seat` holds `hand`.
    pub fn deal(&mut self, seat: Seat, hand: u64) {
        self.hands[usize::from(self.parties.parties[seat.index()])] |= hand;
    }

    /// The standings before the first trick.
    pub fn start(&self) -> Standings {
        let sweep = if self.is_smudge { Sweep::Open } else { Sweep::Failed };
        Standings { counts: 0, best: [0; 4], second: 0, takers: 0, sweep, need: 0 }
    }

    /// Gives `seat` some `cards` that count so many `points`. `is_a_trick` is whether it wins a trick by that.
    #[inline(always)]
    pub fn credit(
        &self,
        mut standings: Standings,
        seat: usize,
        cards: u64,
        points: u8,
        is_a_trick: bool,
    ) -> Standings {
        let Parties { teams, parties, bidding_team, .. } = &self.parties;
        let (team, party) = (teams[seat % MAX_SEATS], parties[seat % MAX_SEATS]);
        let (old, first) = ((standings.counts >> (8 * team)) as u8, standings.first());
        standings.counts += u64::from(points) << (8 * team);
        let passed = (old + points).min(first) * u8::from(old < first);
        standings.second = standings.second.max(passed);
        let raised = (u32::from(old + points) << (8 * party)).to_le_bytes();
        standings.best = std::array::from_fn(|i| standings.best[i].max(raised[i]));
        for (prize, &card) in self.cards.iter().enumerate() {
            standings.takers += party * BASE.pow(prize as u32) as u8 * u8::from(cards & card != 0);
        }
        if is_a_trick & (team != *bidding_team) {
            standings.sweep = Sweep::Failed;
        }
        standings
    }

    /// The `takers` so far, with who could take each prize among the cards `live`. Only its holder and
    /// those with better trumps can.
    #[inline(always)]
    fn possible_takers(&self, takers: u8, live: u64) -> usize {
        const BY_HOLDERS: [usize; 8] =
            [US, US, BIDDERS, ANYBODY, OTHERS, ANYBODY, A_RIVAL, ANYBODY];
        let mut takers = usize::from(takers);
        for (prize, &card) in self.cards.iter().enumerate() {
            if card & live != 0 {
                let capturers = live & (card | (card - 1));
                let holds = |party: usize| usize::from(self.hands[party] & capturers != 0) << party;
                takers +=
                    BY_HOLDERS[holds(US) | holds(BIDDERS) | holds(OTHERS)] * BASE.pow(prize as u32);
            }
        }
        takers
    }
}

impl Standings {
    #[inline(always)]
    fn first(&self) -> u8 {
        self.best[US].max(self.best[BIDDERS]).max(self.best[OTHERS])
    }

    /// A bit for each party that could yet win Game, and one for a tie, with `rest` still to count.
    #[inline(always)]
    fn contenders(&self, rest: u8) -> u8 {
        let (first, second) = (self.first(), self.second);
        (0..3).fold(u8::from(second + rest >= first) << 3, |contenders, party| {
            let rival = if self.best[party] == first { second } else { first };
            contenders | u8::from(self.best[party] + rest > rival) << party
        })
    }
}

impl Stakes for Prizes {
    type Progress = Standings;

    fn prizes(&self) -> u64 {
        self.cards.iter().fold(0, |all, card| all | card)
    }

    #[inline(always)]
    fn after(&self, standings: Standings, winner: usize, trick: Pile, is_last: bool) -> Standings {
        let standings = self.credit(standings, winner, trick.cards, trick.points, trick.tricks > 0);
        let is_made = is_last && standings.sweep == Sweep::Open;
        Standings { sweep: if is_made { Sweep::Made } else { standings.sweep }, ..standings }
    }

    #[inline(always)]
    fn judge(&self, standings: Standings, Outlook { rest, master, sure }: &Outlook) -> Verdict {
        let standings = self.credit(standings, *master, 0, sure.points, sure.tricks > 0);
        let (need, unsure) = (standings.need, rest.points - sure.points);
        let takers = self.possible_takers(standings.takers, rest.cards);
        let range = &self.ranges[takers][standings.sweep as usize];
        let (marks, all) = (Grounds(self.prizes() & rest.cards), self.parties.present | 1 << 3);
        let winners = standings.contenders(unsure) & all;
        let Some(verdict) =
            Verdict::between(range.among(winners), need, marks | Grounds::TEAM_POINTS)
        else {
            // All that matters of the counts is how far each team is from the lead, if it can get there.
            let first = standings.first();
            let behind =
                standings.counts.to_le_bytes().map(|count| (first - count).min(unsure + 1));
            let key = u64::from_le_bytes(behind) << (8 * (MAX_SEATS - self.parties.team_count));
            return Verdict::Open {
                key,
                terms: u16::from(standings.takers) << 2 | standings.sweep as u16,
                need,
            };
        };
        // The less an answer rests on, the more cards it answers for.
        let by_lead = match self.parties.team_count {
            2 => (winners, Grounds::SIDE_POINTS),
            _ if standings.best[US]
                >= standings.best[BIDDERS].max(standings.best[OTHERS]) + unsure =>
            {
                (winners, Grounds::LEAD_IN_POINTS)
            }
            _ => (winners | all & !(1 << US), Grounds::LEAD_IN_POINTS),
        };
        Verdict::between(range.among(all), need, marks | Grounds::NO_POINTS)
            .or(Verdict::between(range.among(by_lead.0), need, marks | by_lead.1))
            .unwrap_or(verdict)
    }
}
