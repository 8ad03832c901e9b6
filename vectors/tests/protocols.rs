//! The cases outside the golden files: the repaired protocol's, and those for real tokens.

#![expect(
    clippy::unwrap_used,
    clippy::indexing_slicing,
    reason = "in a test, a panic is a failure"
)]

use anp_harness::{Hello, ReferenceAdapter};
use anp_reference::{Rule, Rulebook};
use anp_vectors::{Case, Miss, TestSuite, repaired, tokens};
use serde_json::{Value, json};

fn hello(has_tokens: bool) -> Hello {
    let mut hello = ReferenceAdapter::new().hello();
    hello.capabilities.extend(has_tokens.then(|| tokens::CAPABILITY.into()));
    hello
}

fn answer(suite: &TestSuite, case: &Case, rules: Rulebook) -> Value {
    ReferenceAdapter::with_rulebook(rules).answer(&case.method, &suite.params(case)).unwrap()
}

fn passes(suite: &TestSuite, case: &Case, rules: Rulebook, hello: &Hello) -> bool {
    suite.exchange(case, hello).unwrap().judge(&answer(suite, case, rules)).is_ok()
}

/// The binary's own test shows that the repaired reference passes all the others.
#[test]
fn only_stories_that_the_repairs_contradict_are_left_out() {
    let (suite, hello) = (TestSuite::embedded().unwrap(), hello(false));
    for (id, repairs) in repaired::contradicted() {
        let case = repaired::retold(suite.case(id).unwrap());
        assert!(repairs.len() == 1 && !passes(&suite, &case, Rulebook::REPAIRED, &hello), "{id}");
    }
}

#[test]
fn without_any_one_repair_a_story_of_its_own_fails() {
    let (suite, hello, cases) =
        (TestSuite::embedded().unwrap(), hello(false), repaired::own_cases().unwrap());
    for &repair in Rule::REPAIRS {
        let mut own = cases.iter().filter(|case| case.rules.contains(&repair));
        assert!(
            own.any(|case| !passes(
                &suite,
                case,
                Rulebook::REPAIRED.without(repair).unwrap(),
                &hello
            )),
            "{repair}"
        );
    }
}

/// As a bridge to a contract with no books would give it.
fn without_books(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("deficits");
    let balances = result["balances"].as_array_mut().unwrap();
    let booked = Vec::from_iter(
        balances.extract_if(.., |it| it["holder"] == "escrow" || it["holder"] == "bonds"),
    );
    let sum: u128 =
        booked.iter().map(|it| it["amount"].as_str().unwrap().parse::<u128>().unwrap()).sum();
    balances.extend(booked.first().map(|it| json!({"holder": "contract", "id": "", "asset": it["asset"], "amount": sum.to_string()})));
    result
}

#[test]
fn a_contract_with_no_books_passes_but_not_with_a_unit_missing() {
    let (suite, [with_books, real]) = (TestSuite::embedded().unwrap(), [false, true].map(hello));
    let extra = tokens::cases(suite.cases()).unwrap();
    let emptied = Vec::from_iter(extra.iter().filter(|case| case.id.ends_with("/emptied")));
    assert!(emptied.len() > 50 && extra.len() > emptied.len());

    let mut judged_by_the_sum = 0;
    for case in suite.cases().iter().filter(|case| case.method == "settle").chain(emptied) {
        let mut result = without_books(answer(&suite, case, Rulebook::STANDARD));
        let exchange = suite.exchange(case, &real).unwrap();
        assert_eq!(exchange.judge(&result), Ok(()), "{}", case.id);

        let expected = exchange.case().expect.to_string();
        if expected.contains(r#""holder":"escrow""#)
            && !expected.contains("$oneOf")
            && !expected.contains("$excludes")
        {
            assert!(
                suite.exchange(case, &with_books).unwrap().judge(&result).is_err(),
                "{}",
                case.id
            );
            result["balances"].as_array_mut().unwrap().last_mut().unwrap()["amount"] = "1".into();
            judged_by_the_sum += usize::from(exchange.judge(&result).is_err());
        }
    }
    assert!(judged_by_the_sum > 60, "{judged_by_the_sum}");
}

#[test]
fn only_an_adapter_with_tokens_may_decline_a_case_or_is_asked_about_them() {
    let (suite, declined) = (TestSuite::embedded().unwrap(), json!({"unsupported": "no slashing"}));
    let plain = suite.cases().iter().find(|case| case.method == "settle").unwrap();
    assert_eq!(
        suite.exchange(plain, &hello(true)).unwrap().judge(&declined),
        Err(Miss::Unsupported)
    );
    assert!(matches!(
        suite.exchange(plain, &hello(false)).unwrap().judge(&declined),
        Err(Miss::Malformed(_))
    ));

    let hostile = &tokens::cases(&[]).unwrap()[0];
    assert!(
        suite.exchange(hostile, &hello(false)).is_none()
            && suite.exchange(hostile, &hello(true)).is_some()
    );
}
