//! Whether an Agent's act lies within its mandates, at the time of its anchor (§5.3).

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::{Act, Actor, Deed, Signatory, StatusHistory, Terms};
use crate::spelling::named_enum;
use crate::{Amount, Money, ObjectType, Refusal, Rule, Rulebook, Time};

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
    pub(crate) fn of(deed: &Deed) -> Self {
        use ObjectType::*;
        match deed.object_type() {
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
    let terms = act.deed.terms().map(|terms| &**terms).or(in_force);
    let worth = worth(&act.deed, terms);
    let mut escalated = BTreeSet::new();
    for signer in &act.signers {
        // A bystander's Principal must not get a say in whether the parties are bound.
        let is_bystander = terms.into_iter().chain(in_force).all(|terms| {
            [signer.id]
                .iter()
                .chain(&signer.principal())
                .all(|voice| !terms.parties.contains(voice))
        });
        let can_wait = act.deed.terms().is_some() || matches!(act.deed, Deed::Accept { .. });
        let links = if rules.has(Rule::MandateEveryLink) { usize::MAX } else { 1 };
        for mandate in signer.chain.iter().take(links) {
            mandate.require_in_force(now, rules)?;
            mandate.require_covers(signer, &act.deed, terms, rules)?;
            if mandate.reaches_threshold(Pillar::of(&act.deed), worth, rules)?
                && !(can_wait && is_bystander)
            {
                escalated.extend(signer.principal());
            }
        }
    }
    // A Principal that signs the Object itself has approved it.
    escalated.retain(|principal| act.signers.iter().all(|signer| signer.id != *principal));

    match act.deed {
        Deed::Accept { .. } | Deed::Memorandum(_) | Deed::Amend(_)
            if rules.has(Rule::MandateEscalation) =>
        {
            Ok(escalated)
        }
        Deed::Accept { .. } | Deed::Memorandum(_) | Deed::Amend(_) => Ok(BTreeSet::new()),
        Deed::Offer(_) | Deed::CounterOffer(_) if rules.has(Rule::ApproveAnyAct) => Ok(escalated),
        // An execute only carries out what was approved.
        Deed::Offer(_) | Deed::CounterOffer(_) | Deed::Execute { .. } => Ok(BTreeSet::new()),
        // The rest would take effect at once, so they do not count until the Principal has signed.
        _ => rules.require(Rule::MandateCosigned, escalated.is_empty()).map(|()| escalated),
    }
}

/// §5.3: a deal is worth its amounts, a dispute act the escrow, and an attestation its fee.
fn worth<'a>(deed: &'a Deed, terms: Option<&'a Terms>) -> &'a [Money] {
    let escrow = terms.and_then(|terms| terms.escrow.as_ref());
    match (Pillar::of(deed), deed) {
        (_, Deed::Attest(statement)) => statement.fee.as_slice(),
        (Pillar::Notarization, _) | (_, Deed::Terminate | Deed::Approve { .. }) => &[],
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
        deed: &Deed,
        terms: Option<&Terms>,
        rules: &Rulebook,
    ) -> Result<(), Refusal> {
        rules.require(Rule::MandateScope, self.scope.contains(&Pillar::of(deed)))?;
        rules.require(Rule::MandateAction, self.actions.contains(&deed.object_type()))?;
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
        let (cap, threshold) =
            self.caps(Some(pillar).filter(|_| rules.has(Rule::MandateScopeCaps)));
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
