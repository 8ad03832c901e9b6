//! Verifying an Object from bytes to hash, beside the cryptography that nothing can avoid.

#![expect(clippy::unwrap_used, reason = "a benchmark that cannot be set up should stop")]

use std::hint::black_box;

use anp_reference::{Algorithm, DidDocuments, Object, Verifier};
use anp_vectors::TestSuite;
use anp_vectors::cast::BUYER;
use criterion::Criterion;
use ml_dsa::{MlDsa65, Signature, VerifyingKey};
use sha3::{Digest, Sha3_384};

fn main() {
    let suite = TestSuite::embedded().unwrap();
    let mut criterion = Criterion::default().configure_from_args();
    // An offer with an escrow, milestones and a dispute clause; and one with every member of §7.3.
    for (case, pointer) in
        [("milestone/sum/short/twin", "/objects/0/text"), ("object/offer", "/object/text")]
    {
        let params = suite.params(suite.case(case).unwrap());
        let object = Object::parse(
            params.pointer(pointer).and_then(|text| text.as_str()).unwrap().as_bytes(),
        )
        .unwrap();
        compare(&object, &mut criterion);
    }
}

fn compare(object: &Object, criterion: &mut Criterion) {
    let (bytes, signing_form) = (object.anchored_form().as_bytes(), object.signing_form());

    let secret = BUYER.key(Algorithm::MlDsa65);
    let key = VerifyingKey::<MlDsa65>::decode(
        secret.public_key().to_bytes().as_slice().try_into().unwrap(),
    );
    let signature = secret.sign(signing_form.as_bytes());
    let mut floor = || {
        // FIPS 204's Verify starts from the signature's bytes.
        let signature = Signature::try_from(black_box(signature.as_slice())).unwrap();
        assert!(key.verify_with_context(black_box(signing_form.as_bytes()), &[], &signature));
        black_box(Sha3_384::digest(black_box(bytes)));
    };

    let documents: DidDocuments = [BUYER.document(Algorithm::MlDsa65)].into_iter().collect();
    let mut verifier = Verifier::new();
    let mut whole = || {
        black_box(verifier.verify(black_box(bytes), &documents).unwrap().hash());
    };

    let mut group = criterion.benchmark_group(format!("an offer of {} bytes", bytes.len()));
    group.bench_function("floor", |bencher| bencher.iter(&mut floor));
    group.bench_function("bytes to hash", |bencher| bencher.iter(&mut whole));
    group.finish();
    anp_benches::print_time_ratio("bytes to hash / floor (target 1.6)", 2001, whole, floor);
}
