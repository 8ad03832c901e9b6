//! The envelope parser, on raw bytes.
//!
//! The typed reader and the JSON Schema agree on every shape, and what is accepted can be sent on
//! as its anchored form without changing its hash.

use anp_reference::{Object, Rule, json};
use anp_vectors::TestSuite;

use crate::{golden, schemas};

/// Panics if `input` breaks a law.
pub fn check(input: &[u8]) {
    let fits_the_schemas = || json::parse(input).is_ok_and(|value| schemas::is_an_object(&value));
    let object = match Object::parse(input) {
        Ok(object) => object,
        Err(refusal) => {
            let is_of_shape = matches!(
                refusal.rule(),
                Rule::EnvelopeVersion | Rule::EnvelopeSchema | Rule::BodySchema
            );
            return assert!(
                !(is_of_shape && fits_the_schemas()),
                "the schemas allow it: {refusal}"
            );
        }
    };
    assert!(fits_the_schemas(), "it is accepted, and the schemas refuse it");
    assert_eq!(object.hash(), object.suite().hash().digest(object.anchored_form()));
    assert_eq!(object.proofs().len(), object.signers().len());

    let sent = object.anchored_form().as_bytes();
    if sent != input {
        assert_eq!(json::parse(sent), json::parse(input), "the anchored form says something else");
        assert_eq!(Object::parse(sent).map(|again| again.hash()), Ok(object.hash()));
    }
}

/// The Objects of the `verify` cases that have one signature, at their real size.
pub fn seeds(suite: &TestSuite) -> Vec<Vec<u8>> {
    golden::texts(suite, "verify", 8 << 10)
}
