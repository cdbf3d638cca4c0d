//! Dice as a tabletop game writes them: `d6`, `2d6+3`, `4D8 - 1`.

use skirmish_sim::defs::Roll;

use crate::limits;

/// `None` for text that is no attempt at dice. An error is the fault, to follow the text in a sentence.
pub fn parse(text: &str) -> Option<Result<Roll, String>> {
    let text: String = text.chars().filter(|c| !c.is_whitespace()).map(crate::scalar::narrow).collect();
    let (count, rest) = text.split_once(['d', 'D'])?;
    let is_attempt = count.chars().all(|c| c.is_ascii_digit() || "+-.".contains(c))
        && if count.is_empty() {
            rest.starts_with(|c: char| c.is_ascii_digit())
        } else {
            !rest.starts_with(char::is_alphabetic)
        };
    is_attempt.then(|| read(count, rest))
}

fn read(count: &str, rest: &str) -> Result<Roll, String> {
    let (sides, bonus) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
    let whole = |digits: &str, most: usize| {
        digits
            .parse::<u16>()
            .ok()
            .filter(|&number| (1..=most).contains(&number.into()) && !digits.starts_with('+'))
    };
    if bonus.contains(['d', 'D']) {
        return Err("has two sorts of dice: give the second as a `damage` effect".into());
    }
    let count = if count.is_empty() { Some(1) } else { whole(count, limits::DICE) };
    let bonus = if bonus.is_empty() {
        Some(0.0)
    } else {
        bonus.parse::<f32>().ok().filter(|bonus| bonus.abs() <= 1e9)
    };
    Ok(Roll {
        count: count
            .ok_or(format!("needs a whole number of dice before the `d`, from 1 to {}", limits::DICE))?,
        sides: whole(sides, limits::SIDES)
            .ok_or(format!("needs a whole number of sides after the `d`, from 1 to {}", limits::SIDES))?,
        bonus: bonus.ok_or("needs one number after its `+` or `-`")?,
    })
}
