//! Reading what is put to a verifier or a contract: a History, calls, and a ledger profile.

mod calls;
mod names;
mod profile;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::Deserialize;
use serde_json::Value;

pub use calls::Calls;
use calls::require_in_order;
pub(crate) use calls::{WireCall, WireDirective, WireRuling};
pub use names::Names;
pub use profile::Profile;

use crate::rules::{Refusal, Rule};
use crate::values::{Bytes, Digest, Time};
use crate::wire::{DidDocument, MAX_OBJECT_BYTES, Registry, json};

const RULE: Rule = Rule::HistoryShape;

/// Objects, the ledger that anchors them, and the keys and credentials behind them.
///
/// ```
/// use anp_reference::{History, Rule};
/// use serde_json::json;
///
/// // An anchor whose Object nobody can produce is void (§6.4).
/// let history = History::read(json!({
///     "objects": [],
///     "ledger": [{"anchor": {
///         "object_hash": format!("sha3-384:{}", "ab".repeat(48)),
///         "object_type": "offer",
///         "thread_ref": "urn:uuid:00000000-0000-4000-8000-0000000000aa",
///         "status": "active",
///         "anchored_by": "did:example:buyer",
///         "timestamp": "2026-06-01T09:00:00Z",
///     }}],
///     "now": "2026-06-01T10:00:00Z",
/// }))?;
///
/// let replay = history.replay();
/// assert_eq!(replay.entries[0].refusal.as_ref().unwrap().rule(), Rule::AnchorAvailable);
/// assert!(replay.threads.is_empty());
/// # Ok::<(), anp_reference::Refusal>(())
/// ```
#[derive(Debug)]
pub struct History {
    pub(crate) parts: Parts,
    pub(crate) profile: Option<Profile>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Parts {
    pub(crate) objects: Vec<Bytes>,
    pub(crate) ledger: Vec<LedgerEntry>,
    pub(crate) now: Time,
    #[serde(default)]
    pub(crate) documents: Vec<DidDocument>,
    #[serde(default)]
    pub(crate) rotations: Vec<Rotation>,
    #[serde(default)]
    pub(crate) credentials: Vec<String>,
    #[serde(default)]
    pub(crate) artifacts: Vec<Value>,
    #[serde(default)]
    pub(crate) openings: Vec<CommitmentOpening>,
}

impl Parts {
    pub(crate) fn empty(now: Time) -> Self {
        let (objects, ledger, documents, rotations, credentials, artifacts, openings) =
            Default::default();
        Self { objects, ledger, now, documents, rotations, credentials, artifacts, openings }
    }
}

#[derive(Debug, Deserialize)]
pub(crate) struct Rotation {
    pub(crate) from: Time,
    pub(crate) document: DidDocument,
}

/// What a commitment hid (§6.6).
#[derive(Debug, Deserialize, serde::Serialize)]
pub(crate) struct CommitmentOpening {
    pub(crate) object_hash: Digest,
    pub(crate) salt: String,
}

/// One transaction.
#[derive(Debug, Deserialize)]
#[serde(try_from = "WireEntry")]
pub(crate) struct LedgerEntry {
    pub(crate) time: Time,
    pub(crate) content: Content,
}

#[derive(Debug)]
pub(crate) enum Content {
    /// Anyone can anchor anything, so a record is judged as an entry and not as part of the format.
    Anchor {
        record: Value,
        call: Option<Box<WireCall>>,
    },
    Call(Box<WireCall>),
    Status(StatusChange),
    Beacon(String),
    Commitment(Digest),
}

#[derive(Debug, Deserialize)]
pub(crate) struct StatusChange {
    pub(crate) object_hash: Digest,
    pub(crate) status: String,
    pub(crate) backed_by: Option<Digest>,
    timestamp: Time,
}

#[derive(Deserialize)]
struct WireEntry {
    anchor: Option<Value>,
    call: Option<Box<WireCall>>,
    status: Option<StatusChange>,
    beacon: Option<Stamped<String>>,
    commitment: Option<Stamped<Digest>>,
}

#[derive(Deserialize)]
struct Stamped<T> {
    value: T,
    timestamp: Time,
}

impl LedgerEntry {
    pub(crate) fn anchors_any_of(&self, types: &[&str]) -> bool {
        let Content::Anchor { record, .. } = &self.content else { return false };
        record.get("object_type").and_then(Value::as_str).is_some_and(|it| types.contains(&it))
    }

    pub(crate) fn call(&self) -> Option<&WireCall> {
        match &self.content {
            Content::Anchor { call, .. } => call.as_deref(),
            Content::Call(call) => Some(call),
            _ => None,
        }
    }
}

impl TryFrom<WireEntry> for LedgerEntry {
    type Error = &'static str;

    fn try_from(
        WireEntry { anchor, call, status, beacon, commitment }: WireEntry,
    ) -> Result<Self, Self::Error> {
        let (time, content) = match (anchor, call, status, beacon, commitment) {
            (Some(record), call, None, None, None) => {
                let time = record.get("timestamp").and_then(|time| Time::deserialize(time).ok());
                let time =
                    time.filter(|time| call.as_ref().is_none_or(|call| call.timestamp == *time));
                (
                    time.ok_or("an anchor and its call are one transaction, with one timestamp")?,
                    Content::Anchor { record, call },
                )
            }
            (None, Some(call), None, None, None) => (call.timestamp, Content::Call(call)),
            (None, None, Some(change), None, None) => (change.timestamp, Content::Status(change)),
            (None, None, None, Some(beacon), None) => {
                (beacon.timestamp, Content::Beacon(beacon.value))
            }
            (None, None, None, None, Some(sealed)) => {
                (sealed.timestamp, Content::Commitment(sealed.value))
            }
            _ => {
                return Err(
                    "expected one of anchor, call, status, beacon and commitment, or an anchor with a call",
                );
            }
        };
        Ok(Self { time, content })
    }
}

impl History {
    /// Reads a History, or refuses it with a pointer to the fault. A faulty Object, credential or
    /// anchor is no fault of the History: it costs only the entries that rely on it.
    pub fn read(history: Value) -> Result<Self, Refusal> {
        require_wrapped(&history)?;
        Registry::standard()?.validate("harness/history.json", &history, RULE)?;
        let profile = Profile::of(&history)?;
        let parts: Parts = json::typed(history, RULE)?;
        // One that is over its own limit is never parsed.
        let parsed =
            parts.objects.iter().map(Bytes::as_ref).filter(|it| it.len() <= MAX_OBJECT_BYTES);
        json::require_light(parsed).map_err(|refusal| refusal.at("/objects"))?;
        let encoded = parts.credentials.iter().flat_map(|token| token.split(['.', '~']));
        let decoded = encoded.filter_map(|part| BASE64_URL_SAFE_NO_PAD.decode(part).ok());
        json::require_light(decoded).map_err(|refusal| refusal.at("/credentials"))?;
        require_in_order("/ledger", parts.ledger.iter().map(|entry| entry.time))?;
        if let Some(last) = parts.ledger.last().filter(|last| last.time > parts.now) {
            return Err(Refusal::new(RULE)
                .at("/now")
                .because(format!("it is before the last entry, at {}", last.time)));
        }
        Ok(Self { parts, profile })
    }
}

/// The commonest first mistake, of which the schema could say only that no alternative fits.
fn require_wrapped(history: &Value) -> Result<(), Refusal> {
    let mut objects = history.get("objects").and_then(Value::as_array).into_iter().flatten();
    match objects.position(|it| it.get("text").is_some() == it.get("base64").is_some()) {
        Some(index) => Err(Refusal::new(RULE).at(format!("/objects/{index}")).because(
            r#"wrap each Object's JSON text in a string, as {"text": "…"}, or else as {"base64": "…"}, so that its bytes arrive unchanged"#,
        )),
        None => Ok(()),
    }
}
