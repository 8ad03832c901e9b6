//! All that is wrong with one Object, for whoever produces it. A verifier stops at the first fault.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::{Value, json};

use super::lower::Lowering;
use super::report::with_values;
use super::run::take;
use crate::history::{Content, History, LedgerEntry, Parts};
use crate::machine::Ledger;
use crate::rules::{Refusal, Rule, Rulebook};
use crate::values::{Digest, ObjectType, Time};
use crate::wire::object::{Envelope, parse_within_limit};
use crate::wire::{Algorithm, DidDocuments, Object, Registry, Suite, Verifier};

/// Every fault that one Object can show by itself, those of its terms included.
///
/// ```
/// use anp_reference::{Inspection, Rule, Rulebook};
///
/// let draft = serde_json::json!({
///     "anp_version": "0.3", "type": "offer", "suite": "anp-suite-2",
///     "object_id": "urn:uuid:00000000-0000-4000-8000-000000000001",
///     "thread_ref": "urn:uuid:00000000-0000-4000-8000-0000000000aa",
///     "sequence": 0, "previous_hash": null, "timestamp": "2026-06-01T09:00:00Z",
///     "signers": [{"did": "did:example:buyer", "role": "principal"}],
///     "body": {"terms": {
///         "parties": ["did:example:buyer", "did:example:seller"],
///         "escrow": {"required": true, "amount": "100", "currency": "EUR"},
///         "milestones": [{"id": "design", "amount": "40"}],
///     }},
/// });
/// let found = Inspection::of_draft(draft.to_string().as_bytes(), &Rulebook::STANDARD);
/// assert_eq!(found.faults[0].rule(), Rule::MilestoneSum);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Inspection {
    /// Its hash, if it is signed and has no fault.
    pub hash: Option<Digest>,
    /// Why it could count in no Thread.
    pub faults: Vec<Refusal>,
    /// Advice that it does not follow, and what its signers' documents hold that cannot be used.
    pub warnings: Vec<Refusal>,
}

impl Inspection {
    /// Inspects an Object as it was received.
    pub fn of(bytes: &[u8], documents: &DidDocuments, rules: &Rulebook) -> Self {
        let mut found = Self::default();
        let Some(value) = found.unless_refused(parse_within_limit(bytes, rules)) else {
            return found;
        };
        let Some(object) = found.read(value, rules) else { return found };

        let mut verifier = Verifier::with_rulebook(*rules);
        found.faults.extend(verifier.proof_faults(&object, documents, object.timestamp()));
        for document in object.signers().iter().filter_map(|signer| documents.first(&signer.did)) {
            let of_document = |remark: Refusal| {
                let detail = format!("in {}'s document, {}", document.id(), remark.detail());
                Refusal::new(remark.rule()).because(detail)
            };
            let remarks = verifier.remarks_on(document).into_iter().chain(document.ending_keys());
            found.warnings.extend(remarks.map(of_document));
        }
        found.hash = found.faults.is_empty().then(|| object.hash());
        found
    }

    /// Inspects an Object that is not yet signed. Any proofs that it has are left unread.
    pub fn of_draft(bytes: &[u8], rules: &Rulebook) -> Self {
        let mut found = Self::default();
        let Some(mut value) = found.unless_refused(parse_within_limit(bytes, rules)) else {
            return found;
        };
        // A stand-in lets the one envelope schema serve before there are proofs.
        let stand_in = json!([{"did": "did:example:none", "alg": "none", "value": "AA"}]);
        if value.as_object_mut().and_then(|it| it.insert("proof".into(), stand_in)).is_some() {
            let detail = "a draft's proofs are not checked, and what is signed has no such member";
            found.warnings.push(Refusal::new(Rule::FormSigning).at("/proof").because(detail));
        }
        let of_proofs = [Rule::ProofEverySigner, Rule::ProofListedSigner, Rule::SuiteProofAlg];
        found.read(value, &without(*rules, of_proofs));
        found
    }

    /// Gives the Object if its envelope can be read, even though its body may break its schema.
    fn read(&mut self, value: Value, rules: &Rulebook) -> Option<Rc<Object>> {
        let registry = self.unless_refused(Registry::standard())?;
        self.unless_refused(Envelope::require_version(&value))?;
        self.faults.extend(registry.faults("v0.3/envelope.json", &value, Rule::EnvelopeSchema));
        let has_envelope = self.faults.is_empty();
        let kind =
            value.get("type").and_then(Value::as_str).and_then(|it| it.parse::<ObjectType>().ok());
        if let Some((kind, body)) = kind.zip(value.get("body").filter(|body| body.is_object())) {
            let faults = registry.faults(&format!("v0.3/body-{kind}.json"), body, Rule::BodySchema);
            self.faults.extend(faults.into_iter().map(|fault| fault.at("/body")));
        }
        // A body can be read in a sound envelope that is not its own.
        let (value, rules) = match has_envelope {
            true => (value, *rules),
            false => (
                envelope_for(kind?, value.get("body").filter(|body| body.is_object())?),
                without(*rules, [Rule::SuiteGoverning, Rule::SuiteDigestTag]),
            ),
        };

        let (object, rules) = self.each_fault(rules, |rules| {
            Object::with_envelope(Envelope::typed(&value)?, value.clone(), rules).map(Rc::new)
        })?;
        let (advice, _) =
            self.each_fault(rules, |rules| advice_on(&object, rules)).unwrap_or_default();
        self.warnings.extend(advice.into_iter().map(Refusal::new));
        has_envelope.then_some(object)
    }

    /// Runs `check` again and again, each time without the rule that it last broke.
    fn each_fault<T>(
        &mut self,
        mut rules: Rulebook,
        check: impl Fn(&Rulebook) -> Result<T, Refusal>,
    ) -> Option<(T, Rulebook)> {
        loop {
            let fault = match check(&rules) {
                Ok(passed) => return Some((passed, rules)),
                Err(fault) => fault,
            };
            let rule = fault.rule();
            // A body that breaks its schema cannot be read as terms either, which is no second fault.
            if rule != Rule::BodySchema || self.faults.iter().all(|it| it.rule() != rule) {
                self.faults.push(fault);
            }
            rules = rules.without(rule).filter(|fewer| *fewer != rules)?;
        }
    }

    fn unless_refused<T>(&mut self, outcome: Result<T, Refusal>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }
}

/// What a replay would make of `object`, as far as that depends on no Thread, signature or credential.
fn advice_on(object: &Rc<Object>, rules: &Rulebook) -> Result<BTreeSet<Rule>, Refusal> {
    let unchecked = [Rule::ProofSignature, Rule::DidResolves, Rule::ReceiptNotAnchored];
    let mut rules = without(*rules, unchecked);
    if object.signers().iter().any(|signer| signer.authority.is_some()) {
        // Only its mandate says for whom an Agent signs.
        let delegated = [Rule::ThreadAuthorizedWriter, Rule::MemorandumAllSign];
        rules = without(rules, delegated.into_iter().chain([Rule::CredentialSupplied]));
    }
    let history = History { parts: Parts::empty(object.timestamp()), profile: None };
    let mut verifier = Verifier::with_rulebook(rules);
    let mut lowering = Lowering::new(&history, &rules, &mut verifier);
    let advice = lowering
        .bodies
        .read(&mut lowering.sources, object)?
        .map(|(_, advice)| advice)
        .unwrap_or_default();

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
        lowering.sources.objects.add(object.clone());
        let content = Content::Anchor { record: record.clone(), call: None };
        let (entry, mut ledger) =
            (LedgerEntry { time: object.timestamp(), content }, Ledger::default());
        match take(&entry, &mut lowering, &mut ledger).verdict {
            Err(refusal) if rules.reports(&refusal) => {
                return Err(with_values(&record, refusal, &mut lowering, &ledger));
            }
            _ => {}
        }
    }
    Ok(advice)
}

/// Its signer is an Agent, since only a mandate could show that one has no right to sign.
fn envelope_for(kind: ObjectType, body: &Value) -> Value {
    let (id, did) = ("urn:uuid:00000000-0000-4000-8000-000000000000", "did:example:none");
    json!({
        "type": kind, "object_id": id, "thread_ref": id, "sequence": 0, "previous_hash": null,
        "timestamp": Time::EPOCH, "suite": Suite::DEFAULT_ID, "body": body,
        "signers": [{"did": did, "role": "agent", "authority": {"mandate": id}}],
        "proof": [{"did": did, "alg": Algorithm::MlDsa65, "value": "AA"}],
    })
}

fn without(rules: Rulebook, dropped: impl IntoIterator<Item = Rule>) -> Rulebook {
    dropped.into_iter().fold(rules, |rules, rule| rules.without(rule).unwrap_or(rules))
}
