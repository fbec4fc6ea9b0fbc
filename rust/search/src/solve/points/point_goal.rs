//! Playing for a number of points.

use forehand_core::{Seat, SeatSet};

use super::{Grounds, Outlook, Pile, Stakes, Verdict};

/// Whether `side` can take so many points, in cards and for tricks.
pub struct PointGoal {
    pub side: SeatSet,
    pub each_trick: i16,
    pub last_trick: i16,
}

/// If `seat` takes no more tricks, the points do not count and the answer is `reached`.
#[derive(Clone, Copy)]
pub struct Shutout {
    pub seat: Seat,
    pub reached: bool,
}

#[derive(Clone, Copy)]
pub struct Shortfall {
    need: i16,
    /// While it can still happen.
    shutout: Option<Shutout>,
}

impl PointGoal {
    pub fn needing(&self, need: i16, shutout: Option<Shutout>) -> Shortfall {
        Shortfall { need, shutout }
    }

    #[inline(always)]
    fn count(&self, pile: Pile) -> i16 {
        i16::from(pile.points) + self.each_trick * i16::from(pile.tricks)
    }
}

impl Stakes for PointGoal {
    type Progress = Shortfall;

    #[inline(always)]
    fn after(&self, progress: Shortfall, winner: usize, trick: Pile, is_last: bool) -> Shortfall {
        let points = self.count(trick) + self.last_trick * i16::from(is_last);
        Shortfall {
            need: progress.need - points * i16::from(self.side.contains(Seat::new(winner))),
            shutout: progress.shutout.filter(|shutout| shutout.seat.index() != winner),
        }
    }

    #[inline(always)]
    fn judge(&self, Shortfall { need, shutout }: Shortfall, outlook: &Outlook) -> Verdict {
        let is_over = outlook.rest.tricks == 0;
        let all = self.count(outlook.rest) + self.last_trick * i16::from(!is_over);
        let sure = self.count(outlook.sure);
        let is_ours = self.side.contains(Seat::new(outlook.master));
        let (least, most) = if is_ours { (sure, all) } else { (0, all - sure) };
        let grounds = Grounds::SIDE_POINTS;
        let by_points = Verdict::between((least, most), need, grounds);
        let Some(Shutout { reached, .. }) = shutout else {
            return by_points.unwrap_or(Verdict::Open { key: 0, terms: 0, need });
        };
        match by_points {
            _ if is_over => Verdict::Settled { margin: i16::from(reached) - 1, grounds },
            Some(verdict) if (need <= least) == reached => verdict,
            _ => Verdict::Open { key: 0, terms: 1 + u16::from(reached), need },
        }
    }
}
