//! The findings. Only their words are written here: each story is found by the search.

use anp_reference::Rule;

use super::Reading::{Convention, OneReading, Ours, Text};
use super::{Finding, Setting};
use crate::bounds::Clause::{self, *};
use crate::bounds::Twist::{self, *};
use crate::dispute::Deal;

pub(super) const STRANDED: &str = "escrow-is-never-stranded";
pub(super) const BASIS: &str = "payout-needs-a-basis";
pub(super) const FOLLOWS: &str = "payout-follows-the-thread";
pub(super) const AGREE: &str = "contract-and-verifier-agree";
const IN_STEP: &str = "true-records-keep-both-in-step";
const HEARD: &str = "timely-appeal-is-heard";

/// What the findings break besides their own properties.
pub(super) const ALSO_BROKEN: &[&str] =
    &["timely-dispute-bars-uncontested-payout", "honest-party-can-force-its-due"];

pub(super) const fn deal(clause: Clause, milestones: u8, twists: &[Twist]) -> Setting {
    Setting::Dispute(Deal::new(clause, milestones, twists))
}

/// §6.5 has a remedy for a payout that no valid Object authorizes, on the profiles that adopt it.
macro_rules! unchallenged {
    ($why:literal) => {
        concat!($why, " It also needs a profile without §6.5's optimistic enforcement, or nobody to challenge the payout in time.")
    };
}

const SURVIVES_FORKS: &str = "An `assert`, a `dispute`, a `rule` or an `appeal` MAY name any earlier chain Object of its Thread as \
            `previous_hash`. It still becomes the head.";
const NAMES_THE_HEAD: &str = "§6.1 says that a chain Object MUST name the current head.";

pub(super) const FINDINGS: &[Finding] = &[
    Finding {
        id: "finding/vanished-arbiter",
        summary: "A final ruling is never paid if its arbiter is not heard from again.",
        property: STRANDED,
        reading: Text(
            "§6.2.1 lets only the arbiter enforce a ruling, and §9.4's deadlines end with the `rule`.",
        ),
        repair: Rule::PartyEnforcesRuling,
        wording: "`record.ruling`: each arbiter's account records the hash and the split of its `rule`. The Ruling is \
            made, and the `rule` counts, once a majority of the bench has recorded the same. When it is final \
            any party MAY enforce it. The fee is shared among the accounts that recorded it.",
        conflict: Some(
            "§6.2.1 says that the enforce of a Ruling MUST be signed by the arbiter or the panel.",
        ),
        setting: deal(Arbiter, 1, &[]),
    },
    Finding {
        id: "finding/timeout-default-unpayable",
        summary: "When every tier has lapsed, nothing can enforce the timeout default.",
        property: STRANDED,
        reading: Text("§9.4 awards `timeout_default`, and none of §6.2.1's four bases fits it."),
        repair: Rule::TimeoutBasis,
        wording: "The conditions hold the forum's accounts, its windows and `timeout_default`. Once the last tier has \
            missed its deadline by the contract's own clock, any party MAY enforce `timeout_default` with the \
            basis `formula_split`, citing the dispute.",
        conflict: Some(
            "§6.2.1 keeps `formula_split` for small claims, and the contract MUST check it against that formula.",
        ),
        setting: deal(Arbiter, 1, &[]),
    },
    Finding {
        id: "finding/endless-redraws",
        summary: "If no arbiter of the pool ever rules, the dispute is redrawn for ever.",
        property: STRANDED,
        reading: OneReading(
            "An arbiter that has defaulted can be drawn again, since §9.4 neither excludes it nor bounds the draws. If a replacement must be someone new, a pool runs out, after one deadline for each member.",
        ),
        repair: Rule::OneRedraw,
        wording: "A replacement is drawn once, and has one `ruling_deadline` from the deadline that was missed. If it \
            too is silent, the dispute proceeds as if the clause named no pool.",
        conflict: None,
        setting: deal(Pool, 1, &[]),
    },
    Finding {
        id: "finding/ruling-paid-before-appeal",
        summary: "An arbiter can pay out on its ruling while the appeal window is still open.",
        property: BASIS,
        reading: Text(unchallenged!(
            "§11 offers the appeal tier against an arbiter that colludes, so the arbiter's honesty is no answer. Yet §6.2.1 has the contract check only that arbiter's signature, and makes no ruling or appeal readable to it."
        )),
        repair: Rule::FinalRulingOnly,
        wording: "A `rule` and an `appeal` count only with their records, `record.ruling` and `record.appeal`. On the \
            basis `ruling` the contract MUST verify that it has recorded this very Ruling, and that it is final \
            by the contract's own clock; likewise before `bond.slash`.",
        conflict: None,
        setting: deal(ArbiterAndAppeal, 1, &[]),
    },
    Finding {
        id: "finding/vanished-asserter",
        summary: "An assert that stood is never paid if its asserter is not heard from again.",
        property: STRANDED,
        reading: Convention(
            Rule::AssertOnePerTranche,
            "§6.2.1 lets only the asserter enforce. If a second assert could replace the first, the other party would have a way out.",
        ),
        repair: Rule::PartyEnforcesAssert,
        wording: "Once its window has elapsed undisputed, any party MAY enforce an assert.",
        conflict: None,
        setting: deal(Arbiter, 1, &[]),
    },
    Finding {
        id: "finding/late-dispute-takes-formula",
        summary: "Under small claims, a dispute after the window still takes the split.",
        property: BASIS,
        reading: Ours(unchallenged!(
            "§9.4 makes an assert final once its window has passed, under small claims too, and our own verifier refuses the late dispute. Only our contract records it, by taking §6.2.1's gloss on a valid dispute for the whole test. The reading `timely-dispute` has no such fault."
        )),
        repair: Rule::TimelyFormula,
        wording: "A dispute is valid only if it is recorded within the challenge window of the assert that it answers.",
        conflict: None,
        setting: deal(SmallClaims, 1, &[]),
    },
    Finding {
        id: "finding/payout-after-rescind",
        summary: "An earlier assert is paid in full after both parties have rescinded at another split.",
        property: BASIS,
        reading: OneReading(unchallenged!(
            "The rescind is anchored apart from its assents and its enforce, and the contract cannot read it. §7.4 has the escrow settle at once, and §6.2.1 allows one co-signed transaction, which would leave no time for the assert."
        )),
        repair: Rule::WaiverBarsOtherPayouts,
        wording: "Once every party's account has assented to one directive, the contract MUST refuse every assert, \
            dispute, adjustment, other assent and other directive on the tranches that it covers.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Rescind]),
    },
    Finding {
        id: "finding/silent-account",
        summary: "A party that signs a rescind or a settle, and then has its account stay silent, locks the escrow.",
        property: STRANDED,
        reading: OneReading(
            "The profile takes each account's assent by a call of its own. §6.2.1 also allows one co-signed transaction, but does not tie it to the anchor.",
        ),
        repair: Rule::WaiverIsAssent,
        wording: "A `settle` or a `rescind` that divides an escrow counts only if every party's account has already \
            assented to its directive.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Rescind]),
    },
    Finding {
        id: "finding/void-execute-keeps-deposit",
        summary: "A deposit cannot be taken back when the execute goes void for want of the other's.",
        property: STRANDED,
        reading: OneReading(
            "The profile takes the deposits apart from the execute, which §7.4 allows, though it recommends anchoring on deposit. §10.1 then has no call that returns them.",
        ),
        repair: Rule::CancelEscrow,
        wording: "`escrow.cancel`: until an escrow is live, any party MAY cancel it. Each deposit and bond returns to \
            its owner.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Funding]),
    },
    Finding {
        id: "finding/void-execute-pays-out",
        summary: "An escrow that was funded too late takes asserts and pays, though its Thread is not EXECUTED and can hear no dispute.",
        property: IN_STEP,
        reading: OneReading(unchallenged!(
            "The profile takes the deposits apart from the execute, which §7.4 allows. The funding deadline then binds verifiers, and none of the contract's checks (§6.2.1) knows of it."
        )),
        repair: Rule::EscrowAwaitsExecute,
        wording: "`record.execute`: a party's account records the hash of a valid `execute`, and the time at which it \
            goes void. A funded escrow is live once every party's record of the same execute stands. Until then \
            the contract MUST refuse an assert, and the Thread is not EXECUTED.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Funding]),
    },
    Finding {
        id: "finding/conditions-differ-from-terms",
        summary: "Whoever opens the escrow can give it other conditions than were agreed, and the Thread is EXECUTED all the same.",
        property: BASIS,
        reading: OneReading(unchallenged!(
            "The contract learns the window from the opener's `conditions`, as it does the small-claims split (§6.2.1); the text does not say how else it could. §7.4's test never compares them with the terms."
        )),
        repair: Rule::ConditionsGateExecuted,
        wording: "A Thread is EXECUTED only if the escrow's roles, tranches, deadlines, windows, bonds, fee and split \
            equal the terms'. A party MUST NOT record the execute unless they do, and unless it accepts the \
            accounts that the escrow names.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Conditions]),
    },
    Finding {
        id: "finding/amend-leaves-old-window",
        summary: "After an amend lengthens the challenge window, the contract still pays when the old one ends.",
        property: BASIS,
        reading: OneReading(unchallenged!(
            "The contract learns the window from `conditions` when it is opened. `escrow.adjust` changes only the amount (§10.1), while an amend replaces all of the terms (§7.4)."
        )),
        repair: Rule::AmendUpdatesConditions,
        wording: "`record.amend`: a party's account records the hash of an amend, and the conditions that follow from \
            it. The escrow takes them on once every party has recorded the same, and its tranches hold the new \
            amounts. Only then is the amendment in force.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Lengthen]),
    },
    Finding {
        id: "finding/top-up-rides-old-assert",
        summary: "An assert on the old amount releases the raised one.",
        property: BASIS,
        reading: OneReading(
            "An amend leaves a running window as it is, and a directive's shares are of whatever the tranche then holds. §7.4 says neither.",
        ),
        repair: Rule::AdjustOnlyUnclaimed,
        wording: "`escrow.adjust` MUST be refused for a tranche on which an assert is recorded.",
        conflict: Some(
            "§7.4 says that the escrow MUST be adjusted to an amended amount. After an assert it no longer can be, and the amendment stays without effect.",
        ),
        setting: deal(Arbiter, 1, &[Raise]),
    },
    Finding {
        id: "finding/unfunded-amend-stops-thread",
        summary: "While an amend waits for a top-up that never comes, no assert counts, yet the contract pays on one.",
        property: FOLLOWS,
        reading: OneReading(unchallenged!(
            "The Thread is only ACCEPTED until the escrow matches, as §7.4's diagram has it. The prose can be read to keep the old terms in force."
        )),
        repair: Rule::OldTermsStand,
        wording: "Until the escrow matches an amendment the former terms remain in force, and any party MAY assert under them.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Raise]),
    },
    Finding {
        id: "finding/dispute-loses-fork",
        summary: "A dispute that another milestone's Object beats to the head freezes the escrow, and never reaches the arbiter.",
        property: AGREE,
        reading: Text(
            "§6.1 gives a Thread one head, makes no exception for milestones, and ignores the loser of a fork. §6.2.1 has the contract freeze for any bonded dispute of a party, and the contract cannot see the head.",
        ),
        repair: Rule::ForumSurvivesForks,
        wording: SURVIVES_FORKS,
        conflict: Some(NAMES_THE_HEAD),
        setting: deal(Arbiter, 2, &[Forks]),
    },
    Finding {
        id: "finding/appeal-loses-fork",
        summary: "The winner moves the head just before an appeal lands, and the ruling is paid unheard.",
        property: HEARD,
        reading: Text(
            "§6.1 has an appeal extend the Thread's one head, and makes no exception for milestones. The loser can sign again while the window lasts, so the winner must repeat the trick, or catch a late appeal.",
        ),
        repair: Rule::ForumSurvivesForks,
        wording: SURVIVES_FORKS,
        conflict: Some(NAMES_THE_HEAD),
        setting: deal(ArbiterAndAppeal, 2, &[Forks]),
    },
    Finding {
        id: "finding/appeal-id-taken",
        summary: "The winner uses an appeal's `object_id` first, so that the appeal is a replay.",
        property: HEARD,
        reading: OneReading(
            "An id is unique in the Thread whoever signs (§6.1), and the other party is handed the appeal before it is anchored (§6.4). The loser can sign again while the window lasts, so the winner must repeat the trick, or catch a late appeal.",
        ),
        repair: Rule::ForumOwnsItsIds,
        wording: "A `rule` or an `appeal` is a replay only if an Object by one of its own signers has used its `object_id`.",
        conflict: None,
        setting: deal(ArbiterAndAppeal, 1, &[Squatting]),
    },
    Finding {
        id: "finding/endless-status-challenge",
        summary: "A status challenge that the forum never decides holds a payout for ever.",
        property: STRANDED,
        reading: OneReading(
            "§6.5 sends the challenge to the forum with no deadline. One could read §9.4's deadlines into it.",
        ),
        repair: Rule::StatusChallengeLapses,
        wording: "A status challenge that the forum has not upheld within one `challenge_window` fails, and the transition is final.",
        conflict: None,
        setting: deal(Arbiter, 1, &[Status]),
    },
];
