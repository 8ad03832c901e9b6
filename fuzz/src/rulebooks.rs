//! Any rulebook at all, since none may make the reference panic.

use anp_reference::{Rule, Rulebook};

/// The standard or the repaired rules for three `seed`s in four, and otherwise those with a few, half
/// or nearly all of them switched.
pub(crate) fn any(seed: [u8; 2]) -> Rulebook {
    let share = match seed[0] % 16 {
        0..8 => return Rulebook::STANDARD,
        8..12 => return Rulebook::REPAIRED,
        12 | 13 => 16,
        14 => 128,
        _ => 240,
    };
    let key = u32::from(u16::from_le_bytes(seed)) << 8;
    // Fibonacci hashing spreads the choice evenly over the table.
    let is_chosen = |index: u32| (key ^ index).wrapping_mul(0x9e37_79b9) >> 24 < share;
    let chosen =
        (0..).zip(Rule::ALL.iter().chain(Rule::REPAIRS)).filter(|(index, _)| is_chosen(*index));
    chosen.fold(Rulebook::STANDARD, |rules, (_, rule)| {
        rules.with(*rule).or(rules.without(*rule)).unwrap_or(rules)
    })
}
