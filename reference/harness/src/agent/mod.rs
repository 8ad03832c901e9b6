//! The reference as an agent. It remembers nothing (§7.5), and tries each act before it signs it.

#![expect(clippy::indexing_slicing, reason = "a member that JSON lacks reads as null")]

mod calls;
mod decide;
mod objects;
mod trial;

use std::collections::HashMap;
use std::sync::LazyLock;

use anp_reference::credentials::Credential;
use anp_reference::machine::deal::{Name, Scope};
use anp_reference::machine::thread::{Contracting, Thread};
use anp_reference::{
    Algorithm, Bytes, Did, Digest, HashAlgorithm, History, Object, Refusal, Resumption, Rulebook,
    Signer, SigningKey, Suite, Verifier,
};
use serde_json::{Value, json};

use crate::Identity;
use crate::act::{Action, Answer, Instruction};
use crate::reference::{invalid, param};
use crate::rpc::Error;

/// The seeds are public: these keys are for tests alone.
static KEYS: LazyLock<Vec<(Did, SigningKey)>> = LazyLock::new(|| {
    let actor = |number: u8| {
        let did = format!("did:example:reference:actor-{number}").parse().ok()?;
        Some((did, SigningKey::from_seed(Algorithm::MlDsa65, &[number; 32])))
    };
    (1..=6).filter_map(actor).collect()
});

pub(crate) fn identities() -> Vec<Identity> {
    let identity = |(did, key): &(Did, SigningKey)| {
        // A JWK, since base58 would slow every start.
        let method = json!({
            "id": format!("{did}#key-1"), "type": "JsonWebKey", "controller": did,
            "publicKeyJwk": key.public_key().to_jwk(),
        });
        Identity {
            did: did.clone(),
            document: json!({"id": did, "assertionMethod": [method]}).try_into().ok(),
            suite: Suite::DEFAULT_ID.into(),
            roles: Identity::ROLES.map(String::from).into(),
        }
    };
    KEYS.iter().map(identity).collect()
}

/// One request, and what its History shows.
struct Agent<'a> {
    me: Signer,
    key: &'static SigningKey,
    account: String,
    rules: &'a Rulebook,
    history: &'a Value,
    state: Resumption,
    objects: HashMap<Digest, Object>,
    thread_ref: String,
    thread: Name,
    milestone: Option<String>,
    scope: Scope,
}

/// Why it does not act.
enum Declined {
    Rule(Refusal),
    Because(&'static str),
}

impl From<Refusal> for Declined {
    fn from(refusal: Refusal) -> Self {
        Self::Rule(refusal)
    }
}

type Result<T, E = Declined> = std::result::Result<T, E>;

pub(crate) fn act(
    params: &Value,
    rules: &Rulebook,
    verifier: &mut Verifier,
) -> Result<Answer, Error> {
    let (me, instruction): (Signer, Instruction) =
        (param(params, "as")?, param(params, "instruction")?);
    let Some((_, key)) = KEYS.iter().find(|(did, _)| *did == me.did) else {
        return Err(Error::new(Error::INVALID_PARAMS, "params.as: it is none of our identities"));
    };
    let history = &params["history"];
    let mut state = verifier.resume(&History::read(history.clone()).map_err(invalid)?);
    let texts: Vec<Bytes> = param(history, "objects")?;
    let objects = texts.iter().filter_map(|text| Object::parse(text.as_ref()).ok());

    let (thread_ref, milestone) =
        (instruction.thread_ref.clone().unwrap_or_default(), instruction.milestone.clone());
    let mut agent = Agent {
        me,
        key,
        account: param(params, "account")?,
        rules,
        history,
        objects: objects.map(|object| (object.hash(), object)).collect(),
        thread: state.names.name(&thread_ref),
        thread_ref,
        scope: milestone.as_deref().map(|id| state.names.name(id)),
        milestone,
        state,
    };
    // An assert that named no milestone has merged the one that it is to watch into the whole.
    if instruction.verb == "decide" && agent.tranche().is_none() {
        (agent.milestone, agent.scope) = (None, None);
    }
    Ok(match agent.follow(&instruction) {
        Ok(action) => Answer::Accept(action.into()),
        Err(Declined::Rule(refusal)) => Answer::Reject {
            reason: Some(refusal.rule().id().into()),
            detail: Some(refusal.detail()),
        },
        Err(Declined::Because(why)) => Answer::Reject { reason: None, detail: Some(why.into()) },
    })
}

impl Agent<'_> {
    fn follow(&self, instruction: &Instruction) -> Result<Action> {
        if let Ok(object_type) = instruction.verb.parse() {
            return self.write(object_type, instruction);
        }
        match instruction.verb.as_str() {
            "cosign" => self.cosign(instruction),
            "decide" => Ok(self.decide(instruction).unwrap_or_default()),
            "issue" => {
                let claims =
                    instruction.claims.clone().ok_or(Declined::Because("no claims are given"))?;
                let credential = Some(Credential::of_claims(claims).to_jwt(self.key));
                Ok(Action { credential, ..Action::default() })
            }
            _ => self.call(instruction),
        }
    }

    fn thread(&self) -> Option<&Thread> {
        self.state.ledger.thread(self.thread)
    }

    fn contracting(&self) -> Result<&Contracting> {
        self.thread()
            .and_then(Thread::contracting)
            .ok_or(Declined::Because("the Thread is no agreement"))
    }

    fn head(&self) -> Option<&Object> {
        self.objects.get(&self.state.names.digest(self.thread()?.head)?)
    }

    fn object(&self, hash: Option<Digest>) -> Result<&Object> {
        let object = hash.and_then(|hash| self.objects.get(&hash));
        object.ok_or(Declined::Because("the History lacks the Object that this is about"))
    }

    /// An id that no other answer has. It needs no random source, and is the same when asked again.
    fn fresh_id(&self, purpose: &str) -> uuid::Uuid {
        let seed = format!("{} {} {purpose}", self.me.did, self.state.replay.entries.len());
        let digest = HashAlgorithm::Sha3_384.digest(seed);
        uuid::Builder::from_random_bytes(
            digest.as_bytes().first_chunk().copied().unwrap_or_default(),
        )
        .into_uuid()
    }
}

/// JSON without the members that are null.
fn members(json: Value) -> serde_json::Map<String, Value> {
    let Value::Object(mut members) = json else { return serde_json::Map::new() };
    members.retain(|_, member| !member.is_null());
    members
}
