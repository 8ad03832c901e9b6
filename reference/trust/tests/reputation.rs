//! What a farm of keys can and cannot do, and the laws that hold of every small graph.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use agent_trust::Claim::{DataCorrect, DataWrong};
use agent_trust::{Attestation, Claim, KeyId, Observer, Scores, SigningKey};

fn key(number: u32) -> SigningKey {
    let mut seed = [0; 32];
    seed[..4].copy_from_slice(&number.to_le_bytes());
    SigningKey::from_seed(&seed)
}

fn says(signer: &SigningKey, claim: Claim, subject: KeyId) -> Attestation {
    Attestation::sign(signer, subject, claim, "https://example.com/".parse().unwrap(), 0).unwrap()
}

#[test]
fn a_farm_of_ten_thousand_fresh_keys_changes_nothing() {
    let [root, customer, shop] = [0, 1, 2].map(key);
    let honest = [says(&root, DataCorrect, customer.id()), says(&customer, DataCorrect, shop.id())];
    let farm: Vec<_> = (10..10_010).map(key).collect();
    let neighbours = farm.iter().zip(farm.iter().cycle().skip(1));
    let attack: Vec<_> = neighbours
        .flat_map(|(key, next)| {
            [says(key, DataWrong, shop.id()), says(key, DataCorrect, next.id())]
        })
        .collect();

    let observer = Observer::trusting([root.id()]);
    let (before, after) =
        (observer.score(&honest, 0), observer.score(honest.iter().chain(&attack), 0));
    assert_eq!(before.of(shop.id()), 571_428);
    assert_eq!(after.ranking().len(), 10_003);
    assert!(after.ranking().into_iter().all(|(key, score)| score == before.of(key)));

    let explained = after.explain(shop.id());
    assert_eq!((explained[0].attestation, explained[0].weight), (&honest[1], 333_332));
    assert_eq!(explained.iter().filter(|part| part.weight == 0).count(), 10_000);
}

#[test]
fn one_endorsed_key_can_vouch_for_a_farm_unless_trust_is_divided() {
    let [root, farmer, shop] = [0, 1, 2].map(key);
    let honest = [says(&root, DataCorrect, shop.id()), says(&root, DataCorrect, farmer.id())];
    let member =
        |key: SigningKey| [says(&farmer, DataCorrect, key.id()), says(&key, DataWrong, shop.id())];
    let farm: Vec<_> = (10..1010).map(key).flat_map(member).collect();
    let mut observer = Observer::trusting([root.id()]);

    let shop_after = |observer: &Observer, size: usize| {
        observer.score(honest.iter().chain(&farm[..2 * size]), 0).of(shop.id())
    };
    assert_eq!(shop_after(&observer, 0), 666_666);
    assert!(shop_after(&observer, 8) < Scores::NEUTRAL);
    assert!(shop_after(&observer, 1000) < 14_000);

    // Divided, a farm of any size does less harm than the farmer's own complaint would.
    observer.weights.divide_trust = true;
    let complaint = says(&farmer, DataWrong, shop.id());
    let floor = observer.score(honest.iter().chain([&complaint]), 0).of(shop.id());
    assert_eq!(floor, 555_555);
    assert!([1, 8, 1000].into_iter().all(|size| shop_after(&observer, size) > floor));
}

#[test]
fn a_ring_lifts_its_one_endorsed_member_unless_trust_is_divided() {
    let (root, ring) = (key(0), Vec::from_iter((1..=10).map(key)));
    let mut said = vec![says(&root, DataCorrect, ring[0].id())];
    for signer in &ring {
        let others = ring.iter().map(SigningKey::id).filter(|other| *other != signer.id());
        said.extend(others.map(|other| says(signer, DataCorrect, other)));
    }
    let mut observer = Observer::trusting([root.id()]);
    assert_eq!(observer.score(&said, 0).of(ring[0].id()), 900_061);
    observer.weights.divide_trust = true;
    assert_eq!(observer.score(&said, 0).of(ring[0].id()), 670_196);
}

/// A root and three other keys, with silence, praise or a complaint from each about each other key.
#[test]
fn laws_hold_of_all_19_683_small_graphs() {
    let keys = [0, 1, 2, 3].map(key);
    let pairs = (0..4).flat_map(|signer| (1..4).map(move |subject| (signer, subject)));
    let choices: Vec<_> = pairs
        .filter(|(signer, subject)| signer != subject)
        .map(|(signer, subject)| {
            [DataCorrect, DataWrong].map(|claim| says(&keys[signer], claim, keys[subject].id()))
        })
        .collect();
    let ids = keys.map(|key| key.id());
    let (observer, rootless) = (Observer::trusting([ids[0]]), Observer::trusting([]));

    for graph in 0..3_usize.pow(9) {
        let digits = (0..9).map(|place| graph / 3_usize.pow(place) % 3);
        let said: Vec<_> =
            choices.iter().zip(digits).filter_map(|(choice, digit)| choice.get(digit)).collect();
        let score = |observer: &Observer, said: Vec<&Attestation>| {
            let scores = observer.score(said, 0);
            ids.map(|id| scores.of(id))
        };
        let scores = score(&observer, said.clone());
        assert!(scores.iter().skip(1).all(|score| (1..Scores::FULL).contains(score)));
        assert_eq!(score(&observer, said.iter().rev().chain(&said).copied().collect()), scores);
        assert_eq!(score(&rootless, said.clone()), [Scores::NEUTRAL; 4]);

        let mut reached = vec![ids[0]];
        for _ in 0..3 {
            let praised = said
                .iter()
                .filter(|said| said.claim() == DataCorrect && reached.contains(&said.signer()));
            reached.extend(Vec::from_iter(praised.map(|said| said.subject())));
        }
        let heard = said.iter().filter(|said| reached.contains(&said.signer()));
        assert_eq!(score(&observer, heard.copied().collect()), scores, "graph {graph}");
    }
}
