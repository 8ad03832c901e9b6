//! The one table of rules. An id is permanent: people's baselines name it.

use super::RuleKind::{self, Effect, Fixed, Guard, Shape};
use super::{Capability, Tier};

macro_rules! rules {
    ($($capability:ident {
        $($name:ident = $id:literal, $section:literal, $tier:ident, $kind:expr, $summary:literal;)*
    })*) => {
        /// One obligation, however many places check it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[doc = $summary] $name,)*)*
        }

        impl Rule {
            /// Every rule, grouped by capability.
            pub const ALL: &'static [Self] = &[$($(Self::$name,)*)*];

            /// The permanent id, such as `proof/order`.
            pub const fn id(self) -> &'static str {
                match self { $($(Self::$name => $id,)*)* }
            }

            /// The section of the specification, without the section sign.
            pub const fn section(self) -> &'static str {
                match self { $($(Self::$name => $section,)*)* }
            }

            /// What gives it its force.
            pub const fn tier(self) -> Tier {
                match self { $($(Self::$name => Tier::$tier,)*)* }
            }

            /// The capability that first needs it.
            pub const fn capability(self) -> Capability {
                match self { $($(Self::$name => Capability::$capability,)*)* }
            }

            /// What it does, and what switching it off means.
            pub const fn kind(self) -> RuleKind {
                match self { $($(Self::$name => $kind,)*)* }
            }

            /// The obligation, in one sentence.
            pub const fn summary(self) -> &'static str {
                match self { $($(Self::$name => $summary,)*)* }
            }
        }
    };
}

rules! {
    Canonicalization {
        JsonUtf8 = "json/utf8", "6.3", Spec, Shape,
            "JSON is UTF-8, with no byte order mark.";
        JsonSyntax = "json/syntax", "6.3", Spec, Shape,
            "JSON follows the grammar of RFC 8259.";
        JsonRepresentable = "json/representable", "6.3", Spec, Shape,
            "No string has a lone surrogate, and no number is too large for a double.";
        JsonUniqueNames = "json/unique-names", "6.3", Spec, Shape,
            "No object has two members of one name.";
        LimitDepth = "limit/depth", "6.3", Convention, Shape,
            "Arrays and objects nest at most 64 deep.";
        CanonicalForm = "canonical/form", "6.3", Spec,
            Effect("names sort by code point, and numbers print as Rust prints them"),
            "What is signed or hashed is the canonical form of RFC 8785.";
        DigestSuiteHash = "digest/suite-hash", "6.5", Spec,
            Effect("every suite hashes with SHA3-384"),
            "A digest is made with its suite's hash, and carries that hash's tag.";
        SuiteSupported = "suite/supported", "6.5", Spec,
            Effect("an unknown suite is taken for anp-suite-2"),
            "A suite that the verifier does not support is refused.";
    }
    Envelope {
        LimitObjectSize = "limit/object-size", "6.1", Convention, Shape,
            "An Object is at most 1 MiB as received.";
        RegistryHash = "registry/hash", "A", Spec,
            Fixed("the registry is embedded, so no input can reach it"),
            "A registry that does not match its published hash is invalid.";
        EnvelopeVersion = "envelope/version", "A", Spec, Shape,
            "An Object's `anp_version` selects a registry that the verifier holds.";
        EnvelopeSchema = "envelope/schema", "6.1", Spec, Shape,
            "An Object has the envelope's eleven members, each well formed, and no others.";
        BodySchema = "body/schema", "6.1", Spec, Shape,
            "A body validates against the schema registered for its type.";
        SuiteGoverning = "suite/governing", "6.1", Spec, Guard,
            "An Object that carries terms is in the suite that they name.";
        SuiteProofAlg = "suite/proof-alg", "6.1", Spec, Guard,
            "Every proof's algorithm belongs to the Object's suite.";
        SuiteDigestTag = "suite/digest-tag", "6.5", Spec, Guard,
            "A reference to an Object of the Thread carries the tag of the suite's hash.";
        AttachmentNoPrevious = "attachment/no-previous", "6.1", Spec, Guard,
            "An attachment's `previous_hash` is null.";
        SignerDistinct = "signer/distinct", "6.1", Spec, Guard,
            "No DID is listed twice among the signers.";
        SignerAuthority = "signer/authority", "6.1", Spec, Guard,
            "An agent names a mandate, a third party at most an accreditation, a principal neither.";
        ProofEncoding = "proof/encoding", "6.1", Spec, Shape,
            "A signature is in base64url, unpadded and with no stray bits.";
        ProofEverySigner = "proof/every-signer", "6.1", Spec, Guard,
            "Every listed signer has a proof.";
        ProofListedSigner = "proof/listed-signer", "6.1", Spec, Guard,
            "Every proof is by a listed signer.";
        ProofOnePerSigner = "proof/one-per-signer", "6.1", Spec, Guard,
            "No signer has two proofs.";
        ProofOrder = "proof/order", "6.3", Spec, Guard,
            "Proofs stand in the order of their signers.";
        ProofSignature = "proof/signature", "5.1", Spec, Guard,
            "Every signature verifies under a key of its signer.";
        SigningForm = "form/signing", "6.3", Spec,
            Effect("signatures cover the Object with an empty `proof` array"),
            "Signatures cover the canonical Object with `proof` removed altogether.";
        AnchoredForm = "form/anchored", "6.3", Spec,
            Effect("the hash covers the signing form"),
            "An Object's hash covers its canonical form, proofs included.";
        DidResolves = "did/resolves", "5.1", Spec,
            Effect("a signature with no key to check it passes"),
            "A signer's DID resolves to a key of the proof's algorithm.";
        DidKeySelfResolving = "did/key-resolves-itself", "5.1", Spec,
            Effect("a document handed in for a `did:key` replaces its key"),
            "A `did:key` has the key that it spells, whatever document is handed in.";
        DidAssertionMethod = "did/assertion-method", "5.1", Spec,
            Effect("any key in the document signs"),
            "Only a document's `assertionMethod` keys sign.";
    }
}
