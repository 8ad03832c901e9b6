//! A generator that panics ends a user's campaign, so each is driven with any dice, for an adapter
//! that declares anything. The libFuzzer targets only try one that declares everything.

use anp_harness::ReferenceAdapter;
use anp_reference::{HashAlgorithm, Rulebook};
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
            unbuilt: Default::default(),
            capabilities: declared.0.into_iter().collect(),
            suites: declared.1.into_iter().collect(),
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_script_makes_no_request_but_one_of_its_subject(
        (subject, methods) in select(vec![
            (Subject::Text, &["canonicalize", "digest"][..]),
            (Subject::Object, &["verify"]),
            (Subject::History, &["replay"]),
            (Subject::Calls, &["settle"]),
            (Subject::Signing, &["sign"]),
            (Subject::Reputation, &["verify_attestation", "verify_log", "score", "rank_sources"]),
            (Subject::Negotiation, &["negotiate", "respond"]),
        ]),
        repertoire in any_repertoire(),
        entropy in prop::collection::vec(any::<u8>(), 0..1500),
        mutations in 0..4,
    ) {
        let dice = &mut Dice::new(&entropy);
        let mut script = Script::generate(subject, &repertoire, dice);
        (0..mutations).for_each(|_| script.mutate(dice));
        let varied = script.varied(2, dice).unwrap_or(script.clone());
        let sequel = varied.sequel(None, &repertoire, dice);
        for script in [script, varied, sequel] {
            prop_assert!(script.rehearse().is_none_or(|request| methods.contains(&request.method)));
        }
    }
}

/// One that makes no request is passed over in silence, so a plot that had fallen out of step with
/// the format would only find less.
#[test]
fn nearly_every_new_script_makes_a_request() {
    let repertoire = Repertoire::of(&ReferenceAdapter::new().hello());
    for subject in [Subject::Object, Subject::History, Subject::Calls] {
        let is_lost = |seed: &u8| {
            Script::generate(subject, &repertoire, &mut Dice::new(&entropy(*seed)))
                .rehearse()
                .is_none()
        };
        let lost = Vec::from_iter((0..200).filter(is_lost));
        assert!(lost.len() <= 20, "{subject:?}: {lost:?}");
    }
}

#[test]
fn most_variations_and_sequels_make_a_request_of_their_own() {
    let repertoire = Repertoire::of(&ReferenceAdapter::new().hello());
    let (mut varied, mut sequels) = (0, 0);
    for seed in 0..100 {
        let entropy = entropy(seed);
        let dice = &mut Dice::new(&entropy);
        let script = Script::generate(Subject::History, &repertoire, dice);
        let Some(script) = script.linked(Rulebook::STANDARD) else { continue };
        let first = script.rehearse();
        let is_new = |other: Script| other.rehearse().is_some_and(|it| Some(it) != first);
        varied += usize::from(script.varied(3, dice).is_some_and(is_new));
        sequels += usize::from(is_new(script.sequel(None, &repertoire, dice)));
    }
    assert!(varied >= 60 && sequels >= 60, "{varied} and {sequels}");
}

fn entropy(seed: u8) -> Vec<u8> {
    let block = |index| HashAlgorithm::Sha384.digest([seed, index]).as_bytes().to_vec();
    (0..64).flat_map(block).collect()
}
