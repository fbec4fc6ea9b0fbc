//! The one list of games, and the types and macros that choose among them.

use forehand_core::testing::default_game;
use forehand_core::{Game, Match, OptionError, OptionSpec, Settings, State, View};
pub use forehand_games::euchre::Euchre;
pub use forehand_games::hearts::Hearts;
pub use forehand_games::klabberjass::Klabberjass;
pub use forehand_games::oh_hell::OhHell;
pub use forehand_games::pitch::Pitch;
pub use forehand_games::preference::Preference;
pub use forehand_games::spades::Spades;

/// The list of games. Calls the macro named in brackets with its arguments, then the list.
#[macro_export]
macro_rules! with_games {
    ([$($then:tt)*] $($arguments:tt)*) => {
        $($then)*! { $($arguments)* Euchre Pitch Preference Spades Klabberjass Hearts OhHell }
    };
}

/// Declares an enum with a variant for each game, holding `Of<that game>`, and `From` for each.
///
/// `any_game_enum! { #[derive(Clone)] pub enum AnyState of State }`
#[macro_export]
macro_rules! any_game_enum {
    ($(#[$meta:meta])* $vis:vis enum $name:ident of $of:ident) => {
        $crate::with_games! { [$crate::any_game_enum] @ [$(#[$meta])*] $vis $name $of }
    };
    (@ [$(#[$meta:meta])*] $vis:vis $name:ident $of:ident $($game:ident)*) => {
        $(#[$meta])*
        $vis enum $name {
            $($game($of<$crate::$game>),)*
        }

        $(impl From<$of<$crate::$game>> for $name {
            #[inline]
            fn from(value: $of<$crate::$game>) -> $name {
                $name::$game(value)
            }
        })*
    };
}

/// Chooses the game, once, and runs a body compiled for it.
///
/// `dispatch!(AnyState, &any, state => state.legal())`
#[macro_export]
macro_rules! dispatch {
    ($any:ident, $value:expr, $bind:pat => $body:expr) => {
        $crate::with_games! { [$crate::dispatch] @ $any ($value) ($bind) ($body) }
    };
    (@ $any:ident ($value:expr) ($bind:pat) ($body:expr) $($game:ident)*) => {
        match $value {
            $($any::$game($bind) => $body,)*
        }
    };
}

type Itself<G> = G;

any_game_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum AnyGame of Itself
}
any_game_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum AnyState of State
}
any_game_enum! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum AnyView of View
}
any_game_enum! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub enum AnyMatch of Match
}

macro_rules! registry {
    ($($game:ident)*) => {
        impl AnyGame {
            pub const NAMES: &[&str] = &[$($game::NAME),*];
            /// The names of the types, which the Python classes share.
            pub const CLASS_NAMES: &[&str] = &[$(stringify!($game)),*];
            /// Each game's [`CALLS`](Game::CALLS), in the order of [`NAMES`](AnyGame::NAMES).
            pub const CALLS: &[&[&str]] = &[$($game::CALLS),*];
            /// Each game's [`OPTIONS`](Game::OPTIONS), in the same order.
            pub const OPTIONS: &[&[OptionSpec]] = &[$($game::OPTIONS),*];

            /// Each game with its default options.
            pub fn defaults() -> impl Iterator<Item = AnyGame> {
                [$(AnyGame::$game(default_game())),*].into_iter()
            }

            /// The game called `name`, if there is one, under a user's `settings`.
            pub fn new(name: &str, settings: &Settings) -> Option<Result<AnyGame, OptionError>> {
                match name {
                    $($game::NAME => Some($game::new(settings).map(AnyGame::$game)),)*
                    _ => None,
                }
            }
        }
    };
}
with_games!([registry]);
