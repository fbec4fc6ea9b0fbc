//! A game's options: their specs, a user's settings, and the check of one against the other.

use std::borrow::Cow;
use std::fmt;

use thiserror::Error;

use crate::text;

/// The highest score that a match can be played to.
pub const MAX_TARGET: i64 = 1_000_000_000;

/// The value of one option.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    None,
    Flag(bool),
    Number(i64),
    Text(Cow<'static, str>),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setting::None => f.write_str("None"),
            Setting::Flag(flag) => f.write_str(if *flag { "True" } else { "False" }),
            Setting::Number(number) => f.write_str(&text::number(*number)),
            Setting::Text(words) => f.write_str(&text::quote(words)),
        }
    }
}

/// The values that an option can have, other than none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed {
    Flag,
    /// The multiples of `step` from `least` to `most`.
    Range {
        least: i64,
        most: i64,
        step: i64,
    },
    Numbers(&'static [i64]),
    Texts(&'static [&'static str]),
}

/// All that users are told of one option.
///
/// ```
/// # use forehand_core::{OptionSpec, Setting};
/// let spec = OptionSpec::number("rounds", 2, 1, 9, "How many rounds.").or_none();
/// assert_eq!(spec.limits(), "None or a whole number from 1 to 9");
/// assert!(spec.check(&Setting::None).is_ok() && spec.check(&Setting::Number(0)).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionSpec {
    pub name: &'static str,
    pub default: Setting,
    pub allowed: Allowed,
    pub may_be_none: bool,
    /// One sentence.
    pub meaning: &'static str,
}

impl OptionSpec {
    pub const fn new(
        name: &'static str,
        default: Setting,
        allowed: Allowed,
        meaning: &'static str,
    ) -> OptionSpec {
        let may_be_none = matches!(default, Setting::None);
        OptionSpec { name, default, allowed, may_be_none, meaning }
    }

    pub const fn flag(name: &'static str, default: bool, meaning: &'static str) -> OptionSpec {
        OptionSpec::new(name, Setting::Flag(default), Allowed::Flag, meaning)
    }

    pub const fn number(
        name: &'static str,
        default: i64,
        least: i64,
        most: i64,
        meaning: &'static str,
    ) -> OptionSpec {
        OptionSpec::new(
            name,
            Setting::Number(default),
            Allowed::Range { least, most, step: 1 },
            meaning,
        )
    }

    pub const fn one_of(
        name: &'static str,
        default: i64,
        numbers: &'static [i64],
        meaning: &'static str,
    ) -> OptionSpec {
        OptionSpec::new(name, Setting::Number(default), Allowed::Numbers(numbers), meaning)
    }

    /// The first of `texts` is the default.
    pub const fn text(
        name: &'static str,
        texts: &'static [&'static str],
        meaning: &'static str,
    ) -> OptionSpec {
        OptionSpec::new(
            name,
            Setting::Text(Cow::Borrowed(texts[0])),
            Allowed::Texts(texts),
            meaning,
        )
    }

    pub const fn target(default: i64) -> OptionSpec {
        OptionSpec::number("target", default, 1, MAX_TARGET, "The score that wins a match.")
    }

    pub const fn or_none(mut self) -> OptionSpec {
        self.may_be_none = true;
        self
    }

    /// What it allows, as in "… must be 24, 28 or 32".
    pub fn limits(&self) -> String {
        let either = |items: Vec<String>| text::listing(&items, "or");
        let values = match self.allowed {
            Allowed::Flag => "True or False".into(),
            Allowed::Range { least, most, step: 1 } => {
                format!("a whole number from {least} to {most}")
            }
            Allowed::Range { least, most, step } => {
                format!("a multiple of {step} from {least} to {most}")
            }
            Allowed::Numbers(numbers) => either(numbers.iter().map(i64::to_string).collect()),
            Allowed::Texts(texts) => either(texts.iter().copied().map(text::quote).collect()),
        };
        if self.may_be_none { format!("None or {values}") } else { values }
    }

    pub fn check(&self, given: &Setting) -> Result<(), OptionError> {
        let refusal = |wrong_type| OptionError::Refused {
            option: self.name,
            allowed: self.limits(),
            given: given.clone(),
            wrong_type,
        };
        let fits = match (self.allowed, given) {
            (_, Setting::None) if self.may_be_none => true,
            (Allowed::Flag, Setting::Flag(_)) => true,
            (Allowed::Range { least, most, step }, Setting::Number(number)) => {
                (least..=most).contains(number) && number % step == 0
            }
            (Allowed::Numbers(numbers), Setting::Number(number)) => numbers.contains(number),
            (Allowed::Texts(texts), Setting::Text(given)) => texts.contains(&given.as_ref()),
            _ => return Err(refusal(true)),
        };
        if fits { Ok(()) } else { Err(refusal(false)) }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum OptionError {
    #[error("there is no {game} option called {}", text::quote(name))]
    Unknown { game: &'static str, name: String },
    #[error("{option} must be {allowed}, not {given}")]
    Refused {
        option: &'static str,
        allowed: String,
        given: Setting,
        /// The setting is of the wrong type, whatever its value.
        wrong_type: bool,
    },
}

/// Options by name, as a user gives them. One that is left out has its default.
pub type Settings = Vec<(String, Setting)>;

/// Settings that each fit a spec. Asking for one that has no spec, or by the wrong type, panics.
///
/// ```
/// # use forehand_core::{OptionSpec, Options, Setting};
/// let specs = [OptionSpec::target(10)];
/// assert_eq!(Options::check("demo", &specs, &vec![]).unwrap().number("target"), 10);
/// let typo = vec![("taget".to_owned(), Setting::Number(5))];
/// assert!(Options::check("demo", &specs, &typo).is_err());
/// ```
#[derive(Clone, Debug)]
pub struct Options<'a> {
    specs: &'a [OptionSpec],
    settings: &'a Settings,
}

impl<'a> Options<'a> {
    pub fn check(
        game: &'static str,
        specs: &'a [OptionSpec],
        settings: &'a Settings,
    ) -> Result<Options<'a>, OptionError> {
        for (name, setting) in settings {
            let spec = specs.iter().find(|spec| spec.name == name);
            spec.ok_or_else(|| OptionError::Unknown { game, name: name.clone() })?
                .check(setting)?;
        }
        Ok(Options { specs, settings })
    }

    fn spec(&self, name: &str) -> &'a OptionSpec {
        self.specs.iter().find(|spec| spec.name == name).expect("the option has a spec")
    }

    fn get(&self, name: &str) -> &'a Setting {
        let given = self.settings.iter().rfind(|(given, _)| given == name);
        given.map_or_else(|| &self.spec(name).default, |(_, setting)| setting)
    }

    /// The error for a setting that is not `allowed` beside the others.
    pub fn refuse(&self, option: &'static str, allowed: impl Into<String>) -> OptionError {
        let (allowed, given) = (allowed.into(), self.get(option).clone());
        OptionError::Refused { option, allowed, given, wrong_type: false }
    }

    /// Refuses `option`, unless it has its default, because of what `other` is.
    pub fn refuse_change(&self, option: &'static str, other: &str) -> Result<(), OptionError> {
        let usual = &self.spec(option).default;
        if self.get(option) == usual {
            return Ok(());
        }
        Err(self.refuse(option, format!("{usual} when {other} is {}", self.get(other))))
    }

    pub fn flag(&self, name: &str) -> bool {
        let &Setting::Flag(flag) = self.get(name) else { panic!("{name} is not a flag") };
        flag
    }

    pub fn number(&self, name: &str) -> i64 {
        let &Setting::Number(number) = self.get(name) else { panic!("{name} is not a number") };
        number
    }

    pub fn number_or_none(&self, name: &str) -> Option<i64> {
        (*self.get(name) != Setting::None).then(|| self.number(name))
    }

    pub fn text(&self, name: &str) -> &'a str {
        let Setting::Text(text) = self.get(name) else { panic!("{name} is not text") };
        text
    }

    pub fn text_or_none(&self, name: &str) -> Option<&'a str> {
        (*self.get(name) != Setting::None).then(|| self.text(name))
    }
}
