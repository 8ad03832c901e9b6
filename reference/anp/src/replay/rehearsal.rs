//! What a replay would make of one Object, as far as that does not depend on its Thread.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::json;

use super::{Moment, Replayer};
use crate::history::{History, Parts};
use crate::inspection::without;
use crate::{Object, ObjectType, Refusal, Rule, Rulebook, Verifier};

/// Gives the advice that `object` does not follow. Its signatures and credentials are not checked.
pub(crate) fn rehearse(object: &Rc<Object>, rules: &Rulebook) -> Result<BTreeSet<Rule>, Refusal> {
    let unchecked = [Rule::ProofSignature, Rule::DidResolves, Rule::ReceiptNotAnchored];
    let mut rules = without(*rules, unchecked);
    if object.signers().iter().any(|signer| signer.authority.is_some()) {
        // Only its mandate says for whom an Agent signs.
        let delegated = [Rule::ThreadAuthorizedWriter, Rule::MemorandumAllSign];
        rules = without(rules, delegated.into_iter().chain([Rule::CredentialSupplied]));
    }
    let history = History { parts: Parts::empty(object.timestamp()), profile: None };
    let mut verifier = Verifier::with_rulebook(rules);
    let mut replayer = Replayer::new(&history, &rules, &mut verifier);
    let advice = replayer.deed(object)?.map(|(_, advice)| advice).unwrap_or_default();

    // The first Object of a Thread needs nothing before it, so it can be anchored here.
    let kind = object.object_type();
    let is_first = matches!(kind, ObjectType::Offer | ObjectType::Memorandum)
        || (kind == ObjectType::Attest && object.previous_hash().is_none());
    if is_first {
        let record = json!({
            "object_hash": object.hash(),
            "object_type": kind,
            "thread_ref": object.thread_ref(),
            "status": "active",
            "anchored_by": object.signers().first().map(|signer| &signer.did),
            "timestamp": "2000-01-01T00:00:00Z",
        });
        replayer.objects.add(object.clone());
        let entry = replayer.anchor(&record, None, &mut Moment::of_entry(0, object.timestamp()));
        if let Some(refusal) = entry.refusal {
            return Err(replayer.with_values(&record, refusal));
        }
    }
    Ok(advice)
}
