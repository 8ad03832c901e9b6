//! Faults that a rule keeps out. Taking the rule away brings each back, which checks the checker.

use anp_reference::{Rule, Rulebook};

use super::Setting;
use super::catalogue::{BASIS, STRANDED, deal};
use crate::bounds::Clause::*;
use crate::bounds::Twist::*;
use crate::contracting::{Table, Theme};
use crate::search::Story;

pub(crate) struct Safeguard {
    pub(crate) fault: &'static str,
    pub(crate) rules: &'static [Rule],
    pub(crate) property: &'static str,
    pub(crate) setting: Setting,
}

impl Safeguard {
    /// The shortest story that breaks the property without these rules, and with every repair that
    /// does not stand in for them.
    pub(crate) fn story(&self) -> Option<Story> {
        let rules =
            self.rules.iter().try_fold(Rulebook::REPAIRED, |rules, rule| rules.without(*rule))?;
        let model = self.setting.under(rules);
        Some(model.story(&model.shortest_trail(self.property)?))
    }
}

const fn keeps_out(
    fault: &'static str,
    rules: &'static [Rule],
    property: &'static str,
    setting: Setting,
) -> Safeguard {
    Safeguard { fault, rules, property, setting }
}

const fn table(theme: Theme) -> Setting {
    Setting::Contracting(Table { parties: 2, chain: 3, theme })
}

const PLAIN: Setting = deal(Arbiter, 1, &[]);

/// The fixes that Appendix C lists for v0.3, by the fault that each was made for.
pub(crate) const APPENDIX_C: &[Safeguard] = &[
    keeps_out(
        "Authorized writers: an outsider pollutes a Thread",
        &[Rule::ThreadAuthorizedWriter],
        "outsiders-and-repeats-change-nothing",
        table(Theme::Plain),
    ),
    keeps_out(
        "Authorized writers: an outsider starts or stops the escrow's clock",
        &[Rule::EscrowBoundAccount],
        "outsiders-change-nothing",
        PLAIN,
    ),
    keeps_out(
        "Funded escrow: a Thread is EXECUTED on an empty one",
        &[Rule::ExecutedFunded, Rule::EscrowAwaitsExecute],
        "executed-only-when-funded",
        table(Theme::Funding),
    ),
    keeps_out(
        "Mandatory bonds: a false assert is free",
        &[Rule::AssertBonded],
        "claims-are-bonded",
        PLAIN,
    ),
    keeps_out(
        "Mandatory bonds: a frivolous dispute is free",
        &[Rule::DisputeBonded],
        "claims-are-bonded",
        PLAIN,
    ),
    keeps_out(
        "Liveness bounds: a silent arbiter strands the escrow",
        &[Rule::RulingTimeout],
        STRANDED,
        PLAIN,
    ),
    keeps_out(
        "Liveness bounds: an appeal stalls for ever",
        &[Rule::AppealTimeout],
        STRANDED,
        deal(ArbiterAndAppeal, 1, &[]),
    ),
    keeps_out(
        "Anchor-time revocation: a Principal repudiates",
        &[Rule::StatusAtAnchorTime],
        "revocation-is-never-retroactive",
        table(Theme::Plain),
    ),
    keeps_out(
        "Accept validity: an accept of replaced terms binds",
        &[Rule::AcceptCurrentHead],
        "bound-only-by-own-assent",
        table(Theme::Plain),
    ),
];

/// Faults that the text leaves room for, and that our readings and encodings keep out.
pub(crate) const OUR_CHOICES: &[Safeguard] = &[
    keeps_out(
        "A tranche is paid twice",
        &[Rule::TranchePaysOnce],
        "tranche-pays-once",
        deal(SmallClaims, 1, &[]),
    ),
    keeps_out("A second assert displaces the first", &[Rule::AssertOnePerTranche], BASIS, PLAIN),
    keeps_out(
        "An assert on the whole takes a frozen milestone",
        &[Rule::AssertOnePerTranche],
        "timely-dispute-bars-uncontested-payout",
        deal(SmallClaims, 2, &[Whole]),
    ),
    keeps_out(
        "The contract cannot see what an assert claimed",
        &[Rule::EnforceMatches],
        BASIS,
        PLAIN,
    ),
    keeps_out(
        "Not every party's assent is needed to waive the window",
        &[Rule::MutualAllAssent],
        BASIS,
        deal(Arbiter, 1, &[Settle, Assents]),
    ),
    keeps_out(
        "Shares that are each rounded down lose a unit",
        &[Rule::PayoutWholeTranche],
        "money-is-conserved",
        deal(SmallClaims, 1, &[]),
    ),
    keeps_out(
        "Non-performance is asserted before the deadline",
        &[Rule::AssertAfterDeadline],
        BASIS,
        PLAIN,
    ),
    keeps_out(
        "A dispute comes after the window, before an arbiter",
        &[Rule::DisputeInWindow, Rule::TimelyFormula],
        BASIS,
        PLAIN,
    ),
    keeps_out(
        "A counter-offer undoes an agreement",
        &[Rule::CounterBeforeBinding],
        "no-one-sided-exit",
        table(Theme::Plain),
    ),
    keeps_out(
        "A memorandum binds above the threshold with no approve",
        &[Rule::MandateEscalation],
        "threshold-needs-the-principal",
        table(Theme::Plain),
    ),
];
