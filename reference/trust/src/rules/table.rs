//! The one table of rules. An id is permanent: people's baselines name it.

use anp_reference::RuleKind::{self, Effect, Fixed, Guard, Shape};
use anp_reference::{Capability, Tier};

macro_rules! rules {
    ($($capability:ident, $section:literal {
        $($name:ident = $id:literal, $tier:ident, $kind:expr, $summary:literal;)*
    })*) => {
        /// One obligation, however many places check it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        #[non_exhaustive]
        pub enum Rule {
            $($(#[doc = $summary] $name,)*)*
        }

        impl Rule {
            /// Every rule, grouped by capability.
            pub const ALL: &'static [Self] = &[$($(Self::$name,)*)*];

            /// The permanent id. Each begins with `trust/`, and none of ANP's does.
            pub const fn id(self) -> &'static str {
                match self { $($(Self::$name => concat!("trust/", $id),)*)* }
            }

            /// The part of the draft, in one word, since the draft numbers no sections.
            pub const fn section(self) -> &'static str {
                match self { $($(Self::$name => $section,)*)* }
            }

            /// What gives it its force.
            pub const fn tier(self) -> Tier {
                match self { $($(Self::$name => Tier::$tier,)*)* }
            }

            /// The capability that first needs it.
            pub const fn capability(self) -> Capability {
                match self { $($(Self::$name => Capability::$capability,)*)* }
            }

            /// What it does, and what switching it off means.
            pub const fn kind(self) -> RuleKind {
                match self { $($(Self::$name => $kind,)*)* }
            }

            /// The obligation, in one sentence.
            pub const fn summary(self) -> &'static str {
                match self { $($(Self::$name => $summary,)*)* }
            }
        }
    };
}

rules! {
    Reputation, "attestations" {
        TokenSize = "token/size", Convention, Shape,
            "A token is at most 64 KiB.";
        TokenShape = "token/shape", Convention, Shape,
            "A token is strict JSON and a signature, each in canonical base64url, joined by a dot.";
        TokenCanonical = "token/canonical", Convention, Guard,
            "A payload is in the canonical form of RFC 8785.";
        TokenPayload = "token/payload", Convention, Shape,
            "A payload has the members of its kind, each well formed, and no others.";
        TokenSignature = "token/signature", Spec, Guard,
            "A token is signed, for its purpose, by the key that it is from.";
        AttestationClaim = "attestation/claim", Spec, Shape,
            "An attestation makes one of the five claims.";
        AttestationEvidence = "attestation/evidence", Spec, Shape,
            "An attestation cites evidence: a hash or a URL.";
        AttestationOtherKey = "attestation/other-key", Spec, Guard,
            "Nobody attests to themselves.";
    }
    Reputation, "logs" {
        LogShape = "log/shape", Convention, Shape,
            "A log is a header of a known format and then one entry a line.";
        LogSequence = "log/sequence", Convention, Guard,
            "Entries are numbered from 0 without a gap.";
        LogLink = "log/link", Spec, Guard,
            "An entry names the hash of the one before it.";
        LogEntryHash = "log/entry-hash", Spec, Guard,
            "An entry's hash is that of its content.";
        LogOnce = "log/once", Convention, Guard,
            "A log holds an attestation once, and a ledger one payment for an agreement.";
        LogAppendOnly = "log/append-only", Spec, Guard,
            "A log still holds the head that its reader remembers.";
        ReceiptPayee = "receipt/payee", Convention, Guard,
            "A receipt is signed by the key that its order pays.";
    }
    Reputation, "weight" {
        ScoreRoots = "score/roots", Spec,
            Effect("a trust root starts out neutral, like any key"),
            "Trust starts at the keys that the observer names.";
        ScoreAboveNeutral = "score/above-neutral", Spec,
            Effect("a signer weighs as much as its whole score"),
            "A signer weighs as much as its score exceeds neutral, so a fresh key weighs nothing.";
        ScoreOncePerSubject = "score/once-per-subject", Spec,
            Effect("every attestation counts"),
            "A signer has one say about a subject.";
        ScoreLatest = "score/latest", Convention,
            Effect("the earliest is its say"),
            "A signer's say is its latest attestation, or of two at one time the one of larger hash.";
        ScoreNotFuture = "score/not-future", Convention,
            Effect("it counts already"),
            "An attestation dated after now does not count.";
        ScoreReceiptDouble = "score/receipt-double", Spec,
            Effect("a receipt adds nothing"),
            "A receipt doubles the weight of the attestation that cites it.";
        ScoreOwnReceipt = "score/own-receipt", Convention,
            Effect("anybody's receipt will do"),
            "A receipt backs an attestation only if it is between the signer and the subject.";
        ScoreOwnWeights = "score/own-weights", Spec,
            Effect("the default weights apply"),
            "The observer chooses what each claim weighs.";
        ScoreFormula = "score/formula", Convention,
            Effect("there are only 8 rounds"),
            "For 64 rounds, each score moves half way to the smoothed share of weight in its favour.";
        ScoreDivided = "score/divided", Convention,
            Effect("each statement carries the signer's whole weight"),
            "If the observer asks, a signer's weight is divided among its statements.";
    }
    Reputation, "sources" {
        SourceIndependent = "source/independent", Spec,
            Effect("its own pages count"),
            "A site is no reference for itself.";
        SourceRegistrable = "source/registrable", Convention,
            Effect("every host is a site"),
            "A site is a registrable domain, by the public suffix list.";
        SourceSupported = "source/supported", Spec,
            Effect("it is unrelated"),
            "A reference that bears a fact out counts for the fact's source.";
        SourceContradicted = "source/contradicted", Spec,
            Effect("it is unrelated"),
            "A reference with other numbers or names for the subject counts against the source.";
        SourceOneFinding = "source/one-finding", Convention,
            Effect("the site's last page decides"),
            "A site gives one finding on a fact from a source, and a contradiction prevails.";
        SourceReported = "source/reported", Spec,
            Effect("reports are ignored"),
            "An agent's report counts for or against a source.";
        SourceLatestReport = "source/latest-report", Convention,
            Effect("the first to arrive stands"),
            "Of one reporter's reports on a fact from a site, the latest stands.";
        SourcePrior = "source/prior", Convention,
            Effect("a site with a record has the plain share of right findings"),
            "A site's accuracy is (right + 1) / (right + wrong + 2).";
        SourceRanking = "source/ranking", Spec,
            Effect("scores stay as they are"),
            "A search score is multiplied by the accuracy of its site.";
    }
    Negotiation, "negotiation" {
        MessageClosed = "message/closed", Spec, Guard,
            "Nothing follows an agreement or a rejection.";
        MessageOfferFirst = "message/offer-first", Spec, Guard,
            "The first message is an offer, and no later one is.";
        MessageParty = "message/party", Spec, Guard,
            "A message goes from one party to the other, and a reply goes back.";
        MessageTurn = "message/turn", Spec, Guard,
            "A reply names the id of the latest message.";
        MessagePrev = "message/prev", Convention, Guard,
            "A reply names the hash of the latest message, so that it fits no other negotiation.";
        MessageFreshId = "message/fresh-id", Convention, Guard,
            "No two messages of a negotiation have one id.";
        MessageUnexpired = "message/unexpired", Spec, Guard,
            "A message arrives before it expires.";
        MessageAnswersInTime = "message/answers-in-time", Spec, Guard,
            "A proposal that has expired can only be rejected.";
        MessageSameItem = "message/same-item", Spec, Guard,
            "Every message is about the item of the offer.";
        MessageSameCurrency = "message/same-currency", Convention, Guard,
            "A counter keeps the currency.";
        AcceptExactTerms = "accept/exact-terms", Spec, Guard,
            "An accept repeats the terms that it answers.";
        AcceptConfirmed = "accept/confirmed", Convention,
            Effect("one accept binds"),
            "If the parties ask, an accept binds only once the proposer has accepted too.";
        LimitsShape = "limits/shape", Convention, Shape,
            "Limits open within the walk-away price, concede a share, and allow a round.";
        RespondWalkAway = "respond/walk-away", Spec,
            Effect("it concedes and accepts past that price"),
            "An agent signs no price beyond its walk-away price.";
        RespondConcedes = "respond/concedes", Spec,
            Effect("it repeats its last price"),
            "Each counter gives up a fixed share of the gap.";
        RespondRounds = "respond/rounds", Spec,
            Effect("it counters for ever"),
            "An agent that has used up its rounds rejects.";
        RespondLastChance = "respond/last-chance", Convention,
            Effect("it holds out for its own next price"),
            "From its last round on, an agent accepts any price within its limit.";
        RespondOtherTerms = "respond/other-terms", Convention,
            Effect("only the amount is read"),
            "An agent rejects another currency, and terms that its limits do not provide for.";
        RespondAsks = "respond/asks", Spec,
            Effect("it signs unasked"),
            "A buyer asks its person before it signs a price above the threshold.";
        MandateBoundsLimits = "mandate/bounds-limits", Convention,
            Effect("only the finished deal is checked"),
            "A buyer's walk-away price is lowered to its mandate's cap before it haggles.";
        MandateCap = "mandate/cap", Spec, Guard,
            "A price is no higher than the mandate's cap.";
        MandateCurrency = "mandate/currency", Spec, Guard,
            "A price is in the mandate's currency.";
        MandateUnexpired = "mandate/unexpired", Convention, Guard,
            "A mandate is used before it expires.";
    }
    Negotiation, "http" {
        ChargeAgreement = "charge/agreement", Spec, Guard,
            "An order names the agreement that it is charged under, and pays its seller.";
        ChargeBuyer = "charge/buyer", Spec, Guard,
            "Only the key that made an agreement is charged under it.";
        ChargePrice = "charge/price", Spec, Guard,
            "The agreed price is charged, and no other.";
        ChargeUnexpired = "charge/unexpired", Convention, Guard,
            "An order arrives before it expires.";
        BridgeAnp = "bridge/anp", Convention, Fixed("ANP's own rules decide it"),
            "What crosses to or from ANP is valid there, with a price in an ISO 4217 currency.";
    }
}
