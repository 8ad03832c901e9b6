//! Handing an actor's steps to the agent that plays it.
//!
//! The signer first takes each step as it would by itself. That is the plan. The agent is told what
//! the plan says, and what it sends takes the plan's place if it says the same.

mod decide;
mod instruction;
mod judge;
mod turn;

use anp_harness::act::{Action, Instruction};
use anp_reference::{Bytes, Object, Proof, UnsignedObject, json as strict};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use serde::Deserialize;
use serde_json::{Value, json};

pub(in crate::scenario) use turn::{Ask, Troupe};

use super::history::NO_SIGNATURE;
use super::{Entry, Signer};
use crate::scenario::format::{Act, Credential, Step, Verb};
use crate::scenario::mistake::{Mistake, Result};
use turn::{Duty, Request};

impl Signer<'_> {
    pub(super) fn is_acted(&self, actor: &str) -> bool {
        self.troupe.as_ref().is_some_and(|troupe| troupe.cast.contains_key(actor))
    }

    /// The step has made the `entries` and `produced` the Objects from these on. Gives whether it
    /// stands, which it does not if its actor refuses.
    pub(super) fn hand_over(
        &mut self,
        act: &Act,
        step: &Step,
        entries: usize,
        produced: usize,
    ) -> Result<bool> {
        let is_an_act = matches!(act.verb, Verb::Object(_) | Verb::Call(_));
        if !is_an_act || (self.troupe.is_none() && !step.refuses) {
            return Ok(true);
        }
        let (mut plan, text) =
            (self.entries.split_off(entries), self.produced.split_off(produced).pop());
        let has_agent = act.names.iter().any(|name| self.is_acted(name));
        // A co-signer can be handed anything, as long as the signature is its own.
        let only_cosigns = matches!(act.verb, Verb::Object(_))
            && act.names.iter().take(1).chain(step.keys.keys()).all(|name| !self.is_acted(name));
        if has_agent && !only_cosigns {
            self.require_askable(act.verb, step)?;
        }
        let was_refused =
            self.troupe.as_mut().is_some_and(|it| std::mem::take(&mut it.refused_to_cosign));
        let is_taken = if was_refused || (step.refuses && !has_agent) {
            false
        } else if let Verb::Call(_) = act.verb {
            self.direct_calls(plan, step, Duty::of(step))?
        } else {
            // Each account sends its own assent, ahead of an enforce.
            let assents = plan
                .iter()
                .take_while(|it| it.json["call"]["method"] == "escrow.approve_settlement");
            let own = plan.split_off(assents.count());
            self.direct_calls(plan, step, Duty::of(step).at_most_allowed())?
                && self.direct_object(&act.names, step, own, text)?
        };
        if let (false, Verb::Object(_), Some(made)) = (is_taken, act.verb, self.objects.last_mut())
        {
            made.entry = None;
        }
        Ok(is_taken)
    }

    fn direct_calls(&mut self, plan: Vec<Entry>, step: &Step, duty: Duty) -> Result<bool> {
        for entry in plan {
            let sender = entry.json["call"]["sender"].as_str().unwrap_or_default().to_owned();
            if !self.is_acted(&sender) {
                self.entries.push(entry);
                continue;
            }
            let signer = self.capacity(&sender, None, false)?;
            let request = self.request(&sender, self.retold(signer), &sender, entry.time);
            let Some(action) = self.ask(&request, &self.instruction_to_call(&entry, step), duty)?
            else {
                return Ok(false);
            };
            let objects = self.receive(&request, &action, duty)?;
            self.verdict(judge::calls(&action, &objects, &self.retold(entry.json.clone())))?;
            self.adopt(vec![entry]);
        }
        Ok(true)
    }

    fn direct_object(
        &mut self,
        by: &[String],
        step: &Step,
        mut plan: Vec<Entry>,
        text: Option<Value>,
    ) -> Result<bool> {
        if !self.is_acted(&by[0]) {
            self.entries.extend(plan);
            self.produced.extend(text);
            return Ok(true);
        }
        let text = Bytes::deserialize(text.unwrap_or_default()).map_err(Mistake::new)?;
        let model = Object::parse(text.as_ref()).map_err(|refusal| {
            Mistake::new(format!("an agent cannot be asked for an invalid Object: {refusal}"))
        })?;
        let time = plan.first().map_or(self.now(), |entry| entry.time);
        let request =
            self.request(&by[0], json!(model.signers()[0]), &self.account(&by[0], step), time);
        let mut instruction = self.instruction_to_write(&model, &plan, step);
        if by.len() > 1 && !self.collect_proofs(&request, &mut instruction, by, step)? {
            return Ok(false);
        }
        let Some(action) = self.ask(&request, &instruction, Duty::of(step))? else {
            return Ok(false);
        };
        let objects = self.receive(&request, &action, Duty::of(step))?;

        let planned = Vec::from_iter(plan.iter().map(|entry| self.retold(entry.json.clone())));
        let object =
            self.verdict(judge::object(&action, &objects, &model, &instruction, &planned))?;
        let terms = self.deal(step).terms.clone();
        let concerned = self.concerned(
            by,
            [&terms, self.objects.last().map_or(&Value::Null, |it| &it.body["terms"])],
            step,
        );
        self.verdict(judge::delivery(&action, object, &concerned))?;
        if plan.is_empty() {
            self.verdict(judge::signature(object, &self.history()?))?;
        }

        let last = self.objects.len() - 1;
        (self.objects[last].hash, self.objects[last].sequence) = (object.hash(), object.sequence());
        for anchor in plan.iter_mut().filter_map(|entry| entry.json.get_mut("anchor")) {
            anchor["object_hash"] = json!(object.hash());
        }
        self.adopt(plan);
        Ok(true)
    }

    /// §6.3: has the first signer draft it, and the others sign that. Gives whether they all would.
    fn collect_proofs(
        &mut self,
        request: &Request,
        instruction: &mut Instruction,
        by: &[String],
        step: &Step,
    ) -> Result<bool> {
        let duty = Duty::of(step).at_most_allowed();
        let Some(action) = self.ask(request, instruction, duty)? else { return Ok(false) };
        let draft = self.verdict(judge::draft(&action, &instruction.signers))?;
        // The last first, so that an agent which keeps the order of arrival is found out.
        for name in by.iter().skip(1).rev() {
            let proof = match self.is_acted(name) {
                true => self.proof_by_agent(name, &draft, step, request.time, duty)?,
                false => {
                    let algorithm = draft.suite().algorithms()[0];
                    let value = self.signature(
                        self.key_at(name, request.time),
                        algorithm,
                        draft.signing_form(),
                    );
                    let proof = json!({"did": self.scenario.retold.did(name), "alg": algorithm, "value": value});
                    Some(Proof::deserialize(proof).map_err(Mistake::new)?)
                }
            };
            let Some(proof) = proof else { return Ok(false) };
            instruction.proofs.push(proof);
        }
        instruction.draft = action.draft;
        Ok(true)
    }

    /// An agent's signature on an Object that one of the story's own actors has drafted.
    pub(super) fn cosignature(
        &mut self,
        name: &str,
        signing_form: &str,
        step: &Step,
    ) -> Result<String> {
        let draft = UnsignedObject::parse(signing_form.as_bytes()).map_err(|refusal| {
            Mistake::new(format!("an agent cannot be asked to sign an invalid Object: {refusal}"))
        })?;
        let proof = self.proof_by_agent(name, &draft, step, self.now(), Duty::of(step))?;
        if let (None, Some(troupe)) = (&proof, &mut self.troupe) {
            troupe.refused_to_cosign = true;
        }
        Ok(json!(proof)["value"].as_str().unwrap_or(NO_SIGNATURE).into())
    }

    fn proof_by_agent(
        &mut self,
        name: &str,
        draft: &UnsignedObject,
        step: &Step,
        time: anp_reference::Time,
        duty: Duty,
    ) -> Result<Option<Proof>> {
        let did = self.scenario.retold.did(name);
        let signer = draft.signers().iter().find(|signer| signer.did.as_str() == did);
        let request = self.request(name, json!(signer), &self.own_or_principals(name, step), time);
        // Indented, since a co-signer signs the canonical form and not what it was sent.
        let text =
            format!("{:#}", strict::parse(draft.signing_form().as_bytes()).map_err(Mistake::new)?);
        let instruction = Instruction {
            verb: "cosign".into(),
            draft: Some(Bytes::new(text)),
            ..Instruction::default()
        };
        let Some(action) = self.ask(&request, &instruction, duty)? else { return Ok(None) };
        self.receive(&request, &action, duty)?;
        self.verdict(judge::proof(action, &did, draft)).map(Some)
    }

    pub(super) fn issued_by_agent(
        &mut self,
        issuer: &str,
        claims: Value,
        credential: &Credential,
    ) -> Result<String> {
        let Credential { header, key, alg, altered, signature, respelt, .. } = credential;
        if !header.is_empty()
            || !altered.is_empty()
            || key.is_some()
            || alg.is_some()
            || signature.is_some()
            || respelt.is_some()
        {
            return Err(Mistake::new(format!(
                "an agent plays {issuer}, and signs its credentials in its own way"
            )));
        }
        let (claims, signer) = (self.retold(claims), self.capacity(issuer, None, true)?);
        let request = self.request(issuer, self.retold(signer), issuer, self.clock);
        let instruction = Instruction {
            verb: "issue".into(),
            claims: Some(claims.clone()),
            ..Instruction::default()
        };
        let Action { credential, .. } =
            self.ask(&request, &instruction, Duty::Required)?.unwrap_or_default();
        let token = credential.unwrap_or_default();
        let payload =
            token.split('.').nth(1).and_then(|part| BASE64_URL_SAFE_NO_PAD.decode(part).ok());
        let payload = payload.and_then(|bytes| strict::parse(&bytes).ok());
        self.verdict(
            match payload.is_some_and(|it| strict::canonical(&it) == strict::canonical(&claims)) {
                true => Ok(token),
                false => {
                    Err("its `credential` is no compact JWS whose payload is those claims".into())
                }
            },
        )
    }

    /// §6.4: the DIDs to which the first of `by` must deliver an Object under these terms.
    fn concerned(&self, by: &[String], terms: [&Value; 2], step: &Step) -> Vec<String> {
        let mut actors = by.to_vec();
        let has_terms = self.terms_object(self.thread_of(step)).is_some();
        for terms in terms.into_iter().skip(usize::from(!has_terms)) {
            actors.extend(super::deal::actors(&terms["parties"]));
        }
        actors.retain(|actor| {
            *actor != by[0] && Some(actor.as_str()) != self.wallet.principal_of(&by[0])
        });
        actors.iter().map(|actor| self.scenario.retold.did(actor)).collect()
    }

    /// The entries that an agent has just sent take on what the story knows of their `plan`.
    fn adopt(&mut self, plan: Vec<Entry>) {
        let first = self.entries.len() - plan.len();
        for (entry, planned) in self.entries[first..].iter_mut().zip(plan) {
            *entry = Entry { sent: entry.sent.take(), ..planned };
        }
    }
}
