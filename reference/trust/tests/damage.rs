//! No damage to a log goes unnoticed, and none causes a panic.

#![expect(clippy::unwrap_used, reason = "in a test, a panic is a failure")]

use agent_trust::{Attestation, Claim, Log, MAX_TOKEN_BYTES, Rule, SigningKey};

fn log() -> Log<Attestation> {
    let [signer, subject] = [1, 2].map(|seed| SigningKey::from_seed(&[seed; 32]));
    let mut log = Log::new();
    for at in 0..2 {
        let evidence = "https://example.com/".parse().unwrap();
        log.append(Attestation::sign(&signer, subject.id(), Claim::Paid, evidence, at).unwrap())
            .unwrap();
    }
    log
}

#[test]
fn every_flipped_bit_and_every_cut_is_refused() {
    let (head, text) = (log().head(), log().to_string());
    let text = text.trim_end().as_bytes();
    assert!(Log::<Attestation>::verify(text, head).is_ok());
    for index in 0..text.len() {
        assert!(Log::<Attestation>::verify(&text[..index], head).is_err(), "cut at {index}");
        for bit in 0..8 {
            let mut damaged = text.to_vec();
            damaged[index] ^= 1 << bit;
            assert!(
                Log::<Attestation>::verify(damaged, head).is_err(),
                "bit {bit} of byte {index}"
            );
        }
    }
}

#[test]
fn a_refusal_names_the_line_and_the_entry() {
    let overlong = format!("{}\n\n{}", log(), "[".repeat(2 * MAX_TOKEN_BYTES));
    let refusal = Log::<Attestation>::verify(overlong, None).unwrap_err();
    assert_eq!((refusal.rule(), refusal.index()), (Rule::LogShape, Some(2)));
    assert_eq!(refusal.detail(), "line 6, entry 2: it is longer than 66560 bytes");
}
