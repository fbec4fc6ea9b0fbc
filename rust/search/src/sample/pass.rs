//! The quick way to undo a *pass*: one round of gifts, with no other card put down in the deal.

use forehand_core::{CardSet, Event, History, PerSeat, Rng, Seat, SeatSet, View};

use super::{Hidden, Pack};

/// The cards that one seat gave to another, one after the other.
#[derive(Clone, Copy, Debug)]
struct Packet {
    giver: Seat,
    receiver: Seat,
    /// The first one's place in the history.
    first: usize,
    count: usize,
    /// None unless the viewer gave or received them.
    known: CardSet,
}

#[derive(Clone, Debug)]
pub(super) struct Pass {
    viewer: Seat,
    packets: Vec<Packet>,
}

impl Pass {
    /// None unless all the cards put down in `view` were delivered together, one packet to a hand.
    pub fn of<G: Hidden>(view: &View<G>) -> Option<Pass> {
        let mut packets: Vec<Packet> = Vec::with_capacity(view.game.players());
        let (mut receivers, mut is_delivered) = (SeatSet::EMPTY, false);
        for (at, giver, event) in view.history.cards_put_down() {
            let Event::Give { to, card, delivers } = event else { return None };
            let known = card.into_iter().collect();
            match packets.last_mut() {
                _ if is_delivered => return None,
                Some(last)
                    if (last.giver, last.receiver, last.first + last.count) == (giver, to, at) =>
                {
                    (last.count, last.known) = (last.count + 1, last.known | known);
                }
                _ if receivers.contains(to) => return None,
                _ => packets.push(Packet { giver, receiver: to, first: at, count: 1, known }),
            }
            (receivers, is_delivered) = (receivers.with(to), delivers);
        }
        let is_whole = |packet: &Packet| [0, packet.count].contains(&packet.known.len());
        (is_delivered && packets.iter().all(is_whole))
            .then_some(Pass { viewer: view.seat, packets })
    }

    /// What [`undo_opening`](super::unwind::undo_opening) does, to the view's `history`.
    #[inline]
    pub fn undo<G: Hidden>(
        &self,
        history: &mut History<G>,
        hands: &mut PerSeat<CardSet>,
        rng: &mut Rng,
    ) {
        let (after, mut pack) = (*hands, Pack::EMPTY);
        for &Packet { giver, receiver, first, count, known } in &self.packets {
            let mut given = known;
            if giver != self.viewer {
                pack.fill(known.or(after[receiver]));
                for at in first..first + count {
                    let card = pack.next(rng);
                    history.set_card(at, Some(card));
                    given = given.with(card);
                }
            }
            hands[receiver] -= given;
            hands[giver] |= given;
        }
    }
}
