//! Prices, in whole minor units.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::Misspelt;
use crate::spelling::integer;

/// So many minor units of a currency: 4800 of `USD` is 48 dollars.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    /// At most 2^53 - 1.
    #[serde(deserialize_with = "integer")]
    pub amount: u64,
    /// What it counts.
    pub currency: Currency,
}

impl Price {
    /// The amount in major units, if ISO 4217 says how many decimals those have.
    pub(crate) fn decimal(&self) -> Option<String> {
        let decimals = iso_currency::Currency::from_code(self.currency.code())?.exponent()?;
        let unit = 10_u64.checked_pow(decimals.into())?;
        Some(match usize::from(decimals) {
            0 => self.amount.to_string(),
            width => format!("{}.{:0width$}", self.amount / unit, self.amount % unit),
        })
    }
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.decimal() {
            Some(decimal) => format!("{decimal} {}", self.currency),
            None => format!("{} minor units of {}", self.amount, self.currency),
        })
    }
}

/// A currency's code: three capital letters.
#[derive(
    Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Currency([u8; 3]);

impl Currency {
    fn code(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl FromStr for Currency {
    type Err = Misspelt;

    fn from_str(code: &str) -> Result<Self, Misspelt> {
        let letters = <[u8; 3]>::try_from(code.as_bytes()).ok();
        letters
            .filter(|letters| letters.iter().all(u8::is_ascii_uppercase))
            .map(Self)
            .ok_or(Misspelt::expected("a currency of three capital letters, such as USD"))
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.code())
    }
}

impl fmt::Debug for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
