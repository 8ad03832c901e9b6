//! The places where the text can be read in more than one way, each with the reading that is not ours.

use super::Rule::{self, *};
use crate::spelling::named_enum;

macro_rules! readings {
    ($(
        $name:ident = $id:literal, $section:literal, $leaning:ident, [$($dropped:ident),*],
            $text:literal, $ours:literal, $theirs:literal;
    )*) => {
        named_enum! {
            /// A faithful reading of the text that is not ours. See [`Rulebook::reading`](super::Rulebook::reading).
            #[non_exhaustive]
            pub enum OtherReading {
                $(#[doc = $theirs] $name = $id,)*
            }
        }

        impl OtherReading {
            /// The section of the specification, without the section sign.
            pub const fn section(self) -> &'static str {
                match self { $(Self::$name => $section,)* }
            }

            /// How it compares with ours.
            pub const fn leaning(self) -> Leaning {
                match self { $(Self::$name => Leaning::$leaning,)* }
            }

            /// The rules that it does without. If there are any, that is all that it changes.
            pub const fn drops(self) -> &'static [Rule] {
                match self { $(Self::$name => &[$($dropped),*],)* }
            }

            /// What the text says, and leaves open.
            pub const fn text(self) -> &'static str {
                match self { $(Self::$name => $text,)* }
            }

            /// Our reading.
            pub const fn ours(self) -> &'static str {
                match self { $(Self::$name => $ours,)* }
            }

            /// This reading.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$name => $theirs,)* }
            }
        }
    };
}

named_enum! {
    /// How another reading compares with ours.
    #[non_exhaustive]
    pub enum Leaning {
        /// It refuses something that we allow.
        Stricter = "stricter",
        /// It allows something that we refuse.
        Looser = "looser",
        /// It comes to another result.
        Different = "different",
    }
}

readings! {
    AggregateRequired = "aggregate-required", "5.3", Stricter, [],
        "The members that a mandate must have include `aggregate_value`, which no counterparty can enforce.",
        "A mandate may leave it out, or keep it undisclosed.",
        "A mandate without `aggregate_value` is void.";
    FxHashUnknown = "fx-hash-unknown", "5.3", Different, [],
        "`fx_ref` names a source of rates, and nothing pins the table.",
        "An optional `fx_hash` pins it.",
        "`fx_hash` means nothing, and the table is found by `fx_ref` alone.";
    ApprovalCoversDisputes = "approval-covers-disputes", "5.3", Looser, [],
        "A dispute act is worth the escrow, yet in B.1 an Agent asserts and settles with no second approve.",
        "Each such act at or above the threshold needs the Principal.",
        "A Principal that has approved in a Thread has approved its Agent's dispute acts there.";
    WideSubDelegation = "wide-sub-delegation", "5.3", Looser, [DelegationNarrows],
        "A chain is validated to its root. Nothing is said of a link that grants more than its parent.",
        "Such a link is void.",
        "Such a link holds for any act that lies within every link.";
    ListedIssuersOnly = "listed-issuers-only", "5.4", Stricter, [],
        "A trust list holds issuers, who may be those of accreditations or of attestations.",
        "A notary meets a criterion if it is on the list, or accredited from it.",
        "Only an accreditation from the list will do.";
    ArbiterAccredited = "arbiter-accredited", "6.1", Stricter, [],
        "An Arbiter's authority is an accreditation, while §9.2 has the parties name their arbiter.",
        "Being named in the clause is enough.",
        "An Arbiter's Object is invalid unless it names an accreditation.";
    NotaryAccredited = "notary-accredited", "6.1", Stricter, [],
        "A Notary's authority is an accreditation, while §2.2 lets an ordinary peer be a Notary.",
        "Anyone may attest or witness. An accreditation adds weight.",
        "A Notary's, Oracle's or Witness's Object is invalid unless it names an accreditation.";
    AnyFirstSequence = "any-first-sequence", "6.1", Looser, [],
        "Each `sequence` is its predecessor's plus one. The first is not given.",
        "It is 0.",
        "It may be any number.";
    AnchoredBySigner = "anchored-by-signer", "6.2", Stricter, [],
        "Anchoring is open to all, but §12 calls `anchored_by` a signer's DID.",
        "Anyone may anchor an Object.",
        "An anchor counts only if it is made by one of its Object's signers.";
    TimelyDispute = "timely-dispute", "6.2.1", Stricter, [],
        "The formula path asks for a valid dispute, and defines that by party and bond.",
        "Under small claims the contract records a late dispute too.",
        "The contract refuses a dispute after the challenge window, under either profile.";
    RulingRecorded = "ruling-recorded", "6.2.1", Stricter, [],
        "A directive names its Ruling. The contract need read only disputes and enforces.",
        "The contract takes an arbiter's word that there is such a Ruling.",
        "The contract pays or slashes only on a Ruling whose anchor it has seen.";
    PenaltyFromRelease = "penalty-from-release", "6.2.1", Different, [],
        "`penalty_bps` has no stated source.",
        "It is paid from the performance bond.",
        "It is paid from the provider's share first, and then from the performance bond.";
    RemainderToProvider = "remainder-to-provider", "6.2.1", Different, [],
        "Shares are in basis points, with no rule for rounding.",
        "The provider's share is rounded down.",
        "The payer's share is rounded down.";
    BomIgnored = "bom-ignored", "6.3", Looser, [],
        "RFC 8259 §8.1 lets a parser either ignore a byte order mark or refuse it.",
        "It is refused.",
        "A byte order mark before an Object or other JSON under test is ignored.";
    DeliveryRequired = "delivery-required", "6.4", Stricter, [],
        "Whoever anchors must collect receipts or publish the Object. Only an Object that cannot be produced is called void.",
        "An Object that can be produced counts, and is reported as delivered or not.",
        "An anchor counts only with a locator, or a receipt from every other party.";
    TwoParties = "two-parties", "7.1", Stricter, [],
        "Contracting is for two or more parties. No rule refuses one.",
        "Terms may have one party.",
        "Terms with fewer than two parties do not count.";
    ProposerBound = "proposer-bound", "7.2", Looser, [],
        "An offer and an accept are counted as two anchors, and in B.1 only the buyer accepts. §7.4 asks every party for an accept.",
        "The proposer accepts too.",
        "An offer or a counter-offer is its signer's accept.";
    MemorandumFinal = "memorandum-final", "7.2", Stricter, [],
        "A memorandum is terminal at ACCEPTED, and §7.4 lets all parties amend or rescind from ACCEPTED.",
        "They can amend or rescind a memorandum.",
        "Nothing extends a memorandum.";
    AcceptedBinds = "accepted-binds", "7.4", Stricter, [],
        "A party may leave before binding acceptance, which may or may not include the approves.",
        "It may terminate or counter until the last approve.",
        "Nobody terminates or counters once all have accepted.";
    StrictTurns = "strict-turns", "7.4", Stricter, [],
        "Two parties alternate. No rule refuses a move out of turn.",
        "Either may counter at any time.",
        "Of two parties, neither counters its own proposal.";
    AnyoneCounters = "anyone-counters", "7.4", Looser, [CounterByCoordinator],
        "Among more than two, a coordinator assembles the terms and counters are not concurrent.",
        "Only the party that made the offer counters.",
        "Any party counters, and anchor order decides.";
    AmendAnything = "amend-anything", "7.4", Looser, [AmendKeepsEscrow],
        "An amend replaces all of the terms, but §10.1 can adjust only an escrow's amount.",
        "An executed agreement keeps what its escrow cannot change.",
        "Any amend that all parties sign counts.";
    OldTermsStand = "old-terms-stand", "7.4", Looser, [],
        "Until the escrow matches an amend, the diagram has the Thread ACCEPTED, and the prose has the amend not yet effective.",
        "Nothing can be asserted meanwhile.",
        "The old terms can be asserted on meanwhile.";
    CriteriaGateAssert = "criteria-gate-assert", "7.4", Stricter, [],
        "An attestation is the evidence behind a completion assert. Nothing is said of an assert without it.",
        "It counts, and is reported as not meeting the criteria.",
        "A completion assert counts only if its evidence meets the criteria.";
    RelayedNeverMeets = "relayed-never-meets", "8.1", Stricter, [],
        "A relayed attestation is to be given next to no weight.",
        "It meets a criterion that does not ask for an observed one.",
        "It meets no criterion.";
    DissentCanTurn = "dissent-can-turn", "8.3", Looser, [],
        "A DID's votes count once. The text does not say which of them.",
        "Its first vote stands.",
        "A witness that has dissented may still concur within the window.";
    FrozenThreadDispute = "frozen-thread-dispute", "9.3", Looser, [],
        "A dispute challenges an assert or a frozen Thread, which is not defined.",
        "A dispute always answers an assert.",
        "A tranche that is past its deadline and grace can be disputed with no assert.";
    LastInstantDisputes = "last-instant-disputes", "9.4", Different, [],
        "A dispute is filed within the window, and a payout waits until it has elapsed.",
        "At the instant that it ends, the challenge window has elapsed.",
        "At the instant that it ends, the challenge window is still open.";
    CounterpartyAsserts = "counterparty-asserts", "9.4", Stricter, [],
        "Either side may assert, but it is the counterparty that asserts non-performance.",
        "Any party may claim either outcome.",
        "The provider cannot assert its own non-performance.";
    SettleAnyTime = "settle-any-time", "9.4", Looser, [SettleOpenWindow],
        "A settle waives an open window, and unanimity replaces adjudication.",
        "A settle counts only while a challenge window is open.",
        "All parties may settle a tranche at any time before it is paid.";
    AllSignEnforce = "all-sign-enforce", "9.4", Stricter, [],
        "All parties are the required signers of a mutual settlement, which the contract checks by their accounts.",
        "Any party signs the enforce.",
        "Every party signs the enforce.";
    EarlyRuling = "early-ruling", "9.4", Looser, [RulingAfterEvidence],
        "The Arbiter has a last moment to rule, and no stated first one.",
        "It waits for the evidence to close.",
        "It may rule while evidence is still being taken.";
    PanelWithoutAppeal = "panel-without-appeal", "9.4", Different, [],
        "A missed deadline takes the dispute to the appeal panel. The clause may name a panel and allow no appeal.",
        "Then there is no panel, and the timeout default applies.",
        "The named panel takes over all the same.";
    LoserByMajority = "loser-by-majority", "9.4", Different, [],
        "The loser's bond is forfeited. In a split ruling, such as B.4's, nobody is named the loser.",
        "The asserter loses unless its claim is granted in full.",
        "The asserter loses only if less than half of its claim is granted.";
    FundAtOpening = "fund-at-opening", "10.1", Stricter, [],
        "`escrow.open` takes the amount, and no other call deposits it.",
        "`escrow.fund` deposits it afterwards, in any parts.",
        "The contract takes the whole amount in one deposit, or nothing.";
    ContractPicksIds = "contract-picks-ids", "10.1", Looser, [EscrowUniqueId, BondUniqueId],
        "The contract returns the ids of escrows and bonds, while in the harness the caller names them.",
        "A name that is in use is refused.",
        "No call is refused for its id. A name stands for the newest escrow or bond that was given it.";
    AnyoneFunds = "anyone-funds", "10.1", Looser, [FundByPayer],
        "An escrow holds the payer's funds. Nobody is named to deposit them.",
        "Only the payer's account deposits.",
        "Any account deposits on the payer's behalf.";
}
