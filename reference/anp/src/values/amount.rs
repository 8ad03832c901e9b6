//! Money as exact decimals. Nothing here rounds.

use std::hash::{Hash, Hasher};
use std::ops::{Add, Mul, Sub};
use std::{fmt, str::FromStr};

use bigdecimal::{BigDecimal, ToPrimitive};
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::spelling::Misspelt;

/// A decimal number. `0.5` and `0.50` are the same amount.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Amount(BigDecimal);

impl Amount {
    fn new(decimal: BigDecimal) -> Self {
        Self(decimal.normalized())
    }

    /// So many base `units` of an asset with so many `decimals`.
    pub fn from_units(units: u128, decimals: u8) -> Self {
        Self::new(BigDecimal::new(units.into(), decimals.into()))
    }

    /// The same in base units, unless that would round or overflow.
    pub fn to_units(&self, decimals: u8) -> Option<u128> {
        let units = &self.0 * BigDecimal::new(1.into(), -i64::from(decimals));
        units
            .is_integer()
            .then(|| units.with_scale(0).into_bigint_and_scale().0.to_u128())
            .flatten()
    }
}

/// An amount of one currency.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Money {
    /// How much.
    pub amount: Amount,
    /// Of what.
    pub currency: String,
}

impl Money {
    /// So much of `currency`.
    pub fn new(amount: Amount, currency: &str) -> Self {
        Self { amount, currency: currency.into() }
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.amount, self.currency)
    }
}

impl FromStr for Amount {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let misspelt =
            Misspelt::expected("a decimal amount of at most 80 characters, such as 0.50");
        let is_digits =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let (whole, fraction) = text.split_once('.').unwrap_or((text, "0"));
        let padded = whole.len() > 1 && whole.starts_with('0');
        if text.len() > 80 || !is_digits(whole) || !is_digits(fraction) || padded {
            return Err(misspelt);
        }
        text.parse().map(Self::new).map_err(|_| misspelt)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_plain_string())
    }
}

/// Amounts are kept normalised, so their digits can be hashed without being printed first.
impl Hash for Amount {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_bigint_and_scale().hash(state);
    }
}

macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for &Amount {
            type Output = Amount;

            fn $method(self, other: Self) -> Amount {
                Amount::new((&self.0).$method(&other.0))
            }
        }
    )*};
}

arithmetic!(Add add, Sub sub, Mul mul);
#[cfg(test)]
mod tests {
    use super::*;

    fn amount(text: &str) -> Amount {
        text.parse().unwrap()
    }

    #[test]
    fn arithmetic_is_exact() {
        assert_eq!(&amount("0.1") + &amount("0.20"), amount("0.3"));
        assert!(amount("1.000000000000000000000000000000001") > amount("1"));
        assert_eq!((&amount("1000") * &amount("0.92")).to_string(), "920");
    }

    #[test]
    fn base_units_are_exact_or_refused() {
        assert_eq!(amount("0.50").to_units(6), Some(500_000));
        assert_eq!(amount("0.0000005").to_units(6), None);
        assert_eq!(amount(&u128::MAX.to_string()).to_units(0), Some(u128::MAX));
        assert_eq!(amount(&u128::MAX.to_string()).to_units(1), None);
        assert_eq!(Amount::from_units(1_250_000, 6).to_string(), "1.25");
    }
}
