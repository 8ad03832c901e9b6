//! Scoring attestations and verifying a log, beside the signature checks that nothing can avoid,
//! and haggling with a seller.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::hint::black_box;
use std::{io, thread};

use agent_trust::{
    Attestation, Claim, Digest, Item, KeyId, Limits, Log, Negotiation, Observer, Price, Role, Rule,
    Rulebook, SigningKey,
};
use agent_trust_cli::{Buyer, Client, Outcome, Person, Seller};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD as BASE64};
use criterion::Criterion;
use ed25519_dalek::{Signature, VerifyingKey};

/// How many signatures are timed. Each costs the same, so the cost of a million is scaled from these.
const SAMPLE: usize = 1000;

fn main() {
    haggling();
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let log = signed_log();
    let (text, signed) = (log.to_string(), Vec::from_iter(log.records().iter().map(bare)));
    let mut signatures = || {
        for (key, message, signature) in black_box(&signed) {
            key.verify_strict(message, signature).unwrap();
        }
    };
    let mut verify =
        || drop(black_box(Log::<Attestation>::verify(black_box(&text), None).unwrap()));

    let (large, tenth) = (Market::new(100_000), Market::new(10_000));
    let mut group = criterion.benchmark_group("trust");
    group.bench_function("1,000 signatures", |bencher| bencher.iter(&mut signatures));
    group.bench_function("a log of 1,000", |bencher| bencher.iter(&mut verify));
    group.bench_function("scoring 100,000", |bencher| bencher.iter(|| tenth.score()));
    group.bench_function("scoring 1,000,000", |bencher| bencher.iter(|| large.score()));
    group.finish();

    anp_benches::print_time_ratio("log / its signatures (target 1.5)", 21, verify, &mut signatures);
    anp_benches::print_time_ratio(
        "1,000,000 / 100,000 (target 15)",
        9,
        || large.score(),
        || tenth.score(),
    );
    // A hundredth of the signatures, so the ratio is a percentage.
    let hundredth = || (0..large.attestations.len() / 100 / SAMPLE).for_each(|_| signatures());
    anp_benches::print_time_ratio(
        "scoring, in % of its signatures (target 2)",
        9,
        || large.score(),
        hundredth,
    );
}

/// A negotiation over loopback must cost in proportion to its rounds. Five is the default.
fn haggling() {
    // So far apart, and conceding so little, that they never meet.
    let limits = |role, opening, walk_away, rounds| {
        let mut limits = Limits::new(role, opening, walk_away, "USD".parse().unwrap());
        (limits.share_bps, limits.max_rounds) = (1, rounds);
        limits
    };
    let folder = tempfile::tempdir().unwrap();
    let patient = move |_: &Item| Some(limits(Role::Seller, 1_000_000, 900_000, u16::MAX));
    let key = SigningKey::from_seed(&[2; 32]);
    let app = Seller::open(&folder.path().join("shop.db"), key, patient).unwrap().router::<()>();
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || runtime.block_on(async { axum::serve(listener, app).await }));

    let (seller, item) = (Client::connect(&url).unwrap(), Item::new("checkout", 7.into()));
    let haggle = |rounds: u16| {
        let key = SigningKey::from_seed(&[1; 32]);
        let buyer = Buyer::new(key, limits(Role::Buyer, 1, 100_000, rounds), None).unwrap();
        let mut tally = Tally(0);
        assert_eq!(buyer.haggle(&seller, &item, &mut tally).unwrap(), Outcome::Rejected);
        assert_eq!(tally.0, 2 * usize::from(rounds) + 1);
    };
    for rounds in [5, 100] {
        let label = format!("haggling for {} rounds / {rounds} (target 12)", 10 * rounds);
        anp_benches::print_time_ratio(&label, 9, || haggle(10 * rounds), || haggle(rounds));
    }
}

/// A person who only counts the messages.
struct Tally(usize);

impl Person for Tally {
    fn approves(&mut self, _: Price) -> io::Result<bool> {
        Ok(true)
    }

    fn record(&mut self, _: &Negotiation) -> io::Result<()> {
        self.0 += 1;
        Ok(())
    }
}

fn signed_log() -> Log<Attestation> {
    let mut log = Log::new();
    for number in 0..SAMPLE {
        let seed = std::array::from_fn(|index| (number >> (index % 2 * 8)) as u8);
        let evidence = Digest::of(seed).to_string().parse().unwrap();
        let said =
            Attestation::sign(&SigningKey::from_seed(&seed), key(number), Claim::Paid, evidence, 0);
        log.append(said.unwrap()).unwrap();
    }
    log
}

/// What the signature check needs, with the key already decompressed.
fn bare(attestation: &Attestation) -> (VerifyingKey, Vec<u8>, Signature) {
    let decode = |text: &str| BASE64.decode(text).unwrap();
    let (payload, signature) = attestation.token().split_once('.').unwrap();
    let key = decode(attestation.signer().to_string().trim_start_matches("ed25519:"));
    (
        key.as_slice().try_into().unwrap(),
        [b"attestation/0.1\0".as_slice(), &decode(payload)].concat(),
        Signature::from_slice(&decode(signature)).unwrap(),
    )
}

fn key(number: usize) -> KeyId {
    let digest = anp_reference::HashAlgorithm::Sha3_384.digest(number.to_le_bytes());
    format!("ed25519:{}", BASE64.encode(digest.as_bytes().split_at(32).0)).parse().unwrap()
}

/// Ten attestations a key, between random pairs, one in five a complaint. One key in 100 is a root.
struct Market {
    observer: Observer,
    attestations: Vec<Attestation>,
}

impl Market {
    fn new(size: usize) -> Self {
        // Scoring never reads a signature, so the tokens are left unsigned to save a minute.
        let unchecked = Rulebook::STANDARD.without(Rule::TokenSignature).unwrap();
        let (keys, signature) = (Vec::from_iter((0..size).map(key)), BASE64.encode([0; 64]));
        let mut state = 1_u64;
        let mut pick = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            *keys.get((state >> 33) as usize % size).unwrap()
        };
        let attestations = (0_u64..).filter_map(|at| {
            let (from, about, evidence) = (pick(), pick(), Digest::of(at.to_le_bytes()));
            let claim = if at % 5 == 0 { Claim::DataWrong } else { Claim::DataCorrect };
            let payload = serde_json::json!({"about": about, "at": at, "claim": claim, "evidence": evidence, "from": from});
            let token = format!("{}.{signature}", BASE64.encode(payload.to_string()));
            Attestation::verify_with_rulebook(token.as_bytes(), &unchecked).ok()
        });
        let attestations = attestations.take(10 * size).collect();
        let market =
            Self { observer: Observer::trusting(keys.into_iter().step_by(100)), attestations };

        let scores = market.observer.score(&market.attestations, u64::MAX);
        let moved = scores.ranking().iter().filter(|(_, score)| *score != 500_000).count();
        println!(
            "{moved} of {size} scores move, by up to {} in the last round",
            scores.last_change()
        );
        drop(scores);
        market
    }

    fn score(&self) {
        black_box(self.observer.score(black_box(&self.attestations), u64::MAX));
    }
}
