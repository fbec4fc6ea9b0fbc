//! Checking a user's dealer, scores and carry into a [`Context`], and moving one on to the next deal.

use crate::{Context, DealError, Game, Position, Scores, SeatSet};

/// The largest score or carry that a deal takes. No match that starts in range outgrows it.
pub const MAX_DEAL_SCORE: i64 = 10_i64.pow(18);
/// The largest score or carry that a match starts from.
pub const MAX_MATCH_SCORE: i64 = 10_i64.pow(15);

/// A context as a user gives it.
#[derive(Clone, Debug, Default)]
pub struct RawContext {
    pub dealer: Option<i64>,
    pub scores: Option<Vec<i64>>,
    pub carry: Option<Vec<i64>>,
    /// Taken modulo the game's [cycle](Game::cycle).
    pub number: u64,
}

impl<G: Game> Context<G> {
    /// A deal on its own: the last seat deals, at no score, with the carry of a match's first deal.
    pub fn standalone(game: &G) -> Context<G> {
        Context::for_deal(game, &RawContext::default()).expect("the defaults are valid")
    }

    /// This context for the deal that has the place `index` in a match or any other series.
    #[inline]
    pub fn at_index(self, game: &G, index: u64) -> Context<G> {
        Context { number: (index % u64::from(game.cycle())) as u8, ..self }
    }

    /// Moves on to the dealer after the deal that ended in `end`, and opens that dealer's deal.
    #[inline]
    pub fn pass_the_deal(&mut self, game: &G, end: &Position<G>) {
        self.dealer = game.next_dealer(end);
        if !game.is_redealt(end) {
            game.open_deal(self);
        }
    }

    pub fn for_deal(game: &G, raw: &RawContext) -> Result<Context<G>, DealError> {
        let mut context = Context::read(game, raw, MAX_DEAL_SCORE)?;
        if raw.carry.is_none() {
            let mut opened = context;
            game.open_deal(&mut opened);
            context.carry = opened.carry;
        }
        game.check_deal(context.carry)?;
        Ok(context)
    }

    pub fn for_match(game: &G, raw: &RawContext) -> Result<Context<G>, DealError> {
        let context = Context::read(game, raw, MAX_MATCH_SCORE)?;
        game.check_match(&context)?;
        Ok(context)
    }

    fn read(game: &G, raw: &RawContext, limit: i64) -> Result<Context<G>, DealError> {
        for (what, numbers) in [("scores", &raw.scores), (G::CARRY.unwrap_or(""), &raw.carry)] {
            if numbers.iter().flatten().any(|number| !(-limit..=limit).contains(number)) {
                return Err(DealError::TooLarge { what, limit });
            }
        }
        let scores = raw.scores.as_deref().map(|scores| per_team(game, "scores", scores));
        Ok(Context {
            dealer: raw.dealer.map_or(Ok(game.last_seat()), |dealer| game.seat(dealer))?,
            number: (raw.number % u64::from(game.cycle())) as u8,
            scores: scores.transpose()?.unwrap_or_default(),
            carry: game.read_carry(raw.carry.as_deref())?,
        })
    }
}

/// Checks that there is a number for each seat, and the same one for partners.
pub fn per_team<G: Game>(
    game: &G,
    what: &'static str,
    numbers: &[i64],
) -> Result<Scores, DealError> {
    if numbers.len() != game.players() {
        return Err(DealError::NotPerSeat { what, given: numbers.len(), players: game.players() });
    }
    let scores = Scores::from_fn(game.players(), |seat| numbers[seat.index()]);
    for seat in game.seats() {
        if let Some(partner) = game.partners(seat).iter().find(|&p| scores[p] != scores[seat]) {
            return Err(DealError::PartnersDiffer { what, seat, partner });
        }
    }
    Ok(scores)
}

/// The seats with the highest score.
pub fn leaders(scores: &Scores, seats: SeatSet) -> SeatSet {
    let best = seats.iter().map(|seat| scores[seat]).max();
    seats.iter().filter(|&seat| Some(scores[seat]) == best).collect()
}
