//! The letters that tell one creature's bodies from another's.

use skirmish_trace::{Header, Name, NameMap};

/// For each form: its initial, and if another has the same, one more letter that sets it apart.
pub fn monograms(header: &Header) -> NameMap<String> {
    let mut forms: Vec<Name> =
        header.creatures.iter().flat_map(|it| &it.forms).map(|form| form.name).collect();
    forms.sort();
    forms.dedup();
    forms.iter().copied().zip(set_apart(&forms)).collect()
}

fn set_apart(names: &[Name]) -> Vec<String> {
    let initials: Vec<String> =
        names.iter().map(|name| name.chars().take(1).flat_map(char::to_uppercase).collect()).collect();
    let mut chosen: Vec<String> = Vec::new();
    for (name, initial) in names.iter().zip(&initials) {
        let is_shared = initials.iter().filter(|other| *other == initial).count() > 1;
        let later_words = name.split(['_', '-', ' ']).skip(1).filter_map(|word| word.chars().next());
        let letters =
            later_words.chain(name.chars().skip(1).filter(|it| it.is_alphanumeric())).chain('a'..='z');
        let mut pairs = letters.take_while(|_| is_shared).map(|letter| format!("{initial}{letter}"));
        chosen.push(pairs.find(|pair| !chosen.contains(pair)).unwrap_or_else(|| initial.clone()));
    }
    chosen
}

/// The 2 of `soldier-2`.
pub fn ordinal(unit: Name) -> &'static str {
    let last = unit.as_str().rsplit_once('-').map_or("", |(_, last)| last);
    if last.bytes().all(|byte| byte.is_ascii_digit()) { last } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_those_that_share_an_initial_get_a_second_letter() {
        let names =
            ["goblin", "goblin_archer", "golem", "ogre", "warg", "wolf", "剣士", "剣聖"].map(Name::new);
        assert_eq!(set_apart(&names), ["Go", "Ga", "Gl", "O", "Wa", "Wo", "剣士", "剣聖"]);
    }
}
