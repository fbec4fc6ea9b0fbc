//! Playing for a number of points.

use forehand_core::{Seat, SeatSet};

use super::{Outlook, Pile, Stakes, Verdict};

/// Whether `side` can take so many points, in cards and for tricks.
pub struct PointGoal {
    pub side: SeatSet,
    pub each_trick: i16,
    pub last_trick: i16,
    pub shutout: Option<Shutout>,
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
    pub fn needing(&self, need: i16) -> Shortfall {
        Shortfall { need, shutout: self.shutout }
    }

    #[inline]
    fn count(&self, pile: Pile) -> i16 {
        i16::from(pile.points) + self.each_trick * i16::from(pile.tricks)
    }
}

impl Stakes for PointGoal {
    type Progress = Shortfall;

    #[inline]
    fn after(&self, progress: Shortfall, winner: usize, trick: Pile, is_last: bool) -> Shortfall {
        let points = self.count(trick) + self.last_trick * i16::from(is_last);
        Shortfall {
            need: progress.need - points * i16::from(self.side.contains(Seat::new(winner))),
            shutout: progress.shutout.filter(|shutout| shutout.seat.index() != winner),
        }
    }

    #[inline]
    fn judge(&self, Shortfall { need, shutout }: Shortfall, outlook: &Outlook) -> Verdict {
        let is_over = outlook.rest.tricks == 0;
        let all = self.count(outlook.rest) + self.last_trick * i16::from(!is_over);
        let sure = self.count(outlook.sure);
        let is_ours = self.side.contains(Seat::new(outlook.master));
        let (least, most) = if is_ours { (sure, all) } else { (0, all - sure) };
        let by_points = (need <= least || need > most).then_some(need <= least);
        match (by_points, shutout.map(|shutout| shutout.reached)) {
            (_, Some(reached)) if is_over => Verdict::Settled(reached),
            (Some(reached), other) if other != Some(!reached) => Verdict::Settled(reached),
            (_, other) => {
                Verdict::Open { key: other.is_some().into(), flag: other == Some(true), need }
            }
        }
    }
}
