//! The cases of `act`. Each is a story with several requests, so none is among the golden files.

use crate::case::{Case, Unsigned};
use crate::scenario::{Mistake, Scenario, Signing};
use crate::stories;

/// The method of such a case.
pub const METHOD: &str = "act";
/// How the id of each of the suite's own begins.
pub const PREFIX: &str = "acting/";

/// The directed cases, the duties, and then the refusals.
pub fn cases() -> Result<Vec<Case>, Mistake> {
    let mut cases = Vec::new();
    for name in stories::ACTING {
        cases.extend(Scenario::cases(
            Scenario::read_all(stories::text(name))?,
            "",
            Signing::OnDemand,
        )?);
    }
    Ok(cases.into_iter().map(|case| Case { unsigned: Some(Unsigned::Story), ..case }).collect())
}

/// The stories that `interop` tells unless it is given others.
pub fn interop() -> Result<Vec<Scenario>, Mistake> {
    Scenario::read_all(stories::text(stories::INTEROP))
}

/// The story behind `case`, if agents have a part in it.
pub fn scenario(case: &Case) -> Option<Scenario> {
    match case.unsigned.as_ref().filter(|_| case.method == METHOD)? {
        Unsigned::Scenario(scenario) => Some(Scenario::clone(scenario)),
        Unsigned::Story | Unsigned::Variation => stories::scenario(&case.id),
    }
}
