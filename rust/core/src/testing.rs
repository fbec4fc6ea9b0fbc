//! Games and deals drawn at random, for tests and for fitting.

use crate::{Allowed, Context, Game, OptionSpec, Rng, Seat, Setting, Settings, State};

/// The game with its default options.
pub fn default_game<G: Game>() -> G {
    G::new(&Settings::new()).expect("the defaults go together")
}

/// The game with a random value for every option. A value that is refused beside the others goes back
/// to its default, so that options which conflict with many others are still drawn often.
pub fn random_game<G: Game>(rng: &mut Rng) -> G {
    let mut specs: Vec<_> = G::OPTIONS.iter().collect();
    let mut settings = Settings::new();
    while !specs.is_empty() {
        let spec = specs.swap_remove(rng.below(specs.len()));
        let mut values = usual_values(spec);
        settings.push((spec.name.to_owned(), values.swap_remove(rng.below(values.len()))));
        if G::new(&settings).is_err() {
            settings.pop();
        }
    }
    G::new(&settings).expect("each setting was taken beside those before it")
}

/// `count` draws of [`random_game`], of the game that `_like` is.
pub fn variants<G: Game>(_like: G, count: usize, rng: &mut Rng) -> Vec<G> {
    (0..count).map(|_| random_game(rng)).collect()
}

/// A fresh deal, with any dealer and any number.
pub fn random_deal<G: Game>(game: G, rng: &mut Rng) -> State<G> {
    let dealer = Seat::new(rng.below(game.players()));
    let context = Context { dealer, ..Context::standalone(&game) }.at_index(&game, rng.word());
    State::shuffled(game, context, rng.word(), 0)
}

/// All that an option allows or, from a long range, its lowest values and some near the default.
fn usual_values(spec: &OptionSpec) -> Vec<Setting> {
    let mut values: Vec<Setting> = match (spec.allowed, &spec.default) {
        (Allowed::Flag, _) => [false, true].map(Setting::Flag).into(),
        (Allowed::Texts(texts), _) => {
            texts.iter().map(|&text| Setting::Text(text.into())).collect()
        }
        (Allowed::Numbers(numbers), _) => numbers.iter().copied().map(Setting::Number).collect(),
        (Allowed::Range { least, most, step }, &Setting::Number(usual)) if most - least > 16 => {
            [least, least + 2 * step, usual / 2, usual, usual, 5 * usual]
                .map(Setting::Number)
                .into()
        }
        (Allowed::Range { most, .. }, Setting::None) if most < 0 => {
            [most, 200 * most].map(Setting::Number).into()
        }
        (Allowed::Range { least, most, .. }, _) => {
            (least..=most).take(16).map(Setting::Number).collect()
        }
    };
    values.push(Setting::None);
    values.retain(|value| spec.check(value).is_ok());
    values
}
