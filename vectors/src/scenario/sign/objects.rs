//! Steps that sign an Object and anchor it.

use anp_reference::{
    Bytes, Capability, Digest, HashAlgorithm, ObjectType, Role, Suite, json as strict,
};
use multibase::Base;
use serde_json::{Value, json};
use sha2::{Digest as _, Sha256};

use super::calls::MUTUAL;
use super::deal::without_nulls;
use super::history::NO_SIGNATURE;
use super::values::STANDARD;
use super::{Effort, Made, Signer};
use crate::cast::{self, thread_ref};
use crate::scenario::format::{Part, Produced, Split, Step};
use crate::scenario::mistake::{Mistake, Result, Within};

/// How many characters are left of a truncated Object.
const TRUNCATED: usize = 300;

/// The member of the body that names the Object to which this type is attached.
pub(super) fn target_member(object_type: ObjectType) -> Option<&'static str> {
    match object_type {
        ObjectType::Receipt => Some("receipt_hash"),
        other => other.target_member(),
    }
}

impl Signer<'_> {
    pub(super) fn object_step(
        &mut self,
        kind: ObjectType,
        by: &[String],
        step: &Step,
    ) -> Result<()> {
        let mut body = self.body(kind, by, step)?;
        self.patch(&mut body, &step.body).within("body")?;
        match kind {
            ObjectType::Assert | ObjectType::Dispute => self.record(kind, by, body, step),
            ObjectType::Enforce => self.enforce(by, body, step),
            ObjectType::Rule | ObjectType::Appeal => {
                self.sign_and_anchor(kind, by, body, step)?;
                self.record_with_anchor(by, step)
            }
            _ => self.sign_and_anchor(kind, by, body, step).map(drop),
        }
    }

    fn body(&mut self, kind: ObjectType, by: &[String], step: &Step) -> Result<Value> {
        use ObjectType::*;
        let milestone = &step.milestone;
        let mut body = match kind {
            Offer | CounterOffer | Memorandum | Amend => {
                let mut terms = self.deal(step).terms.clone();
                self.patch_terms(&mut terms, &step.terms)?;
                json!({"terms": terms})
            }
            Execute => json!({"escrow_id": self.escrow_id(step)}),
            Attest => STANDARD.attestation.clone(),
            Witness => json!({"verdict": step.verdict.as_deref().unwrap_or("concur")}),
            Assert => self.assertion(step)?,
            Evidence => {
                json!({"evidence": [hash_or_nothing(self.terms_object(self.thread_of(step)))]})
            }
            Revoke => json!({"status_list_update": false}),
            Dispute | Appeal => json!({"milestone": milestone}),
            Rule => json!({
                "outcome": self.proposed_outcome(step, "ruling")?,
                "rationale_hash": cast::digest_of("the reasons for a ruling"),
            }),
            Settle => {
                json!({"outcome": self.proposed_outcome(step, MUTUAL)?, "milestone": milestone})
            }
            Rescind
                if step.split.is_some() || step.penalty.is_some() || !step.outcome.is_empty() =>
            {
                json!({"outcome": self.proposed_outcome(step, MUTUAL)?})
            }
            Enforce => json!({"outcome": self.directive(step)?}),
            _ => json!({}),
        };
        if let Some(member) = target_member(kind) {
            body[member] = json!(hash_or_nothing(self.target(kind, by, step)?));
        }
        Ok(without_nulls(body))
    }

    /// Appendix A: the claim, the terms that it is under, the outcome that it claims, and evidence.
    fn assertion(&mut self, step: &Step) -> Result<Value> {
        let claim = step.claim.as_deref().unwrap_or("completion");
        let split = if claim == "completion" { Split::RELEASE } else { Split::REFUND };
        let claimed = Step { split: Some(split), ..step.clone() };
        Ok(json!({
            "claim": claim,
            "milestone": step.milestone,
            "contract_head": self.terms_object(self.thread_of(step)).map(|terms| terms.hash),
            "outcome": self.proposed_outcome(&claimed, "uncontested_assertion")?,
            "evidence": [],
        }))
    }

    /// All of a directive but its `basis_anchor`, which would be the Object's own hash.
    fn proposed_outcome(&mut self, step: &Step, basis: &str) -> Result<Value> {
        let split = step.split.ok_or_else(|| Mistake::new("it needs a split, such as 70/30"))?;
        let mut outcome = self.outcome(step, basis, &split.members(), step.milestone.as_deref());
        self.patch(&mut outcome, &step.outcome).within("outcome")?;
        Ok(outcome)
    }

    /// What an attachment is `of`, or else what it is most likely meant for.
    fn target(&self, kind: ObjectType, by: &[String], step: &Step) -> Result<Option<&Made>> {
        use ObjectType::*;
        let thread = self.thread_of(step);
        let awaits_approval = |made: &Made| {
            let is_their_agent = |signer: &String| {
                self.wallet.principal_of(signer).is_some_and(|it| by.iter().any(|by| by == it))
            };
            matches!(made.object_type, Accept | Memorandum | Amend)
                && made.signers.iter().any(is_their_agent)
        };
        let is_in_scope =
            |made: &Made| step.milestone.is_none() || made.milestone() == step.milestone.as_deref();
        let likely = || match kind {
            Witness | Revoke => self.latest(thread, |made| made.object_type == Attest),
            Evidence => {
                self.latest(thread, |made| made.object_type == Dispute && is_in_scope(made))
            }
            Approve => self.latest(thread, awaits_approval),
            _ => None,
        };
        Ok(self.subject(step)?.or_else(likely).or_else(|| self.head(thread)))
    }

    /// Gives the Object's hash.
    pub(super) fn sign_and_anchor(
        &mut self,
        kind: ObjectType,
        by: &[String],
        body: Value,
        step: &Step,
    ) -> Result<Digest> {
        let mut made = self.sign(kind, by, body, step)?;
        let hash = made.hash;
        let is_anchored = match step.anchor {
            Some(Part::Present(is_anchored)) => is_anchored,
            Some(Part::Patched(_)) => true,
            None => kind != ObjectType::Receipt,
        };
        if is_anchored {
            self.record_ahead(&made, step)?;
            let mut anchor = json!({
                "object_hash": hash,
                "object_type": kind,
                "thread_ref": thread_ref(made.thread),
                "status": "active",
                "anchored_by": cast::did(&by[0]),
                "locator": locator(hash),
                "outcome": null,
            });
            if kind == ObjectType::Enforce {
                anchor["outcome"] = made.body["outcome"].clone();
            }
            made.entry = Some(self.entries.len());
            self.anchor(
                format!("{kind} by {}", by.join(" and ")),
                anchor,
                self.objects.len(),
                step,
            )?;
            self.needs.extend(capability_of(kind));
        }
        self.objects.push(made);
        Ok(hash)
    }

    pub(super) fn anchor_again(&mut self, name: &str, step: &Step) -> Result<()> {
        let first = self.made(name).within("again")?.entry.map(|index| &self.entries[index]);
        let Some((first, object)) = first.and_then(|first| Some((first, first.object?))) else {
            return Err(Mistake::new(format!("{name} was never anchored")).within("again"));
        };
        self.anchor(format!("{}, again", first.words), first.json["anchor"].clone(), object, step)
    }

    fn anchor(
        &mut self,
        words: String,
        mut anchor: Value,
        object: usize,
        step: &Step,
    ) -> Result<()> {
        if let Some(Part::Patched(patch)) = &step.anchor {
            self.patch(&mut anchor, patch).within("anchor")?;
        }
        self.enter(words, "anchor", anchor).object = Some(object);
        Ok(())
    }

    /// §6.1: the role in which `name` needs an accreditation to sign this.
    fn third_party_role(&self, made: &Made, name: &str, step: &Step) -> Result<Option<Role>> {
        use ObjectType::*;
        let is_party = || self.deal(step).parties().iter().any(|party| party == name);
        Ok(match made.object_type {
            Attest => Some(Role::Notary),
            Witness => Some(Role::Witness),
            Rule => Some(Role::Arbiter),
            Enforce if made.body["outcome"]["basis"] == "ruling" && !is_party() => {
                Some(Role::Arbiter)
            }
            Revoke if !is_party() => {
                let target = self.target(Revoke, &made.signers, step)?;
                target.filter(|target| target.object_type == Attest).map(|_| Role::Notary)
            }
            _ => None,
        })
    }

    /// §6.1: the `previous_hash` and the `sequence`.
    fn links(&self, kind: ObjectType, by: &[String], step: &Step) -> Result<(Option<Digest>, u64)> {
        if target_member(kind).is_some() {
            return Ok((None, self.target(kind, by, step)?.map_or(0, |target| target.sequence)));
        }
        let head = match step.extends.as_deref() {
            None => self.head(self.thread_of(step)),
            Some("nothing") => None,
            Some(name) => Some(self.made(name).within("extends")?),
        };
        Ok(head.map_or((None, 0), |head| (Some(head.hash), head.sequence.saturating_add(1))))
    }

    /// The number in the next Object's id. Asides leave the story's own numbers as they are.
    pub(crate) fn next_number(&self) -> usize {
        match self.is_aside {
            true => 0x10_000 + self.objects.len(),
            false => self.objects.len() + 1 - self.asides,
        }
    }

    fn sign(&mut self, kind: ObjectType, by: &[String], body: Value, step: &Step) -> Result<Made> {
        let id = step.suite.as_ref().or(self.scenario.suite.as_ref());
        let id = id.map_or(Suite::DEFAULT_ID, String::as_str);
        let suite = Suite::named(id)
            .map_err(|_| Mistake::new(format!("unknown suite {id}")))
            .within("suite")?;
        let (previous_hash, sequence) = self.links(kind, by, step)?;
        let (thread, object_id) = (self.thread_of(step), cast::uuid(self.next_number()));
        let (hash, signers) = (cast::digest_of(&object_id), by.to_vec());
        let mut made =
            Made { object_type: kind, thread, hash, sequence, signers, body, entry: None };
        for (key, actors) in [
            ("keys", Vec::from_iter(step.keys.keys())),
            ("in_person", Vec::from_iter(&step.in_person.0)),
        ] {
            if let Some(stranger) = actors.into_iter().find(|actor| !self.actors.contains(*actor)) {
                return Err(
                    Mistake::unknown("signer", stranger, by.iter().map(String::as_str)).within(key)
                );
            }
        }
        self.suites.insert(id.into());
        let (mut signers, algorithm) = (Vec::new(), suite.algorithms()[0]);
        for name in by {
            self.keys_used.entry(name.clone()).or_default().insert(algorithm);
            let role = self.third_party_role(&made, name, step)?;
            signers.push(self.capacity(name, role, step.in_person.0.contains(name))?);
        }
        if self.effort == Effort::Outline {
            return Ok(made);
        }

        let mut object = cast::envelope(id, kind, made.body.clone());
        object["object_id"] = object_id.into();
        object["thread_ref"] = thread_ref(thread).into();
        object["previous_hash"] = json!(previous_hash);
        object["sequence"] = sequence.into();
        object["signers"] = signers.into();
        self.patch(&mut object, &step.object).within("object")?;

        let signing_form = strict::canonical(&self.retold(object.clone()));
        let mut proofs = Vec::new();
        for name in by {
            let key =
                step.keys.get(name).map_or_else(|| self.key_at(name, self.now()), String::as_str);
            let value = match (self.is_acted(&by[0]), self.is_acted(name)) {
                // The agent will write its own.
                (true, _) => NO_SIGNATURE.into(),
                (false, true) => self.cosignature(name, &signing_form, step)?,
                (false, false) => self.signature(key, algorithm, &signing_form),
            };
            proofs.push(json!({"did": cast::did(name), "alg": algorithm, "value": value}));
        }
        object["proof"] = proofs.into();

        let anchored_form = strict::canonical(&self.retold(object.clone()));
        made.hash = suite.hash().digest(&anchored_form);
        made.sequence = object["sequence"].as_u64().unwrap_or_default();
        let text = match &step.produced {
            None if self.scenario.retold.shuffles() => shuffled(&self.retold(object), &made.hash),
            None => anchored_form,
            Some(Produced::Never) => return Ok(made),
            Some(Produced::Indented) => format!("{:#}", self.retold(object)),
            Some(Produced::Truncated) => anchored_form.chars().take(TRUNCATED).collect(),
            Some(Produced::Altered(patch)) => {
                self.patch(&mut object, patch).within("produced")?;
                strict::canonical(&self.retold(object))
            }
        };
        self.produced.push(json!(Bytes::new(text)));
        Ok(made)
    }
}

/// The same JSON, with its members in an order that `salt` draws.
fn shuffled(json: &Value, salt: &Digest) -> String {
    match json {
        Value::Object(members) => {
            let mut members = Vec::from_iter(members);
            members.sort_by_cached_key(|(key, _)| {
                Sha256::digest([salt.as_bytes(), key.as_bytes()].concat())
            });
            let written =
                members.iter().map(|(key, it)| format!("{}:{}", json!(key), shuffled(it, salt)));
            format!("{{{}}}", Vec::from_iter(written).join(","))
        }
        Value::Array(items) => {
            format!("[{}]", Vec::from_iter(items.iter().map(|it| shuffled(it, salt))).join(","))
        }
        other => other.to_string(),
    }
}

/// §6.4: a CID, by which the Object is delivered. Its digest is the anchored hash.
pub(super) fn locator(hash: Digest) -> String {
    let code = if hash.algorithm() == HashAlgorithm::Sha384 { 0x20 } else { 0x15 };
    multibase::encode(Base::Base32Lower, [&[1, 0x55, code, 48], hash.as_bytes()].concat())
}

/// With nothing to name, an Object names a digest of which nobody knows an Object.
pub(super) fn hash_or_nothing(made: Option<&Made>) -> Digest {
    made.map_or_else(|| cast::digest_of("nothing"), |made| made.hash)
}

fn capability_of(object_type: ObjectType) -> Option<Capability> {
    use ObjectType::*;
    match object_type {
        Attest | Witness => Some(Capability::Notarization),
        Assert | Settle | Dispute | Evidence | Rule | Appeal | Enforce => Some(Capability::Dispute),
        Approve => Some(Capability::Mandates),
        Revoke | Receipt => None,
        _ => Some(Capability::Contracting),
    }
}
