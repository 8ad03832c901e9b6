//! Putting one case to an adapter.

use std::slice;

use anp_vectors::features::Features;
use anp_vectors::{Case, Scenario, TestSuite};

use super::outcome::{Outcome, Verdict};
use crate::acting;
use crate::adapter::Adapter;

pub(super) fn put<'a>(suite: &TestSuite, case: &'a Case, adapter: &mut Adapter<'_>) -> Verdict<'a> {
    let hello = adapter.hello();
    if !case.is_supported_by(&hello.capabilities, &hello.suites) {
        return Verdict::new(case, Outcome::Unsupported);
    }
    let declared = Features::declared(hello);
    if let Some(scenario) = anp_vectors::acting::scenario(case) {
        let features = acting::features(&scenario, &case.rules);
        return Verdict::needing(case, features, declared, || act(case, &scenario, adapter));
    }
    let Some(exchange) = suite.exchange_whatever_its_features(case, hello) else {
        return Verdict::new(case, Outcome::Unsupported);
    };
    Verdict::needing(case, exchange.features(), declared, || {
        match adapter.call(&case.method, exchange.params()) {
            Ok(result) => Verdict::of_result(case, &exchange, &result),
            Err(fault) => Verdict::of_fault(case, &fault),
        }
    })
}

fn act<'a>(case: &'a Case, scenario: &Scenario, adapter: &mut Adapter<'_>) -> Verdict<'a> {
    Verdict::of_performance(case, &acting::perform(scenario, slice::from_mut(adapter), |_| 0))
}
