//! Exact numbers, and how a scenario writes them.

use anp_reference::Amount;
use num_rational::BigRational;
use num_traits::Pow;

/// A probability, or a sum of money in base units.
pub(super) type Exact = BigRational;

/// The basis points in a whole.
pub(super) const WHOLE: u128 = 10_000;

pub(super) fn whole(number: u128) -> Exact {
    Exact::from_integer(number.into())
}

pub(super) fn of_bps(bps: u128) -> Exact {
    whole(bps) / whole(WHOLE)
}

pub(super) fn power_of_ten(exponent: u8) -> Exact {
    Pow::pow(whole(10), exponent)
}

/// "2.5%" as a share of one. `None` past twelve decimals.
pub(super) fn percentage(text: &str) -> Option<Exact> {
    let units = text.strip_suffix('%')?.parse::<Amount>().ok()?.to_units(12)?;
    Some(whole(units) / power_of_ten(14))
}

/// "2.5%" as 250. `None` if it is no whole number of basis points.
pub(super) fn bps(text: &str) -> Option<u128> {
    text.strip_suffix('%')?.parse::<Amount>().ok()?.to_units(2)
}

/// 250 as "2.5".
pub(super) fn per_cent(bps: u128) -> Amount {
    Amount::from_units(bps, 2)
}

/// "0.50" or "500 units", in base units.
pub(super) fn units(text: &str, decimals: u8) -> Option<u128> {
    match text.strip_suffix(" units").or(text.strip_suffix(" unit")) {
        Some(units) => units.parse().ok(),
        None => text.parse::<Amount>().ok()?.to_units(decimals),
    }
}
