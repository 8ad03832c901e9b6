//! The timeline's words: what happened, who was paid, and who can do what next.

use serde_json::Value;

use super::{Moment, Replayer};
use crate::machine::{
    Actor, Agreement, Attestation, Award, Contract, Event, Execution, Hearing, Invited, Lapse,
    Machine, Name, Phase, Purpose, Scope, Terms, Thread, Tranche,
};
use crate::names::Names;
use crate::{Amount, Object, Profile, Rule};

/// A Thread can have thousands of parties.
const MOST_LISTED: usize = 6;

pub(super) fn listed<'a>(names: &Names, actors: impl IntoIterator<Item = &'a Actor>) -> String {
    let mut dids = actors.into_iter().filter_map(|actor| names.did(*actor));
    let shown: Vec<_> = dids.by_ref().take(MOST_LISTED).map(|did| did.abbreviated()).collect();
    match (shown.join(", "), dids.count()) {
        (shown, _) if shown.is_empty() => "nobody".into(),
        (shown, 0) => shown,
        (shown, more) => format!("{shown} and {more} more"),
    }
}

impl Replayer<'_> {
    pub(super) fn tell_object(&self, object: &Object) -> String {
        let signers: Vec<_> = object
            .signers()
            .iter()
            .take(MOST_LISTED)
            .map(|signer| signer.did.abbreviated())
            .collect();
        let at = |pointer| object.body().pointer(pointer);
        let word = |pointer| {
            at(pointer)
                .and_then(Value::as_str)
                .map(|word| word.chars().take(64).collect::<String>())
        };
        let details = [
            word("/terms/price/amount")
                .zip(word("/terms/price/currency"))
                .map(|(amount, currency)| format!("{amount} {currency}")),
            word("/witnessing"),
            word("/verdict"),
            word("/claim"),
            word("/outcome/basis"),
            at("/outcome/release_bps")
                .and_then(Value::as_f64)
                .map(|bps| format!("{}% released", bps / 100.0)),
            word("/milestone").or(word("/outcome/milestone")).map(|id| format!("milestone {id}")),
        ];
        let details: Vec<_> = details.into_iter().flatten().collect();
        let details =
            if details.is_empty() { String::new() } else { format!(" ({})", details.join(", ")) };
        format!("{} by {}{details}", object.object_type(), signers.join(" and "))
    }

    pub(super) fn tell_payment(&self, event: &Event, asset: Name) -> String {
        let asset = self.names.text(asset);
        let money = |units| match Profile::decimals(self.history.profile.as_ref(), asset) {
            Some(decimals) => format!("{} {asset}", Amount::from_units(units, decimals)),
            None => format!("{units} base units of {asset}"),
        };
        match *event {
            Event::Deposited(amount) => format!("{} is deposited", money(amount)),
            Event::Burned(amount) => format!("{} is burned", money(amount)),
            Event::Deficit { of, amount } => format!(
                "{} still owes {} of the arbiter's fee",
                self.names.account_text(of),
                money(amount)
            ),
            Event::Paid { to, amount, purpose } => {
                let why = match purpose {
                    Purpose::Release => "released from escrow",
                    Purpose::Refund => "refunded from escrow",
                    Purpose::Penalty => "a penalty, from the performance bond",
                    Purpose::ArbiterFee => "the arbiter's fee",
                    Purpose::ForfeitedBond => "the loser's bond",
                    Purpose::Compensation => "compensation, from a slashed bond",
                    Purpose::ReturnedBond => "its own bond, returned",
                };
                format!("{} is paid {}: {why}", self.names.account_text(to), money(amount))
            }
            Event::Lapsed { .. } => String::new(),
        }
    }

    pub(super) fn tell_lapse(&self, event: &Event, thread: Name) -> Option<Moment> {
        let Event::Lapsed { at, scope, lapse } = *event else { return None };
        let what = match lapse {
            Lapse::Funding => "the funding deadline passes, and the execute is void",
            Lapse::ChallengeWindow => {
                "the challenge window closes undisputed, and the assert is final"
            }
            Lapse::ArbiterReplaced => {
                "the arbiter misses its deadline; the next beacon draws another"
            }
            Lapse::ArbiterEscalated => "the arbiter misses its deadline; the panel takes over",
            Lapse::LastTier => "the last tier misses its deadline; the timeout default applies",
            Lapse::AppealWindow => "the appeal window closes, and the ruling is final",
            Lapse::Panel => "the panel misses its deadline, and the first ruling is final",
        };
        let thread_ref = Some(self.names.text(thread).into());
        Some(Moment {
            time: at,
            entry: None,
            thread_ref,
            what: self.scoped(scope, what),
            effects: Vec::new(),
            state: None,
        })
    }

    fn scoped(&self, scope: Scope, text: &str) -> String {
        scope.map_or(text.into(), |id| format!("milestone {}: {text}", self.names.text(id)))
    }

    pub(super) fn next_steps(&self, thread: &Thread) -> Vec<String> {
        match &thread.machine {
            Machine::Contract(contract) => self.steps_of_contract(contract),
            Machine::Notarization(notarization) => {
                match notarization.attestations.get(&thread.head) {
                    Some(Attestation::Standing {
                        invited,
                        voted,
                        lacking: Some(lacking @ 1..),
                        is_quorum: true,
                        window_ends,
                        ..
                    }) => vec![match invited {
                    _ if self.now >= *window_ends => {
                        format!("the quorum has failed, {lacking} short")
                    }
                    Invited::These(all) => format!(
                        "{} can vote before {window_ends}; {lacking} more must concur",
                        listed(&self.names, all.difference(voted))
                    ),
                    Invited::Undrawn(_) => format!(
                        "the next beacon draws the witnesses, who can vote before {window_ends}"
                    ),
                    Invited::Unverifiable(_) => {
                        "no vote can count: the invited cannot be checked against the pinned pool"
                            .into()
                    }
                }],
                    _ => Vec::new(),
                }
            }
        }
    }

    fn steps_of_contract(&self, Contract { terms, phase, .. }: &Contract) -> Vec<String> {
        let must = |actors: Vec<&Actor>, what: &str| {
            (!actors.is_empty()).then(|| format!("{} must {what}", listed(&self.names, actors)))
        };
        match phase {
            Phase::Negotiating(open) => {
                let accepts = must(
                    terms.parties.difference(&open.accepted).collect(),
                    "accept before it binds",
                );
                let approves = must(open.awaited.iter().collect(), "approve before it binds");
                [accepts, approves, Some("until then, any party can terminate".into())]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            Phase::Bound(Agreement { amendment, execution, .. }) => {
                let amending = amendment.as_ref().map(|amendment| {
                    must(amendment.awaited.iter().collect(), "approve the amendment")
                        .unwrap_or("the escrow must be adjusted to the amendment; nothing can be asserted until it is".into())
                });
                amending.into_iter().chain(self.steps_of_execution(execution, terms)).collect()
            }
            Phase::Rescinded { unpaid: Some(_), .. } => vec![
                "every party's account must assent to the split; then any party can enforce it"
                    .into(),
            ],
            Phase::Rescinded { .. } | Phase::Terminated => Vec::new(),
        }
    }

    fn steps_of_execution(&self, execution: &Execution, terms: &Terms) -> Vec<String> {
        match (execution, &terms.escrow) {
            (Execution::Unexecuted, _) if terms.schedule().is_some() => {
                vec!["any party can execute".into()]
            }
            (Execution::Funding { deadline, .. }, Some(escrow)) => {
                let bond = (escrow.schedule.performance_bond > 0).then(|| {
                    format!(", and {} post its bond,", listed(&self.names, [&escrow.provider]))
                });
                vec![format!(
                    "{} must fund the escrow{} before {deadline}",
                    listed(&self.names, [&escrow.payer]),
                    bond.unwrap_or_default()
                )]
            }
            (Execution::Executed { .. }, Some(_)) if terms.clause.is_none() => {
                vec!["with no dispute clause, only a rescind by all parties can pay out".into()]
            }
            (Execution::Executed { tranches, .. }, _) if terms.clause.is_some() => tranches
                .iter()
                .filter_map(|(scope, tranche)| {
                    Some(self.scoped(*scope, &self.step_of_tranche(tranche, terms)?))
                })
                .collect(),
            _ => Vec::new(),
        }
    }

    fn step_of_tranche(&self, tranche: &Tranche, terms: &Terms) -> Option<String> {
        let who = |actors: &mut dyn Iterator<Item = &Actor>| listed(&self.names, actors);
        Some(match tranche {
            Tranche::Open { due: Some(due) } if self.now < *due => {
                format!("any party can assert completion, and from {due} non-performance")
            }
            Tranche::Open { .. } => "any party can assert completion or non-performance".into(),
            Tranche::Asserted { by, window_ends, .. } => {
                format!(
                    "{} can dispute before {window_ends}, or all can settle",
                    who(&mut terms.parties.iter().filter(|party| *party != by))
                )
            }
            Tranche::Challenged { evidence_ends, hearing, .. } => {
                let evidence = (self.now < *evidence_ends)
                    .then(|| format!("any party can give evidence before {evidence_ends}; "));
                evidence.unwrap_or_default()
                    + &match hearing {
                        Hearing::Sitting { bench, rule_by, .. } => {
                            format!("{} must rule before {rule_by}", who(&mut bench.0.iter()))
                        }
                        Hearing::Drawing { .. } => "the next beacon draws the arbiter".into(),
                    }
            }
            Tranche::Ruled { appeal_ends, .. } => {
                format!("any party can appeal before {appeal_ends}")
            }
            Tranche::Appealed { rule_by, .. } => format!("the panel must rule before {rule_by}"),
            Tranche::Finalized(Award::Uncontested { .. })
                if self.rules.has(Rule::PartyEnforcesAssert) =>
            {
                "any party can enforce the assert".into()
            }
            Tranche::Finalized(Award::Ruling(_)) if self.rules.has(Rule::PartyEnforcesRuling) => {
                "any party can enforce the ruling".into()
            }
            Tranche::Finalized(Award::TimeoutDefault { .. })
                if self.rules.has(Rule::TimeoutBasis) =>
            {
                "any party can enforce the timeout default".into()
            }
            Tranche::Finalized(Award::Uncontested { by, .. }) => {
                format!("{} can enforce its assert", who(&mut [by].into_iter()))
            }
            Tranche::Finalized(Award::Ruling(ruling)) => {
                format!("{} can enforce the ruling", who(&mut ruling.bench.0.iter()))
            }
            Tranche::Finalized(Award::Mutual { .. }) => {
                "every party's account must assent to the split; then any party can enforce it"
                    .into()
            }
            Tranche::Finalized(Award::Formula { .. }) => {
                "any party can enforce the agreed split".into()
            }
            Tranche::Finalized(Award::TimeoutDefault { .. }) => {
                "no basis of §6.2.1 can enforce the timeout default; all parties can rescind".into()
            }
            Tranche::Settled => return None,
        })
    }
}
