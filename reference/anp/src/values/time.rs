//! Instants and durations. Nothing here reads a clock.

use std::ops::{Add, Sub};
use std::{fmt, str::FromStr};

use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::{SignedDuration, Span};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::spelling::Misspelt;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);

/// An instant, written as RFC 3339.
///
/// It is counted from the epoch by hand because `jiff::Timestamp` ends just short of
/// `9999-12-31T23:59:59Z`, the usual way to say "never".
#[derive(
    Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, SerializeDisplay, DeserializeFromStr,
)]
pub struct Time(SignedDuration);

impl Time {
    /// The start of 1970, in UTC.
    pub const EPOCH: Self = Self(SignedDuration::ZERO);

    pub(crate) const MIN: Self = Self(SignedDuration::MIN);
    pub(crate) const MAX: Self = Self(SignedDuration::MAX);

    /// A JWT's NumericDate (RFC 7519 §2), which may be any number. One out of range is never reached.
    pub(crate) fn from_numeric_date(seconds: f64) -> Self {
        let bound = if seconds < 0.0 { Self::MIN } else { Self::MAX };
        SignedDuration::try_from_secs_f64(seconds).map_or(bound, Self)
    }
}

impl FromStr for Time {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let misspelt = Misspelt::expected("an RFC 3339 time, such as 2026-06-01T09:00:00Z");
        let pieces = Pieces::parse(text).map_err(|_| misspelt)?;
        let (Some(time), Some(offset)) = (pieces.time(), pieces.to_numeric_offset()) else {
            return Err(misspelt);
        };
        if !has_rfc_3339_layout(text) || offset.seconds().abs() >= 24 * 3600 {
            return Err(misspelt);
        }
        let local = pieces.date().to_datetime(time).duration_since(EPOCH);
        let utc = local - SignedDuration::from_secs(offset.seconds().into());
        // `jiff` reads any second 60 as 59, but only a UTC day's last minute can have one.
        let ends_a_day = utc.as_nanos().div_euclid(1_000_000_000).rem_euclid(86_400) == 86_399;
        if text.get(17..19) == Some("60") && !ends_a_day {
            return Err(misspelt);
        }
        Ok(Self(utc))
    }
}

/// `jiff` reads much of ISO 8601, of which only one layout is RFC 3339.
fn has_rfc_3339_layout(text: &str) -> bool {
    let generalise = |c: char| if c.is_ascii_digit() { '0' } else { c.to_ascii_uppercase() };
    let layout: String = text.chars().map(generalise).collect();
    layout.strip_prefix("0000-00-00T00:00:00").is_some_and(|rest| {
        let zone = rest.strip_prefix('.').map_or(rest, |rest| rest.trim_start_matches('0'));
        matches!(zone, "Z" | "+00:00" | "-00:00")
    })
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An offset can carry an instant out of the years that RFC 3339 can write in UTC.
        let widest = SignedDuration::from_mins(24 * 60 - 1);
        let (local, zone) = match EPOCH.checked_add(self.0) {
            Ok(utc) if utc.year() >= 0 => return write!(f, "{utc}Z"),
            _ if self.0.is_negative() => (self.0.saturating_add(widest), "+23:59"),
            _ => (self.0.saturating_sub(widest), "-23:59"),
        };
        let bound = if self.0.is_negative() { DateTime::MIN } else { DateTime::MAX };
        write!(f, "{}{zone}", EPOCH.checked_add(local).unwrap_or(bound))
    }
}

impl fmt::Debug for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, duration: Duration) -> Self {
        Self(self.0.saturating_add(duration.0))
    }
}

impl Sub<Duration> for Time {
    type Output = Self;

    fn sub(self, duration: Duration) -> Self {
        Self(self.0.saturating_sub(duration.0))
    }
}

impl Sub for Time {
    type Output = Duration;

    /// How long after `earlier` this is; zero if it is not.
    fn sub(self, earlier: Self) -> Duration {
        Duration(self.0.saturating_sub(earlier.0).max(SignedDuration::ZERO))
    }
}

/// A fixed length of time, written as ISO 8601 without months or years.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    SerializeDisplay,
    DeserializeFromStr,
)]
pub struct Duration(SignedDuration);

impl Duration {
    /// The least by which two times can differ.
    pub(crate) const INSTANT: Self = Self(SignedDuration::from_nanos(1));

    /// So many seconds.
    pub const fn seconds(seconds: u32) -> Self {
        Self(SignedDuration::from_secs(seconds as i64))
    }

    /// So many hours.
    pub const fn hours(hours: u32) -> Self {
        Self(SignedDuration::from_hours(hours as i64))
    }

    /// How many seconds fit in it.
    #[doc(hidden)]
    pub const fn whole_seconds(self) -> u64 {
        self.0.as_secs().unsigned_abs()
    }
}

/// Each unit's letter, its seconds, and the most digits that the schema allows it.
const UNITS: [(char, i64, u32); 5] =
    [('W', 604_800, 5), ('D', 86_400, 5), ('H', 3600, 6), ('M', 60, 9), ('S', 1, 9)];

impl FromStr for Duration {
    type Err = Misspelt;

    fn from_str(text: &str) -> Result<Self, Misspelt> {
        let misspelt = Misspelt::expected("a duration without months or years, such as P1DT12H");
        let span: Span = text.parse().map_err(|_| misspelt)?;
        // `jiff` also reads signs, fractions, lower case and a friendlier format of its own.
        let plain = text.bytes().all(|byte| byte.is_ascii_digit() || b"PWDTHMS".contains(&byte));
        let date_part = text.split('T').next().unwrap_or_default();
        let weeks_alone = !text.contains('W') || !text.contains(['D', 'T']);
        if !plain || !text.starts_with('P') || date_part.contains('M') || !weeks_alone {
            return Err(misspelt);
        }
        let is_too_long = |part: &str| {
            UNITS.iter().any(|(unit, _, digits)| {
                part.strip_suffix(*unit).is_some_and(|number| number.len() > *digits as usize)
            })
        };
        if text.split_inclusive(char::is_alphabetic).any(is_too_long) {
            return Err(misspelt);
        }
        let length = span.to_duration(jiff::SpanRelativeTo::days_are_24_hours());
        length.map(Self).map_err(|_| misspelt)
    }
}

impl fmt::Display for Duration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.as_hours() < 1_000_000 {
            return self.0.fmt(f);
        }
        // Too many hours for the schema, so each unit in turn takes all that its digits hold.
        let mut rest = self.0.as_secs();
        let [_, units @ ..] = UNITS;
        let [days, hours, minutes, seconds] = units.map(|(_, length, digits)| {
            let count = (rest / length).min(10_i64.pow(digits) - 1);
            rest -= count * length;
            count
        });
        write!(f, "P{days}DT{hours}H{minutes}M{}S", seconds + rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_an_instant_whatever_its_offset() {
        for (written, utc) in [
            ("2026-06-01T11:00:00+02:00", "2026-06-01T09:00:00Z"),
            ("2026-06-01t09:00:00.250z", "2026-06-01T09:00:00.25Z"),
            ("2026-06-01T09:00:00-00:00", "2026-06-01T09:00:00Z"),
            ("2016-12-31T23:59:60Z", "2016-12-31T23:59:59Z"),
            ("9999-12-31T23:59:59Z", "9999-12-31T23:59:59Z"),
            ("9999-12-31T23:30:00-01:00", "9999-12-31T00:31:00-23:59"),
            ("0000-01-01T00:30:00+01:00", "0000-01-01T23:29:00+23:59"),
        ] {
            assert_eq!(written.parse::<Time>().unwrap().to_string(), utc);
        }
    }

    #[test]
    fn other_layouts_and_impossible_dates_are_refused() {
        for text in [
            "2026-06-01",
            "2026-06-01T09:00:00",
            "2026-06-01 09:00:00Z",
            "2026-06-01T09:00Z",
            "20260601T090000Z",
            "2026-06-01T09:00:00,5Z",
            "2026-06-01T09:00:00.Z",
            "2026-06-01T09:00:60Z",
            "2026-06-01T09:00:00+24:00",
            "2026-06-01T09:00:00Z[UTC]",
            "2026-02-29T09:00:00Z",
        ] {
            assert!(text.parse::<Time>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_duration_is_read_to_its_end() {
        for (text, seconds) in [("PT2H5S", 7205), ("P1DT1M", 86_460), ("P2W", 1_209_600)] {
            assert_eq!(text.parse(), Ok(Duration::seconds(seconds)));
        }
        for text in ["P", "PT", "P3DT", "PT2H30", "P1M", "P0M", "P1Y", "P1W1D", "-PT1H", "PT0.5S"] {
            assert!(text.parse::<Duration>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_longest_duration_that_the_schema_admits_is_read_and_written() {
        for text in ["P99999DT999999H999999999M999999999S", "P99999W", "PT999999H60M"] {
            let duration: Duration = text.parse().unwrap();
            assert_eq!(duration.to_string().parse(), Ok(duration));
        }
        for text in ["P100000W", "P000001D", "PT1000000H", "PT1000000000M", "PT1000000000S"] {
            assert!(text.parse::<Duration>().is_err(), "{text}");
        }
    }
}
