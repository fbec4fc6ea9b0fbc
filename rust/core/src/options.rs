//! A game's options as users give them, and the checks that turn them into rules.

use std::fmt;
use std::ops::RangeInclusive;

use thiserror::Error;

/// The highest score that a match can be played to.
pub const MAX_TARGET: i64 = 1_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    None,
    Flag(bool),
    Number(i64),
    Text(String),
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setting::None => f.write_str("None"),
            Setting::Flag(flag) => f.write_str(if *flag { "True" } else { "False" }),
            Setting::Number(number) => f.write_str(&crate::text::number(*number)),
            Setting::Text(text) => f.write_str(&crate::text::quote(text)),
        }
    }
}

#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{option} must be {allowed}, not {given}")]
pub struct OptionError {
    pub option: &'static str,
    pub allowed: String,
    pub given: Setting,
    /// The setting is of the wrong type, whatever its value.
    pub wrong_type: bool,
}

/// Named settings. One that is left out has its default.
#[derive(Clone, Debug, Default)]
pub struct Options(Vec<(String, Setting)>);

impl Options {
    pub fn with(mut self, name: &str, setting: Setting) -> Options {
        self.0.push((name.to_owned(), setting));
        self
    }

    fn get(&self, name: &str) -> Option<&Setting> {
        self.0.iter().rev().find(|(key, _)| key == name).map(|(_, setting)| setting)
    }

    /// The error for a setting of the right type that is not `allowed`.
    pub fn refuse(&self, option: &'static str, allowed: impl Into<String>) -> OptionError {
        let given = self.get(option).cloned().unwrap_or(Setting::None);
        OptionError { option, allowed: allowed.into(), given, wrong_type: false }
    }

    fn mistyped(&self, option: &'static str, allowed: impl Into<String>) -> OptionError {
        OptionError { wrong_type: true, ..self.refuse(option, allowed) }
    }

    pub fn flag(&self, name: &'static str, default: bool) -> Result<bool, OptionError> {
        match self.get(name) {
            None => Ok(default),
            Some(Setting::Flag(flag)) => Ok(*flag),
            Some(_) => Err(self.mistyped(name, "True or False")),
        }
    }

    /// A whole number that `fits`, which `allowed` puts in words.
    pub fn number_where(
        &self,
        name: &'static str,
        default: i64,
        allowed: &str,
        fits: impl Fn(i64) -> bool,
    ) -> Result<i64, OptionError> {
        match self.get(name) {
            None => Ok(default),
            Some(&Setting::Number(number)) if fits(number) => Ok(number),
            Some(Setting::Number(_)) => Err(self.refuse(name, allowed)),
            Some(_) => Err(self.mistyped(name, allowed)),
        }
    }

    pub fn number(
        &self,
        name: &'static str,
        default: i64,
        range: RangeInclusive<i64>,
    ) -> Result<i64, OptionError> {
        let allowed = format!("a whole number from {} to {}", range.start(), range.end());
        self.number_where(name, default, &allowed, |number| range.contains(&number))
    }

    /// A number from 1 to `most`, or none for no limit.
    pub fn limit(
        &self,
        name: &'static str,
        default: i64,
        most: i64,
    ) -> Result<Option<i64>, OptionError> {
        if self.get(name) == Some(&Setting::None) {
            return Ok(None);
        }
        let allowed = format!("None or a whole number from 1 to {most}");
        self.number_where(name, default, &allowed, |number| (1..=most).contains(&number)).map(Some)
    }

    /// The score that wins a match.
    pub fn target(&self, default: i64) -> Result<i64, OptionError> {
        self.number("target", default, 1..=MAX_TARGET)
    }

    /// Whether the setting is the text `other` and not the text `default`.
    pub fn switch(
        &self,
        name: &'static str,
        default: &str,
        other: &str,
    ) -> Result<bool, OptionError> {
        let allowed = format!("'{default}' or '{other}'");
        match self.get(name) {
            None => Ok(false),
            Some(Setting::Text(text)) if text == default || text == other => Ok(text == other),
            Some(Setting::Text(_)) => Err(self.refuse(name, allowed)),
            Some(_) => Err(self.mistyped(name, allowed)),
        }
    }
}
