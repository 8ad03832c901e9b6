//! What the analysis found. Its names and words may quote the scenario.

use std::fmt;

use num_traits::{Signed, Zero};
use serde::{Serialize, Serializer};

use super::exact::{Exact, power_of_ten};

/// Whether honesty pays in one deal. Amounts are in base units.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// The name of the party that does the work.
    pub provider: String,
    /// The name of the party that pays.
    pub payer: String,
    /// The escrow's asset.
    pub currency: String,
    /// How many decimals it has.
    pub decimals: u8,
    /// The escrow.
    pub escrow: Number,
    /// What an assert or a dispute stakes.
    pub bond: Number,
    /// The arbiter's fee.
    pub fee: Number,
    /// Every assumption, given or not.
    pub assumptions: Vec<Assumption>,
    /// What the scenario has and the game does not play.
    pub left_out: Vec<String>,
    /// Each claim that somebody has the chance to break in this deal.
    pub claims: Vec<Verdict>,
    /// The names of the other claims.
    pub not_arising: Vec<&'static str>,
    /// What it takes for every claim to hold.
    pub break_even: Vec<BreakEven>,
    /// How many scenarios were played on the reference.
    pub scenarios: usize,
    /// The claims over other bonds and escrows, if that was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub region: Vec<Point>,
}

/// Something that the terms do not say.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assumption {
    /// Its key under `assumptions`.
    pub name: &'static str,
    /// As a scenario writes it.
    pub value: String,
    /// Whether the scenario left it out.
    pub is_default: bool,
}

/// How one claim fares.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// Such as `false-assert-loses`.
    pub name: &'static str,
    /// Such as "9.4, 11".
    pub section: &'static str,
    /// The claim, in a sentence.
    pub statement: &'static str,
    /// Whether the text makes it. Otherwise it is our reading of the text's aims.
    pub is_in_the_text: bool,
    /// Whether no deviation gains anything.
    pub holds: bool,
    /// The one that gains most, or loses least.
    pub deviation: Deviation,
    /// What it takes for it to hold.
    pub break_even: Vec<BreakEven>,
}

/// A dishonest choice, and what comes of it if both then do what is best for themselves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Deviation {
    /// Who makes it.
    pub by: String,
    /// What that party expects to gain by it.
    pub gain: Number,
    /// What has happened before.
    pub lead_up: Vec<String>,
    /// The choice.
    pub act: String,
    /// The best honest choice, from which every gain is measured.
    pub instead_of: String,
    /// What each expects to gain.
    pub gains: Gains,
    /// Every way in which it can end, the likeliest first.
    pub endings: Vec<Ending>,
}

/// One way in which a deviation can end.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Ending {
    /// From 0 to 1.
    pub chance: Number,
    /// What happens.
    pub steps: Vec<String>,
    /// What each then gains.
    pub gains: Gains,
}

/// A party in league with the arbiter has the arbiter's gain in its own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Gains {
    /// The provider's.
    pub provider: Number,
    /// The payer's.
    pub payer: Number,
}

/// Something that can be changed to make honesty pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lever {
    /// What an assert or a dispute stakes, as a share of the escrow.
    Bond,
    /// How often a party sees an assert in time.
    Watching,
    /// The share of a forfeited bond that is burned.
    Burn,
    /// What being shown in the wrong costs, as a share of the escrow.
    Reputation,
}

/// The least value of a lever at which honesty wins, all else being equal.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BreakEven {
    /// Which lever.
    pub lever: Lever,
    /// In basis points. `None` if no value that was tried will do.
    pub least_bps: Option<u128>,
    /// For a bond, that share of the escrow in base units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub least_amount: Option<Number>,
    /// A higher value at which honesty loses again.
    pub fails_again_bps: Option<u128>,
    /// The highest value that was tried.
    pub tried_up_to_bps: u128,
}

/// The same deal with another escrow and bond.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Point {
    /// The escrow.
    pub escrow: Number,
    /// The bond, in basis points of it.
    pub bond_bps: u128,
    /// Whether these are the deal's own.
    pub is_the_deal: bool,
    /// The names of the claims that fail.
    pub failing: Vec<&'static str>,
}

/// An exact number. It is displayed, and serialized, as a string such as `-7/2` or `40`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(pub(super) Exact);

impl Number {
    /// The number times ten to the `exponent`, to at most so many decimal `places`. Only zero
    /// is written as zero.
    pub fn decimal(&self, exponent: i16, places: u8) -> String {
        let shift = power_of_ten(exponent.unsigned_abs().try_into().unwrap_or(u8::MAX));
        let shifted = if exponent < 0 { &self.0 / shift } else { &self.0 * shift };
        let mut places = places;
        let rounded = |places| (shifted.abs() * power_of_ten(places)).round().to_integer();
        while !shifted.is_zero() && rounded(places).is_zero() && places < u8::MAX {
            places += 1;
        }
        let digits = format!("{:0>width$}", rounded(places), width = usize::from(places) + 1);
        let (whole, fraction) = digits.split_at(digits.len() - usize::from(places));
        let sign = if shifted.is_negative() { "-" } else { "" };
        format!("{sign}{whole}.{}", fraction.trim_end_matches('0')).trim_end_matches('.').into()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        output.collect_str(self)
    }
}
