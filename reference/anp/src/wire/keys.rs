//! Signature algorithms and their keys (§6.5).

use std::fmt;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use ml_dsa::{Keypair, MlDsa44, MlDsa65, MlDsa87, MlDsaParams, Signer};
use multibase::Base;
use serde_json::{Value, json};
use slh_dsa::Shake128f;

use crate::spelling::Misspelt;
use crate::spelling::named_enum;
use crate::values::{Did, HashAlgorithm};

named_enum! {
    /// A signature algorithm, always in its pure variant. A [`Suite`](crate::Suite) says which may
    /// sign an Object.
    #[non_exhaustive]
    pub enum Algorithm {
        /// ML-DSA-44, of FIPS 204.
        MlDsa44 = "ML-DSA-44",
        /// ML-DSA-65, of FIPS 204.
        MlDsa65 = "ML-DSA-65",
        /// ML-DSA-87, of FIPS 204.
        MlDsa87 = "ML-DSA-87",
        /// SLH-DSA-SHAKE-128f, of FIPS 205.
        SlhDsaShake128f = "SLH-DSA-SHAKE-128f",
        /// Ed25519, which is not post-quantum and is in no suite.
        Ed25519 = "EdDSA",
    }
}

impl Algorithm {
    /// The multicodec of its public keys, as a varint.
    fn multicodec(self) -> [u8; 2] {
        match self {
            Self::MlDsa44 => [0x90, 0x24],
            Self::MlDsa65 => [0x91, 0x24],
            Self::MlDsa87 => [0x92, 0x24],
            Self::SlhDsaShake128f => [0xa3, 0x24],
            Self::Ed25519 => [0xed, 0x01],
        }
    }
}

/// A public key, expanded once so that it verifies quickly.
#[derive(Clone)]
pub struct PublicKey(Public);

#[derive(Clone)]
enum Public {
    MlDsa44(Box<ml_dsa::VerifyingKey<MlDsa44>>),
    MlDsa65(Box<ml_dsa::VerifyingKey<MlDsa65>>),
    MlDsa87(Box<ml_dsa::VerifyingKey<MlDsa87>>),
    SlhDsa(slh_dsa::VerifyingKey<Shake128f>),
    Ed25519(Box<ed25519_dalek::VerifyingKey>),
}

const NOT_A_KEY: Misspelt = Misspelt::expected("a public key of a known algorithm");

impl Did {
    /// The `did:key` that spells `key`.
    pub fn from_key(key: &PublicKey) -> Self {
        Self(format!("did:key:{}", key.to_multibase()).into())
    }
}

impl PublicKey {
    /// Reads a key in the raw encoding of its standard.
    pub fn from_bytes(algorithm: Algorithm, bytes: &[u8]) -> Result<Self, Misspelt> {
        fn ml_dsa<P: MlDsaParams>(bytes: &[u8]) -> Option<Box<ml_dsa::VerifyingKey<P>>> {
            Some(Box::new(ml_dsa::VerifyingKey::decode(bytes.try_into().ok()?)))
        }
        let key = match algorithm {
            Algorithm::MlDsa44 => ml_dsa(bytes).map(Public::MlDsa44),
            Algorithm::MlDsa65 => ml_dsa(bytes).map(Public::MlDsa65),
            Algorithm::MlDsa87 => ml_dsa(bytes).map(Public::MlDsa87),
            Algorithm::SlhDsaShake128f => bytes.try_into().ok().map(Public::SlhDsa),
            Algorithm::Ed25519 => bytes.try_into().ok().map(Box::new).map(Public::Ed25519),
        };
        key.map(Self).ok_or(NOT_A_KEY)
    }

    /// Reads a Multikey's `publicKeyMultibase`, which is also the tail of a `did:key`.
    pub fn from_multibase(text: &str) -> Result<Self, Misspelt> {
        // Base58 takes quadratic time, and the longest key needs 3,543 characters.
        let digits = text.strip_prefix('z').filter(|digits| digits.len() <= 4096);
        let bytes = Base::Base58Btc.decode(digits.ok_or(NOT_A_KEY)?).map_err(|_| NOT_A_KEY)?;
        let (codec, key) = bytes.split_first_chunk().ok_or(NOT_A_KEY)?;
        let algorithm = Algorithm::ALL.iter().find(|known| known.multicodec() == *codec);
        Self::from_bytes(*algorithm.ok_or(NOT_A_KEY)?, key)
    }

    /// Reads a JWK of type AKP, or of type OKP on Ed25519.
    pub fn from_jwk(jwk: &Value) -> Result<Self, Misspelt> {
        let member = |name| jwk.get(name).and_then(Value::as_str).ok_or(NOT_A_KEY);
        let (algorithm, key) = match member("kty")? {
            "AKP" if member("alg")? != "EdDSA" => (member("alg")?.parse()?, member("pub")?),
            "OKP" if member("crv")? == "Ed25519" => (Algorithm::Ed25519, member("x")?),
            _ => return Err(NOT_A_KEY),
        };
        Self::from_bytes(algorithm, &BASE64_URL_SAFE_NO_PAD.decode(key).map_err(|_| NOT_A_KEY)?)
    }

    /// The algorithm that it is for.
    pub fn algorithm(&self) -> Algorithm {
        match self.0 {
            Public::MlDsa44(_) => Algorithm::MlDsa44,
            Public::MlDsa65(_) => Algorithm::MlDsa65,
            Public::MlDsa87(_) => Algorithm::MlDsa87,
            Public::SlhDsa(_) => Algorithm::SlhDsaShake128f,
            Public::Ed25519(_) => Algorithm::Ed25519,
        }
    }

    /// The raw encoding of its standard.
    pub fn to_bytes(&self) -> Vec<u8> {
        match &self.0 {
            Public::MlDsa44(key) => key.encode().to_vec(),
            Public::MlDsa65(key) => key.encode().to_vec(),
            Public::MlDsa87(key) => key.encode().to_vec(),
            Public::SlhDsa(key) => key.to_vec(),
            Public::Ed25519(key) => key.to_bytes().to_vec(),
        }
    }

    /// The key as a Multikey's `publicKeyMultibase`.
    pub fn to_multibase(&self) -> String {
        let bytes = [&self.algorithm().multicodec()[..], &self.to_bytes()].concat();
        multibase::encode(Base::Base58Btc, bytes)
    }

    /// The key as a JWK.
    pub fn to_jwk(&self) -> Value {
        let key = BASE64_URL_SAFE_NO_PAD.encode(self.to_bytes());
        match self.algorithm() {
            Algorithm::Ed25519 => json!({"kty": "OKP", "crv": "Ed25519", "x": key}),
            algorithm => json!({"kty": "AKP", "alg": algorithm, "pub": key}),
        }
    }

    /// Whether `signature` is this key's, over `message`, with the empty context that ANP uses.
    pub fn verifies(&self, message: &[u8], signature: &[u8]) -> bool {
        self.verifies_in_context(message, &[], signature)
    }

    /// The same with a FIPS 204 or 205 context string, as NIST's known answers have.
    #[doc(hidden)]
    pub fn verifies_in_context(&self, message: &[u8], context: &[u8], signature: &[u8]) -> bool {
        fn ml_dsa<P: MlDsaParams>(key: &ml_dsa::VerifyingKey<P>, input: [&[u8]; 3]) -> bool {
            let [message, context, signature] = input;
            let signature = ml_dsa::Signature::try_from(signature);
            signature.is_ok_and(|signature| key.verify_with_context(message, context, &signature))
        }
        match &self.0 {
            Public::MlDsa44(key) => ml_dsa(key, [message, context, signature]),
            Public::MlDsa65(key) => ml_dsa(key, [message, context, signature]),
            Public::MlDsa87(key) => ml_dsa(key, [message, context, signature]),
            Public::SlhDsa(key) => slh_dsa::Signature::try_from(signature)
                .is_ok_and(|found| key.try_verify_with_context(message, context, &found).is_ok()),
            Public::Ed25519(key) => {
                ed25519_dalek::Signature::from_slice(signature).is_ok_and(|found| {
                    context.is_empty() && key.verify_strict(message, &found).is_ok()
                })
            }
        }
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({})", self.algorithm())
    }
}

/// A private key. It signs deterministically, so the same Object always gets the same hash.
pub struct SigningKey {
    secret: Secret,
    public: PublicKey,
}

enum Secret {
    MlDsa44(Box<ml_dsa::SigningKey<MlDsa44>>),
    MlDsa65(Box<ml_dsa::SigningKey<MlDsa65>>),
    MlDsa87(Box<ml_dsa::SigningKey<MlDsa87>>),
    SlhDsa(slh_dsa::SigningKey<Shake128f>),
    Ed25519(Box<ed25519_dalek::SigningKey>),
}

impl SigningKey {
    /// Derives a key from a secret `seed`.
    ///
    /// ML-DSA and Ed25519 take the seed as their standards say. SLH-DSA needs three seeds of 16
    /// bytes, which are the thirds of this one's SHA3-384 hash.
    pub fn from_seed(algorithm: Algorithm, seed: &[u8; 32]) -> Self {
        fn ml_dsa<P: MlDsaParams>(seed: &[u8; 32]) -> Box<ml_dsa::SigningKey<P>> {
            Box::new(ml_dsa::SigningKey::from_seed(seed.into()))
        }
        let secret = match algorithm {
            Algorithm::MlDsa44 => Secret::MlDsa44(ml_dsa(seed)),
            Algorithm::MlDsa65 => Secret::MlDsa65(ml_dsa(seed)),
            Algorithm::MlDsa87 => Secret::MlDsa87(ml_dsa(seed)),
            Algorithm::SlhDsaShake128f => {
                let seeds = HashAlgorithm::Sha3_384.digest(seed);
                let (secret, rest) = seeds.as_bytes().split_at(16);
                let (prf, public) = rest.split_at(16);
                Secret::SlhDsa(slh_dsa::SigningKey::slh_keygen_internal(secret, prf, public))
            }
            Algorithm::Ed25519 => Secret::Ed25519(Box::new(seed.into())),
        };
        let public = PublicKey(match &secret {
            Secret::MlDsa44(key) => Public::MlDsa44(Box::new(key.verifying_key())),
            Secret::MlDsa65(key) => Public::MlDsa65(Box::new(key.verifying_key())),
            Secret::MlDsa87(key) => Public::MlDsa87(Box::new(key.verifying_key())),
            Secret::SlhDsa(key) => Public::SlhDsa(key.verifying_key()),
            Secret::Ed25519(key) => Public::Ed25519(Box::new(key.verifying_key())),
        });
        Self { secret, public }
    }

    /// The key that verifies its signatures.
    pub fn public_key(&self) -> &PublicKey {
        &self.public
    }

    /// Signs `message` with the empty context.
    pub fn sign(&self, message: &[u8]) -> Vec<u8> {
        match &self.secret {
            Secret::MlDsa44(key) => key.sign(message).encode().to_vec(),
            Secret::MlDsa65(key) => key.sign(message).encode().to_vec(),
            Secret::MlDsa87(key) => key.sign(message).encode().to_vec(),
            Secret::SlhDsa(key) => key.sign(message).to_vec(),
            Secret::Ed25519(key) => key.sign(message).to_bytes().to_vec(),
        }
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "SigningKey({})", self.public.algorithm())
    }
}
