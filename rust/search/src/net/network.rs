//! All that is learned of one game, and the file that holds it.

use std::sync::OnceLock;

use forehand_core::testing::default_game;
use forehand_core::{Context, Phase, State};
use thiserror::Error;

use super::choices::choice_features;
use super::features::{self, FeatureWriter};
use super::layers::{Dense, Layers, NARROW, Row, WIDE};
use super::race::RaceWeights;
use super::viewpoint::Viewpoint;
use super::{Learnable, Line, Situation};
use crate::bots::objective::Objective;

/// The two parts of a deal, each of which has layers of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DealPart {
    /// Calls, discards and gifts.
    Opening,
    Play,
}

impl DealPart {
    pub const ALL: [DealPart; 2] = [DealPart::Opening, DealPart::Play];

    /// None once the deal is over.
    #[inline]
    pub fn of(phase: Phase) -> Option<DealPart> {
        match phase {
            Phase::Call | Phase::Discard => Some(DealPart::Opening),
            Phase::Play => Some(DealPart::Play),
            Phase::Over => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// By [`DealPart`].
    pub parts: [Layers; 2],
    pub race: RaceWeights,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the weights of {0} are damaged or were made for other features, so train them again")]
pub struct Mismatch(&'static str);

impl Network {
    #[inline]
    pub fn layers(&self, part: DealPart) -> &Layers {
        &self.parts[part as usize]
    }

    /// How many features the decisions of a game have between them, and how many their choices have.
    pub fn sizes<G: Learnable>() -> (usize, usize) {
        let game = default_game::<G>();
        let position = *State::shuffled(game, Context::standalone(&game), 0, 0).position();
        let situation = Situation::new(&Objective::payoff(game, &position));
        let line = Line::start(&situation, position);
        let (viewpoint, position) = Viewpoint::of(&line);
        (FeatureWriter::write(&line, &viewpoint, &position).count(), choice_features::<G>())
    }

    /// What a file begins with. Weights mean nothing under other features.
    fn header<G: Learnable>() -> Vec<u8> {
        let (features, choices) = Network::sizes::<G>();
        let sizes = [features, choices, WIDE, NARROW]
            .map(|size| u16::try_from(size).expect("a feature has 16 bits"));
        let numbers = [features::VERSION, G::FEATURES_VERSION].into_iter().chain(sizes);
        G::NAME.bytes().chain(numbers.flat_map(u16::to_le_bytes)).collect()
    }

    /// The header, each part's layers in order, and the weights of the race, all little-endian. A row
    /// follows a byte that says whether it is there, as most are all zero and are left out.
    pub fn to_bytes<G: Learnable>(&self) -> Vec<u8> {
        fn write_rows<const N: usize>(rows: &[Row<N>], bytes: &mut Vec<u8>) {
            for &Row(row) in rows {
                bytes.push((row != [0; N]).into());
                bytes.extend(row.map(i8::cast_unsigned).iter().filter(|_| row != [0; N]));
            }
        }
        let mut bytes = Network::header::<G>();
        for layers in &self.parts {
            write_rows(&layers.features, &mut bytes);
            for dense in &layers.dense {
                write_rows(&dense.weights, &mut bytes);
                bytes.extend(dense.biases.into_iter().flat_map(i32::to_le_bytes));
            }
            write_rows(&layers.choices, &mut bytes);
        }
        bytes.extend(self.race.0.into_iter().flat_map(f32::to_le_bytes));
        bytes
    }

    pub fn from_bytes<G: Learnable>(bytes: &[u8]) -> Result<Network, Mismatch> {
        let read = || {
            let mut reader = Reader(bytes.strip_prefix(&Network::header::<G>()[..])?);
            let parts =
                [reader.layers(Network::sizes::<G>())?, reader.layers(Network::sizes::<G>())?];
            let race = RaceWeights(reader.words()?.map(f32::from_le_bytes));
            reader.0.is_empty().then_some(Network { parts, race })
        };
        read().ok_or(Mismatch(G::NAME))
    }

    /// A network that has learned nothing, with weights up to `largest`.
    #[cfg(test)]
    pub fn random<G: Learnable>(largest: i8, rng: &mut forehand_core::Rng) -> Network {
        let rng = std::cell::RefCell::new(rng);
        let weight =
            || (rng.borrow_mut().below(2 * largest as usize + 1) as i32 - i32::from(largest)) as i8;
        let (features, choices) = Network::sizes::<G>();
        let layers = |_| Layers {
            features: (0..features).map(|_| Row([(); WIDE].map(|()| weight()))).collect(),
            dense: [WIDE, NARROW].map(|inputs| {
                Dense::new(
                    inputs,
                    |_, _| weight(),
                    [(); NARROW].map(|()| 100 * i32::from(weight())),
                )
            }),
            choices: (0..choices).map(|_| Row([(); NARROW].map(|()| weight()))).collect(),
        };
        Network { parts: DealPart::ALL.map(layers), race: RaceWeights::default() }
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&first, rest) = self.0.split_first_chunk()?;
        self.0 = rest;
        Some(first)
    }

    fn words<const N: usize>(&mut self) -> Option<[[u8; 4]; N]> {
        self.0.split_off(..4 * N)?.as_chunks().0.try_into().ok()
    }

    fn rows<const N: usize>(&mut self, count: usize) -> Option<Vec<Row<N>>> {
        let mut row =
            || Some(if self.bytes()? == [0] { [0; N] } else { self.bytes()?.map(u8::cast_signed) });
        (0..count).map(|_| row().map(Row)).collect()
    }

    fn dense(&mut self, inputs: usize) -> Option<Dense> {
        Some(Dense {
            weights: self.rows(inputs / 4)?,
            biases: self.words()?.map(i32::from_le_bytes),
        })
    }

    fn layers(&mut self, (features, choices): (usize, usize)) -> Option<Layers> {
        let features = self.rows(features)?;
        let dense = [self.dense(WIDE)?, self.dense(NARROW)?];
        Some(Layers { features, dense, choices: self.rows(choices)? })
    }
}

/// A file of weights in the library, which is read when it is first needed.
pub struct Shipped {
    bytes: &'static [u8],
    network: OnceLock<Network>,
}

impl Shipped {
    pub const fn new(bytes: &'static [u8]) -> Shipped {
        Shipped { bytes, network: OnceLock::new() }
    }

    #[inline]
    pub fn get<G: Learnable>(&self) -> &Network {
        self.network.get().unwrap_or_else(|| {
            // It is read outside the lock, which a fork at that moment would leave locked for good.
            let network =
                Network::from_bytes::<G>(self.bytes).unwrap_or_else(|error| panic!("{error}"));
            self.network.get_or_init(|| network)
        })
    }
}

#[cfg(test)]
mod tests {
    use forehand_core::{Purpose, Rng};

    use super::*;
    use crate::toy::{Fast, Toy};

    #[test]
    fn a_file_reads_back_the_same_and_any_other_is_refused() {
        type Game = Toy<Fast>;
        let mut network = Network::random::<Game>(127, &mut Rng::new(1, Purpose::Bot, 0));
        network.parts[0].features[3] = Row([0; WIDE]);
        let bytes = network.to_bytes::<Game>();
        assert!(Network::from_bytes::<Game>(&bytes) == Ok(network));
        let mut newer = bytes.clone();
        newer[<Game as forehand_core::Game>::NAME.len()] += 1;
        for other in [&newer[..], &bytes[..bytes.len() - 1], &[&bytes[..], &[0]].concat(), &[]] {
            assert!(Network::from_bytes::<Game>(other).is_err());
        }
    }
}
