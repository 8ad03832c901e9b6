//! Whether an Agent's act lies within its mandates, at the time of its anchor (§5.3).

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{Act, Body, Signatory, StatusHistory};
use crate::machine::deal::{Actor, Terms};
use crate::rules::{Refusal, Rule, Rulebook};
use crate::spelling::named_enum;
use crate::values::{Amount, Money, ObjectType, Time};

/// One link of a delegation, whose credential has been verified.
#[derive(Clone, Debug)]
pub struct Mandate {
    pub issuer: Actor,
    pub scope: BTreeSet<Pillar>,
    pub actions: BTreeSet<ObjectType>,
    /// `None` allows anyone.
    pub counterparties: Option<BTreeSet<Actor>>,
    pub max_value: Money,
    pub escalation_threshold: Money,
    pub per_scope: BTreeMap<Pillar, Caps>,
    pub rates: Option<Rates>,
    pub not_before: Time,
    pub expires: Time,
    pub status: StatusHistory,
}

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Caps {
    pub max_value: Option<Money>,
    pub escalation_threshold: Option<Money>,
}

/// What one unit of each currency is worth in `base`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Rates {
    pub base: String,
    pub rates: BTreeMap<String, Amount>,
}

named_enum! {
    pub enum Pillar {
        Contracting = "contracting",
        Notarization = "notarization",
        Dispute = "dispute",
    }
}

impl Pillar {
    pub(crate) fn of(body: &Body) -> Self {
        use ObjectType::*;
        match body.object_type() {
            Attest | Witness | Revoke => Self::Notarization,
            Assert | Settle | Dispute | Evidence | Rule | Appeal | Enforce => Self::Dispute,
            _ => Self::Contracting,
        }
    }
}

/// Checks every signer's chain, and gives the Principals whose approval the act calls for.
pub(super) fn check(
    act: &Act,
    in_force: Option<&Terms>,
    now: Time,
    rules: &Rulebook,
) -> Result<BTreeSet<Actor>, Refusal> {
    if act.signers.iter().all(|signer| signer.chain.is_empty()) {
        return Ok(BTreeSet::new());
    }
    let terms = act.body.terms().map(|terms| &**terms).or(in_force);
    let worth = worth(&act.body, terms);
    let mut escalated = BTreeSet::new();
    for signer in &act.signers {
        // A bystander's Principal must not get a say in whether the parties are bound.
        let is_bystander = !terms.is_some_and(|terms| signer.is_party_to(terms))
            && !in_force.is_some_and(|terms| signer.is_party_to(terms));
        let can_wait = act.body.terms().is_some() || matches!(act.body, Body::Accept { .. });
        let links = if rules.has(Rule::MandateEveryLink) { usize::MAX } else { 1 };
        for mandate in signer.chain.iter().take(links) {
            mandate.require_in_force(now, rules)?;
            mandate.require_covers(signer, &act.body, terms, rules)?;
            if mandate.reaches_threshold(Pillar::of(&act.body), worth, rules)?
                && !(can_wait && is_bystander)
            {
                escalated.extend(signer.principal());
            }
        }
    }
    // A Principal that signs the Object itself has approved it.
    escalated.retain(|principal| act.signers.iter().all(|signer| signer.id != *principal));

    match act.body {
        Body::Accept { .. } | Body::Memorandum(_) | Body::Amend(_)
            if rules.has(Rule::MandateEscalation) =>
        {
            Ok(escalated)
        }
        Body::Accept { .. } | Body::Memorandum(_) | Body::Amend(_) => Ok(BTreeSet::new()),
        Body::Offer(_) | Body::CounterOffer(_) if rules.has(Rule::ApproveAnyAct) => Ok(escalated),
        // An execute only carries out what was approved.
        Body::Offer(_) | Body::CounterOffer(_) | Body::Execute { .. } => Ok(BTreeSet::new()),
        // The rest would take effect at once, so they do not count until the Principal has signed.
        _ => rules.require(Rule::MandateCosigned, escalated.is_empty()).map(|()| escalated),
    }
}

/// §5.3: a deal is worth its amounts, a dispute act the escrow, and an attestation its fee.
fn worth<'a>(body: &'a Body, terms: Option<&'a Terms>) -> &'a [Money] {
    let escrow = terms.and_then(|terms| terms.escrow.as_ref());
    match (Pillar::of(body), body) {
        (_, Body::Attest(statement)) => statement.fee.as_slice(),
        (Pillar::Notarization, _) | (_, Body::Terminate | Body::Approve { .. }) => &[],
        (Pillar::Dispute, _) => escrow.map_or(&[], |escrow| std::slice::from_ref(&escrow.value)),
        (Pillar::Contracting, _) => terms.map_or(&[], |terms| &terms.worth),
    }
}

impl Mandate {
    fn require_in_force(&self, now: Time, rules: &Rulebook) -> Result<(), Refusal> {
        rules
            .require(Rule::MandateValidity, (self.not_before..self.expires).contains(&now))
            .map_err(|refusal| {
                refusal.because(format!("it holds from {} until {}", self.not_before, self.expires))
            })?;
        self.status.at(now, rules).require_good(rules)
    }

    fn require_covers(
        &self,
        signer: &Signatory,
        body: &Body,
        terms: Option<&Terms>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        rules.require(Rule::MandateScope, self.scope.contains(&Pillar::of(body)))?;
        rules.require(Rule::MandateAction, self.actions.contains(&body.object_type()))?;
        let mut others = terms
            .into_iter()
            .flat_map(|terms| &terms.parties)
            .filter(|party| !signer.speaks_for(**party));
        let allowed = self.counterparties.as_ref();
        rules.require(
            Rule::MandateCounterparty,
            allowed.is_none_or(|allowed| others.all(|party| allowed.contains(party))),
        )
    }

    /// Refuses what is worth more than the cap, and says whether the rest needs the Principal.
    fn reaches_threshold(
        &self,
        pillar: Pillar,
        worth: &[Money],
        rules: &Rulebook,
    ) -> Result<bool, Refusal> {
        let (cap, threshold) = self.caps(rules.has(Rule::MandateScopeCaps).then_some(pillar));
        let mut reaches = false;
        for money in worth {
            rules
                .require(
                    Rule::MandateMaxValue,
                    self.convert(money, &cap.currency, rules)? <= cap.amount,
                )
                .map_err(|refusal| refusal.because(format!("{money} is over the cap of {cap}")))?;
            reaches |= self.convert(money, &threshold.currency, rules)? >= threshold.amount;
        }
        Ok(reaches)
    }

    /// The cap and the threshold that hold in `pillar`.
    pub(crate) fn caps(&self, pillar: Option<Pillar>) -> (&Money, &Money) {
        let own = pillar.and_then(|pillar| self.per_scope.get(&pillar));
        let cap = own.and_then(|caps| caps.max_value.as_ref());
        let threshold = own.and_then(|caps| caps.escalation_threshold.as_ref());
        (cap.unwrap_or(&self.max_value), threshold.unwrap_or(&self.escalation_threshold))
    }

    /// `money` in `currency`, by the mandate's reference.
    pub(crate) fn convert(
        &self,
        money: &Money,
        currency: &str,
        rules: &Rulebook,
    ) -> Result<Amount, Refusal> {
        if money.currency == currency || !rules.has(Rule::MandateFx) {
            return Ok(money.amount.clone());
        }
        let table = self.rates.as_ref().filter(|table| table.base == currency);
        let rate = table.and_then(|table| table.rates.get(&money.currency));
        rate.map(|rate| &money.amount * rate).ok_or_else(|| {
            Refusal::new(Rule::MandateFx).because(format!(
                "its reference gives no rate from {} to {currency}",
                money.currency
            ))
        })
    }
}
