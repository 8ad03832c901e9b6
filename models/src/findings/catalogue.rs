//! The findings. Only their words are written here: each story is found by the search.

use anp_reference::Rule;

use super::Reading::{Convention, OneReading, Ours, Text};
use super::{Finding, Setting};
use crate::Clause::{self, *};
use crate::Twist::{self, *};
use crate::contracting::{Table, Theme};
use crate::dispute::Deal;

pub(super) const STRANDED: &str = "escrow-is-never-stranded";
pub(super) const BASIS: &str = "payout-needs-a-basis";
const FOLLOWS: &str = "payout-follows-the-thread";
const AGREE: &str = "contract-and-verifier-agree";

pub(super) const fn deal(clause: Clause, milestones: u8, twists: &[Twist]) -> Setting {
    Setting::Dispute(Deal::new(clause, milestones, twists))
}

/// §6.5 has a remedy for a payout that no valid Object authorizes, on the profiles that adopt it.
macro_rules! unchallenged {
    ($why:literal) => {
        concat!($why, " It also needs a profile without §6.5's optimistic enforcement, or nobody to challenge the payout in time.")
    };
}

const RECORDS_COUNT: &str = "An assert, dispute or enforce that the escrow contract has recorded takes effect in the \
    Thread, whatever is amiss with its Object. §6.4 does not void it, and the forum may hold the defect against its maker.";

pub(super) const FINDINGS: &[Finding] = &[
    Finding {
        id: "finding/vanished-arbiter",
        summary: "A final ruling is never paid if its arbiter is not heard from again.",
        property: STRANDED,
        reading: Text(
            "§6.2.1 lets only the arbiter enforce a ruling, and §9.4's deadlines end with the `rule`.",
        ),
        repair: Rule::PartyEnforcesRuling,
        wording: "A `rule` anchor is a contract-readable record of its directive, sent from the arbiter's account. Once the \
            Ruling is final any party MAY enforce that directive, and the fee goes to the account that recorded it.",
        setting: deal(Arbiter, 1, &[]),
    },
    Finding {
        id: "finding/timeout-default-unpayable",
        summary: "When every tier has lapsed, nothing can enforce the timeout default.",
        property: STRANDED,
        reading: Text("§9.4 awards `timeout_default`, and none of §6.2.1's four bases fits it."),
        repair: Rule::TimeoutBasis,
        wording: "Once the last tier has missed its deadline, any party MAY enforce `timeout_default` with the basis \
            `formula_split`, citing the dispute. The escrow records that split when it is opened.",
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
        wording: "A replacement is drawn once. If it too misses its deadline, the dispute proceeds as if the clause named no pool.",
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
        wording: "`rule` and `appeal` anchors are contract-readable. On the basis `ruling` the contract MUST verify that the \
            Ruling is final and that the directive is its own; likewise before `bond.slash`.",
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
        wording: "`settle` and `rescind` anchors are contract-readable. From then on the contract MUST refuse every assert, dispute \
            and other directive on the tranches that they cover.",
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
        wording: "A `settle` or a `rescind` MUST be anchored by one transaction that every bound account signs. That transaction is \
            their assent, and cannot be withdrawn.",
        setting: deal(Arbiter, 1, &[Rescind]),
    },
    Finding {
        id: "finding/assent-without-settle",
        summary: "The contract pays on assents whose settle never counted, and the Thread stays open.",
        property: FOLLOWS,
        reading: OneReading(unchallenged!(
            "The profile takes each account's assent by a call of its own, and keeps it for ever. §6.2.1 also allows one co-signed transaction, which leaves no assent standing, and does not forbid a contract to look up `basis_anchor`."
        )),
        repair: Rule::AssentNeedsWaiver,
        wording: "On the basis `mutual_settlement` the contract MUST verify that `basis_anchor` is a recorded `settle` or `rescind` \
            that took effect, and that the directive is its own.",
        setting: deal(Arbiter, 1, &[Settle]),
    },
    Finding {
        id: "finding/void-execute-keeps-deposit",
        summary: "A deposit cannot be taken back when the execute goes void for want of the other's.",
        property: STRANDED,
        reading: OneReading(
            "The profile takes the deposits apart from the execute, which §7.4 allows, though it recommends anchoring on deposit. §10.1 then has no call that returns them.",
        ),
        repair: Rule::CancelEscrow,
        wording: "`escrow.cancel(escrow_id)`: until the Thread is EXECUTED on it, any party MAY cancel an escrow. Each deposit and \
            bond returns to its owner.",
        setting: deal(Arbiter, 1, &[Funding]),
    },
    Finding {
        id: "finding/void-execute-pays-out",
        summary: "An escrow that was funded too late takes asserts and pays, though its Thread is not EXECUTED and can hear no dispute.",
        property: FOLLOWS,
        reading: OneReading(unchallenged!(
            "The profile takes the deposits apart from the execute, which §7.4 allows. The funding deadline then binds verifiers, and none of the contract's checks (§6.2.1) knows of it."
        )),
        repair: Rule::EscrowAwaitsExecute,
        wording: "The contract MUST refuse an assert unless a valid `execute` names the escrow, and it was funded within that \
            execute's deadline.",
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
        wording: "A Thread is EXECUTED only if the escrow's roles, tranches, deadlines, windows, bonds, fee and split equal the terms'. \
            The terms SHOULD name each party's account, so that the bindings can be compared too.",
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
        wording: "`escrow.adjust` takes the amended conditions and the amend's hash, and every amend of an EXECUTED Thread uses it.",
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
        setting: deal(Arbiter, 1, &[Raise]),
    },
    Finding {
        id: "finding/withheld-assert",
        summary: "An assert whose Object nobody can produce is void to every verifier, and the contract pays it.",
        property: FOLLOWS,
        reading: Text(unchallenged!(
            "§6.4 says that such an anchor cannot trigger settlement, but a contract cannot tell. The repair gives that promise up for these records."
        )),
        repair: Rule::RecordsCount,
        wording: RECORDS_COUNT,
        setting: deal(Arbiter, 1, &[Withholding]),
    },
    Finding {
        id: "finding/dispute-loses-fork",
        summary: "A dispute that another milestone's Object beats to the head freezes the escrow, and never reaches the arbiter.",
        property: AGREE,
        reading: Text(
            "§6.1 gives a Thread one head, makes no exception for milestones, and ignores the loser of a fork. §6.2.1 has the contract freeze for any bonded dispute of a party, and the contract cannot see the head.",
        ),
        repair: Rule::RecordsCount,
        wording: RECORDS_COUNT,
        setting: deal(Arbiter, 2, &[Forks]),
    },
    Finding {
        id: "finding/dispute-beyond-mandate",
        summary: "An Agent's dispute above its threshold freezes the escrow, and never reaches the arbiter.",
        property: AGREE,
        reading: Convention(
            Rule::MandateCosigned,
            "§5.3 values a dispute at the escrow and asks for the Principal, but does not say by when. We count the dispute only once the Principal has signed it or approved it, while the contract freezes at once.",
        ),
        repair: Rule::RecordsCount,
        wording: RECORDS_COUNT,
        setting: deal(Arbiter, 1, &[Agent]),
    },
    Finding {
        id: "finding/appeal-loses-fork",
        summary: "The winner moves the head just before an appeal lands, and the ruling is paid unheard.",
        property: BASIS,
        reading: Text(
            "§6.1 has an appeal extend the Thread's one head, and makes no exception for milestones. The loser can sign again while the window lasts, so the winner must repeat the trick, or catch a late appeal.",
        ),
        repair: Rule::ForumSurvivesForks,
        wording: "A `rule` or an `appeal` MAY name any earlier chain Object of its Thread as `previous_hash`. It still becomes the head.",
        setting: deal(ArbiterAndAppeal, 2, &[Forks]),
    },
    Finding {
        id: "finding/appeal-id-taken",
        summary: "The winner uses an appeal's `object_id` first, so that the appeal is a replay.",
        property: BASIS,
        reading: OneReading(
            "An id is unique in the Thread whoever signs (§6.1), and the other party is handed the appeal before it is anchored (§6.4). The loser can sign again while the window lasts, so the winner must repeat the trick, or catch a late appeal.",
        ),
        repair: Rule::ForumOwnsItsIds,
        wording: "A `rule` or an `appeal` is a replay only if an Object by one of its own signers has used its `object_id`.",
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
        setting: deal(Arbiter, 1, &[Status]),
    },
    Finding {
        id: "finding/withheld-counter-offer",
        summary: "A party anchors a counter-offer and hides it. Producing it later undoes an agreement that had bound everyone.",
        property: "once-bound-always-bound",
        reading: OneReading(
            "§6.1 counts only available Objects, and does not say available when. We take it to be at replay.",
        ),
        repair: Rule::WithheldBlocksBinding,
        wording: "A `counter_offer`, `terminate` or `accept` counts only if a party anchored it. While an anchor that a party made during the \
            negotiation has no producible Object, the Thread MUST NOT be treated as ACCEPTED.",
        setting: Setting::Contracting(Table { parties: 2, chain: 2, theme: Theme::Withholding }),
    },
];
