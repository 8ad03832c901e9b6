//! The checks on an agreement's terms (§7.3, §9.2), and their translation into base units.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::artifacts::Pin;
use super::objects::member;
use super::sources::Sources;
use crate::history::Profile;
use crate::machine::deal::{
    Bench, BondRule, Clause, EscrowTerms, Forum, Milestone, Process, Schedule, Shared, Split, Terms,
};
use crate::rules::{OtherReading, Refusal, Rule, Rulebook};
use crate::values::{Amount, Did, Duration, Money, Time};
use crate::wire::Object;

const OPTIMISTIC: &str = "urn:anp:dispute:optimistic-v1";
const SMALL_CLAIMS: &str = "urn:anp:dispute:small-claims-v1";
const DEFAULT_FUNDING_DEADLINE: Duration = Duration::hours(1);

#[derive(Deserialize)]
struct WireTerms<'a> {
    parties: Vec<Did>,
    price: Option<Money>,
    deadline: Option<Time>,
    #[serde(default)]
    grace: Duration,
    #[serde(default)]
    acceptance_criteria: Vec<IgnoredAny>,
    #[serde(default, borrow)]
    penalty: std::collections::BTreeMap<&'a str, &'a str>,
    escrow: Option<WireEscrow>,
    performance_bond: Option<Money>,
    #[serde(default)]
    milestones: Vec<WireMilestone<'a>>,
    dispute: Option<WireClause<'a>>,
}

#[derive(Deserialize)]
struct WireEscrow {
    required: bool,
    #[serde(default)]
    amount: Amount,
    #[serde(default)]
    currency: String,
    funding_deadline: Option<Duration>,
    payer: Option<Did>,
    provider: Option<Did>,
}

#[derive(Deserialize)]
struct WireMilestone<'a> {
    id: &'a str,
    amount: Amount,
    deadline: Option<Time>,
    challenge_window: Option<Duration>,
    #[serde(default)]
    acceptance_criteria: Vec<IgnoredAny>,
}

#[derive(Deserialize)]
struct WireClause<'a> {
    process_profile: Option<&'a str>,
    arbiter: Option<Did>,
    arbiter_pool: Option<Pin>,
    panel_size: Option<usize>,
    #[serde(default)]
    arbiter_fee: Amount,
    challenge_window: Option<Duration>,
    evidence_window: Option<Duration>,
    ruling_deadline: Option<Duration>,
    bond: Option<WireBond<'a>>,
    appeal: Option<WireAppeal>,
    timeout_default: Option<Split>,
    split: Option<Split>,
}

#[derive(Deserialize)]
struct WireBond<'a> {
    bps_of_escrow: u16,
    floor: Option<&'a str>,
}

#[derive(Deserialize)]
struct WireAppeal {
    allowed: bool,
    appeal_window: Option<Duration>,
    panel: Option<Pin>,
}

/// Converts amounts to base units, and remembers whether each was a whole number of them.
struct Converter {
    decimals: Option<u8>,
    is_exact: bool,
}

impl Converter {
    fn units(&mut self, amount: &Amount) -> u128 {
        let units = self.decimals.and_then(|decimals| amount.to_units(decimals));
        self.is_exact &= units.is_some();
        units.unwrap_or(0)
    }
}

pub(super) fn terms(
    sources: &mut Sources<'_>,
    object: &Object,
    warnings: &mut BTreeSet<Rule>,
) -> Result<Shared<Terms>, Refusal> {
    let mut wire: WireTerms<'_> = member(object, "/terms")?;
    wire.escrow.take_if(|escrow| !escrow.required);
    wire.check(sources.rules).map_err(|refusal| refusal.at("/body/terms"))?;
    if sources.rules.has(Rule::TermsPenaltyCollateral) && wire.penalty_exceeds_collateral() {
        warnings.insert(Rule::TermsPenaltyCollateral);
    }

    let value =
        wire.escrow.as_ref().map(|escrow| Money::new(escrow.amount.clone(), &escrow.currency));
    let decimals = value
        .as_ref()
        .and_then(|value| Profile::decimals(sources.history.profile.as_ref(), &value.currency));
    let mut converter = Converter { decimals, is_exact: true };
    let clause = wire.dispute.as_ref().map(|wire| clause(sources, wire, &mut converter));
    let staged_criteria =
        wire.milestones.iter().any(|milestone| !milestone.acceptance_criteria.is_empty());
    let has_criteria = !wire.acceptance_criteria.is_empty() || staged_criteria;
    let schedule = schedule(sources, &wire, &mut converter);
    Ok(Shared::from(Terms {
        parties: wire.parties.iter().map(|did| sources.names.actor(did)).collect(),
        criteria_only: (has_criteria && wire.escrow.is_none()).then(|| schedule.clone()),
        escrow: escrow_terms(sources, &wire, schedule, converter.is_exact),
        worth: [wire.price, value, wire.performance_bond].into_iter().flatten().collect(),
        clause,
    }))
}

fn schedule(
    sources: &mut Sources<'_>,
    wire: &WireTerms<'_>,
    converter: &mut Converter,
) -> Schedule {
    let due = |deadline: Option<Time>| deadline.map(|deadline| deadline + wire.grace);
    let milestone = |milestone: &WireMilestone<'_>| Milestone {
        id: sources.names.name(milestone.id),
        amount: converter.units(&milestone.amount),
        due: due(milestone.deadline),
        challenge_window: milestone.challenge_window,
    };
    Schedule {
        milestones: wire.milestones.iter().map(milestone).collect(),
        amount: converter.units(&wire.escrow_amount()),
        performance_bond: wire
            .performance_bond
            .as_ref()
            .map_or(0, |bond| converter.units(&bond.amount)),
        due: due(wire.deadline),
    }
}

fn escrow_terms(
    sources: &mut Sources<'_>,
    wire: &WireTerms<'_>,
    schedule: Schedule,
    is_payable: bool,
) -> Option<EscrowTerms> {
    let escrow = wire.escrow.as_ref()?;
    let (payer, provider) = wire.payer_and_provider()?;
    Some(EscrowTerms {
        payer: sources.names.actor(payer),
        provider: sources.names.actor(provider),
        asset: sources.names.name(&escrow.currency),
        value: Money::new(escrow.amount.clone(), &escrow.currency),
        is_payable,
        funding_deadline: escrow.funding_deadline.unwrap_or(DEFAULT_FUNDING_DEADLINE),
        schedule,
    })
}

fn clause(sources: &mut Sources<'_>, wire: &WireClause<'_>, converter: &mut Converter) -> Clause {
    let challenge_window = wire.challenge_window.unwrap_or_default();
    let bps = wire.bond.as_ref().map_or(0, |bond| bond.bps_of_escrow);
    if wire.process_profile == Some(SMALL_CLAIMS) {
        // There is no arbiter, so there is no fee and no floor.
        let process = Process {
            challenge_window,
            bond: BondRule { bps, floor: 0 },
            arbiter_fee: 0,
            split: wire.split,
        };
        return Clause { process, forum: Forum::default() };
    }

    let arbiter_fee = converter.units(&wire.arbiter_fee);
    let floor = wire.bond.as_ref().and_then(|bond| bond.floor);
    let floor = floor
        .map_or(0, |floor| floor.parse().map_or(arbiter_fee, |amount| converter.units(&amount)));
    let appeal = wire.appeal.as_ref().filter(|appeal| appeal.allowed);
    let keeps_panel = appeal.is_some() || sources.rules.reads(OtherReading::PanelWithoutAppeal);
    let panel = wire.appeal.as_ref().filter(|_| keeps_panel).and_then(|it| it.panel.as_ref());
    Clause {
        process: Process {
            challenge_window,
            bond: BondRule { bps, floor },
            arbiter_fee,
            split: None,
        },
        forum: Forum {
            arbiter: wire.arbiter.as_ref().map(|did| sources.names.actor(did)),
            pool: wire
                .arbiter_pool
                .as_ref()
                .map(|pin| sources.pool(pin, wire.panel_size.unwrap_or(1))),
            evidence_window: wire.evidence_window.unwrap_or_default(),
            ruling_deadline: wire.ruling_deadline.unwrap_or_default(),
            appeal_window: appeal.and_then(|appeal| appeal.appeal_window),
            panel: panel.map(|pin| Bench::of(sources.pool(pin, 0).members.iter().copied())),
            timeout_default: wire.timeout_default,
        },
    }
}

impl WireTerms<'_> {
    fn check(&self, rules: &Rulebook) -> Result<(), Refusal> {
        let at = |place: &'static str| move |refusal: Refusal| refusal.at(place);
        if let Some(escrow) = &self.escrow {
            let is_party = |did| self.parties.contains(did);
            let roles = self.payer_and_provider();
            let are_two_parties = roles.is_some_and(|(payer, provider)| {
                payer != provider && is_party(payer) && is_party(provider)
            });
            rules.require(Rule::TermsPayerProvider, are_two_parties).map_err(at("/escrow"))?;
            if let Some(Money { currency, .. }) = &self.performance_bond {
                rules.require(Rule::TermsOneAsset, *currency == escrow.currency).map_err(
                    |refusal| {
                        let detail =
                            format!("it is {currency}, and the escrow's {}", escrow.currency);
                        refusal.at("/performance_bond/currency").because(detail)
                    },
                )?;
            }
        }
        if !self.milestones.is_empty() {
            let sum = self
                .milestones
                .iter()
                .fold(Amount::default(), |sum, milestone| &sum + &milestone.amount);
            let amount = self.escrow_amount();
            rules.require(Rule::MilestoneSum, sum == amount).map_err(|refusal| {
                refusal
                    .at("/milestones")
                    .because(format!("they add up to {sum}, and the escrow is {amount}"))
            })?;
            let ids: BTreeSet<_> = self.milestones.iter().map(|milestone| milestone.id).collect();
            rules
                .require(Rule::MilestoneUniqueId, ids.len() == self.milestones.len())
                .map_err(at("/milestones"))?;
        }
        self.dispute
            .as_ref()
            .map_or(Ok(()), |clause| clause.check(self.escrow.is_some(), rules))
            .map_err(at("/dispute"))
    }

    fn payer_and_provider(&self) -> Option<(&Did, &Did)> {
        let escrow = self.escrow.as_ref()?;
        escrow
            .payer
            .as_ref()
            .or(self.parties.first())
            .zip(escrow.provider.as_ref().or(self.parties.get(1)))
    }

    fn escrow_amount(&self) -> Amount {
        self.escrow.as_ref().map(|escrow| escrow.amount.clone()).unwrap_or_default()
    }

    /// §7.3: a penalty is a share of the escrow, or of the price if there is no escrow.
    fn penalty_exceeds_collateral(&self) -> bool {
        let percentages = self
            .penalty
            .values()
            .filter_map(|share| share.strip_suffix('%')?.parse::<Amount>().ok());
        let Some(percent) = percentages.max() else { return false };
        let base = self
            .escrow
            .as_ref()
            .map(|escrow| &escrow.amount)
            .or(self.price.as_ref().map(|price| &price.amount));
        let bond =
            self.performance_bond.as_ref().map(|bond| bond.amount.clone()).unwrap_or_default();
        base.is_some_and(|base| {
            base * &percent > &(&self.escrow_amount() + &bond) * &Amount::from_units(100, 0)
        })
    }
}

impl WireClause<'_> {
    fn check(&self, has_escrow: bool, rules: &Rulebook) -> Result<(), Refusal> {
        let required: &[_] = match self.process_profile {
            None => &[("process_profile", false)],
            Some(SMALL_CLAIMS) => &[
                ("challenge_window", self.challenge_window.is_some()),
                ("split", self.split.is_some()),
            ],
            Some(OPTIMISTIC) => &[
                ("arbiter or arbiter_pool", self.arbiter.is_some() || self.arbiter_pool.is_some()),
                ("challenge_window", self.challenge_window.is_some()),
                ("evidence_window", self.evidence_window.is_some()),
                ("ruling_deadline", self.ruling_deadline.is_some()),
                ("bond", self.bond.is_some() || !has_escrow),
                ("appeal", self.appeal.is_some()),
            ],
            Some(other) => {
                let detail = format!("{other:?} is neither {OPTIMISTIC} nor {SMALL_CLAIMS}");
                let outcome = rules.forbid(Rule::ClauseKnownProfile);
                return outcome.map_err(|refusal| refusal.at("/process_profile").because(detail));
            }
        };
        let lacking = Vec::from_iter(required.iter().filter(|it| !it.1).map(|(name, _)| *name));
        rules
            .require(Rule::ClauseFields, lacking.is_empty())
            .map_err(|refusal| refusal.because(format!("it lacks {}", lacking.join(", "))))?;
        rules.require(
            Rule::ClauseAppealWindow,
            self.appeal
                .as_ref()
                .is_none_or(|appeal| !appeal.allowed || appeal.appeal_window.is_some()),
        )?;
        self.split
            .iter()
            .chain(&self.timeout_default)
            .try_for_each(|split| split.require_whole(rules))
    }
}
