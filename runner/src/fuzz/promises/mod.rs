//! The models' safety properties, read off a request and one result alone.
//!
//! Each gives an adapter the benefit of every doubt, since to break one is a spec violation.

mod agreements;
mod payouts;

use anp_vectors::generate::{Request, deposits_and_balances};
use serde_json::Value;

use super::laws::{Breach, Law};

/// Every law that `result` breaks.
pub(super) fn breaches(request: &Request, result: &Value) -> Vec<Breach> {
    let mut breaches = agreements::breaches(request, result);
    breaches.extend(payouts::breaches(request, result));
    if let Some((deposited, held)) = deposits_and_balances(request, result)
        && deposited != held
    {
        let evidence = format!("{deposited} units were deposited, and its balances hold {held}");
        breaches.push(Breach { law: Law::Conservation, evidence });
    }
    breaches
}

pub(super) fn keeps(law: Law, request: &Request, result: &Value) -> bool {
    breaches(request, result).iter().all(|breach| breach.law != law)
}

#[cfg(test)]
mod tests;
