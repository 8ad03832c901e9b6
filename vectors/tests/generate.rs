//! A generator that panics ends a user's campaign, so each is driven with any dice, for an adapter
//! that declares anything. The libFuzzer targets only try one that declares everything.

use anp_harness::ReferenceAdapter;
use anp_vectors::generate::{Dice, Repertoire, Script, Subject};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

fn any_repertoire() -> impl Strategy<Value = Repertoire> {
    let all = Repertoire::of(&ReferenceAdapter::new().hello());
    let (capabilities, suites) = (Vec::from_iter(all.capabilities), Vec::from_iter(all.suites));
    let sizes = (0..=capabilities.len(), 0..=suites.len());
    (subsequence(capabilities, sizes.0), subsequence(suites, sizes.1)).prop_map(|declared| {
        Repertoire {
            capabilities: declared.0.into_iter().collect(),
            suites: declared.1.into_iter().collect(),
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_script_becomes_a_request_of_its_subject(
        (subject, methods) in select(vec![
            (Subject::Text, &["canonicalize", "digest"][..]),
            (Subject::Object, &["verify"]),
            (Subject::History, &["replay"]),
            (Subject::Calls, &["settle"]),
        ]),
        repertoire in any_repertoire(),
        entropy in prop::collection::vec(any::<u8>(), 0..1500),
        mutations in 0..4,
    ) {
        let dice = &mut Dice::new(&entropy);
        let mut script = Script::generate(subject, &repertoire, dice);
        (0..mutations).for_each(|_| script.mutate(dice));
        prop_assert!(methods.contains(&script.rehearse().method));
    }
}
