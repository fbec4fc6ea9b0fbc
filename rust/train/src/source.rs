//! Writing fitted numbers into the source, and leaving the rest of its text as it is.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::stats::Summary;

/// New numbers for one name.
pub struct Change {
    /// From the top of the workspace.
    pub file: PathBuf,
    pub name: &'static str,
    pub old: Vec<f64>,
    pub new: Vec<f64>,
}

/// The top of the repository.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in rust/")
}

/// Prints the names whose numbers differ.
pub fn print(changes: &[Change]) {
    let list = |numbers: &[f64]| numbers.iter().map(f64::to_string).collect::<Vec<_>>().join(" ");
    for Change { name, old, new, .. } in changes.iter().filter(|change| change.old != change.new) {
        println!("  {name}: {} → {}", list(old), list(new));
    }
}

/// Whether the interval of a `gain` on the test deals is above zero. If not, it says so.
pub fn is_worth_writing(gain: Summary) -> bool {
    if gain.mean <= gain.margin() {
        println!("wrote nothing, as the test deals show no clear gain");
        return false;
    }
    true
}

/// Makes `changes` if the interval of their `gain` on the test deals is above zero. No file is
/// touched unless every name still has its old numbers.
pub fn write_if_better(changes: &[Change], gain: Summary) -> Result<()> {
    if !is_worth_writing(gain) {
        return Ok(());
    }
    for (path, text) in rewritten(changes)? {
        fs::write(&path, text).map_err(|error| format!("{}: {error}", path.display()))?;
        println!("wrote {}", path.display());
    }
    Ok(())
}

/// The text that each file would have after `changes`.
pub fn rewritten(changes: &[Change]) -> Result<BTreeMap<PathBuf, String>> {
    let mut texts = BTreeMap::new();
    for Change { file, name, old, new } in changes {
        let path = workspace().join(file);
        let text = texts.remove(&path).map_or_else(|| fs::read_to_string(&path), Ok);
        let text = text.map_err(Into::into).and_then(|text| replace(&text, name, old, new));
        texts.insert(path, text.map_err(|error| format!("{}: {error}", file.display()))?);
    }
    Ok(texts)
}

/// `source` with `new` in the place of the numbers `old` that it gives to `name`.
fn replace(source: &str, name: &str, old: &[f64], new: &[f64]) -> Result<String> {
    let places = literals(source, name).ok_or_else(|| format!("{name} is not declared here"))?;
    let found = places.iter().map(|place| source[place.clone()].parse().ok());
    if !found.eq(old.iter().copied().map(Some)) {
        return Err(format!("{name} has changed since this program was built").into());
    }
    let mut text = source.to_owned();
    for (place, number) in places.into_iter().zip(new).rev() {
        let is_float = source[place.clone()].contains('.');
        text.replace_range(
            place,
            &if is_float { format!("{number:?}") } else { number.to_string() },
        );
    }
    Ok(text)
}

/// Where the numbers are between the `=` and the `;` of the declaration of `name`.
fn literals(source: &str, name: &str) -> Option<Vec<Range<usize>>> {
    // Comments become spaces, so that a place in the code is the same place in the source.
    let blank = |line: &str| {
        let (code, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
        code.to_owned() + &" ".repeat(comment.len())
    };
    let code: String = source.split_inclusive('\n').map(blank).collect();
    let declared = [":", " ="].iter().find_map(|next| code.find(&format!(" {name}{next}")))?;
    let mut at = declared + code[declared..].find('=')?;
    let value = &code[at..at + code[at..].find(';')?];
    let mut places = Vec::new();
    for word in value.split(|letter| "=[], \r\n".contains(letter)) {
        if !word.is_empty() {
            places.push(at..at + word.len());
        }
        at += word.len() + 1;
    }
    Some(places)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOURCE: &str = "
        /// Not the LEADS: 7 = 8; é
        pub const OTHER_LEADS: f64 = 0.5;
        pub static LEADS: [[i8; 2]; 2] = [
            [1, -20], // the top 2; or 3
            [0, 4],
        ];
        BASE = -3;
    ";

    #[test]
    fn only_the_numbers_of_the_name_change_and_they_can_be_put_back() {
        let (old, new) = ([1.0, -20.0, 0.0, 4.0], [-100.0, 2.0, 0.0, 5.0]);
        let text = replace(SOURCE, "LEADS", &old, &new).unwrap();
        assert_eq!(text, SOURCE.replace("[1, -20]", "[-100, 2]").replace("[0, 4]", "[0, 5]"));
        assert_eq!(replace(&text, "LEADS", &new, &old).unwrap(), SOURCE);
        assert_eq!(
            replace(SOURCE, "OTHER_LEADS", &[0.5], &[1.0]).unwrap(),
            SOURCE.replace("0.5", "1.0")
        );
        assert_eq!(replace(SOURCE, "BASE", &[-3.0], &[9.0]).unwrap(), SOURCE.replace("-3", "9"));
    }

    #[test]
    fn a_source_that_has_changed_is_refused() {
        let error = |name, old| replace(SOURCE, name, &[old], &[1.0]).unwrap_err().to_string();
        assert_eq!(error("BASE", 3.0), "BASE has changed since this program was built");
        assert_eq!(error("ACE", 3.0), "ACE is not declared here");
    }
}
