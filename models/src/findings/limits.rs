//! The findings that have no repair. Only their words are written here: each story is found by the search.

use anp_reference::{Rule, Rulebook};
use anp_vectors::Scenario;

use super::Reading::{self, Convention, OneReading, Text};
use super::Setting;
use super::catalogue::{AGREE, BASIS, FOLLOWS, deal};
use crate::bounds::Clause::*;
use crate::bounds::Model;
use crate::bounds::Twist::*;
use crate::contracting::{Table, Theme};
use crate::search::{Story, Trail};

/// A promise that the specification breaks, and that no contract or verifier could keep for it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Limit {
    /// Its permanent id, such as `finding/withheld-assert`.
    pub id: &'static str,
    /// What goes wrong, in one sentence.
    pub summary: &'static str,
    /// The property that it breaks.
    pub property: &'static str,
    /// What it depends on.
    pub reading: Reading,
    /// Why no repair gives the promise.
    pub why: &'static str,
    /// What an editor can do instead.
    pub remedy: &'static str,
    pub(crate) setting: Setting,
}

impl Limit {
    /// Every limit.
    pub const ALL: &'static [Self] = LIMITS;

    /// The model that shows it.
    pub fn model(&self) -> Model {
        self.setting.model()
    }

    /// The section that makes the promise, and the promise.
    #[doc(hidden)]
    pub fn promise(&self) -> Option<(&'static str, &'static str)> {
        self.setting.promise(self.property)
    }

    /// The arguments of `anp-conform check` that show it.
    #[doc(hidden)]
    pub fn arguments(&self) -> String {
        format!("{} --repaired", self.setting.arguments())
    }

    /// Its shortest story, with every repair on.
    pub fn story(&self) -> Option<Story> {
        Some(self.setting.under(Rulebook::REPAIRED).story(&self.trail()?))
    }

    /// That story as a scenario, which expects what the repaired rules make of it.
    pub fn scenario(&self) -> Option<Scenario> {
        let outline = self.setting.under(Rulebook::REPAIRED).outline(&self.trail()?);
        outline.finish(self.summary, &[Rulebook::REPAIRED])
    }

    /// Whether the same moves break the same promise under `rules`.
    pub fn survives(&self, rules: Rulebook) -> bool {
        self.trail()
            .is_some_and(|trail| self.setting.under(rules).is_broken_by(self.property, &trail))
    }

    fn trail(&self) -> Option<Trail> {
        self.setting.under(Rulebook::REPAIRED).shortest_trail(self.property)
    }
}

const WITHHOLDING: Setting =
    Setting::Contracting(Table { parties: 2, chain: 2, theme: Theme::Withholding });

const AT_REPLAY: Reading = OneReading(
    "§6.1 counts only available Objects, and does not say available when. We take it to be at replay.",
);

const PROVE_DELIVERY: &str = "Put availability on the ledger, so that it is settled when the anchor is made: the \
    counterparties' receipts, or the Object itself. That changes §6.4's design, and the models do not check it.";

const ANSWER_THE_RECORD: &str = "Say that money follows the contract's records, and that a party must answer a record \
    whether or not it has seen the Object. An honest party can then still force its due, and the Thread \
    agrees with the contract for as long as every record is true. The models check both.";

const LIMITS: &[Limit] = &[
    Limit {
        id: "finding/withheld-assert",
        summary: "An assert whose Object nobody can produce is void to every verifier, and the contract pays it.",
        property: FOLLOWS,
        reading: Text("§6.4 says that such an anchor cannot trigger settlement."),
        why: "The ledger is the same whether or not the Object can be produced, so a contract must pay in both \
            cases or in neither. If it waited for the other party's word, that party could stop any payout. If the \
            Thread followed the record, a chain key alone would have meaning, which §6.5 forbids.",
        remedy: ANSWER_THE_RECORD,
        setting: deal(Arbiter, 1, &[Withholding]),
    },
    Limit {
        id: "finding/dispute-beyond-mandate",
        summary: "An Agent's dispute above its threshold freezes the escrow, and the Thread has no dispute.",
        property: AGREE,
        reading: Convention(
            Rule::MandateCosigned,
            "§5.3 values a dispute at the escrow and asks for the Principal, but does not say by when. We count the dispute only once the Principal has signed it or approved it, while the contract freezes at once.",
        ),
        why: "A mandate is an off-chain credential. The contract sees the party's account, and cannot tell who \
            signed the Object or within which caps.",
        remedy: ANSWER_THE_RECORD,
        setting: deal(Arbiter, 1, &[Agent]),
    },
    Limit {
        id: "finding/assent-without-settle",
        summary: "The contract pays on assents whose settle never counted, and the Thread stays open.",
        property: FOLLOWS,
        reading: OneReading(
            "The profile takes each account's assent by a call of its own. §6.2.1 also allows one co-signed transaction, which has the same fault if its Object is invalid.",
        ),
        why: "No contract can tell whether a settle has counted. It would need the parties' word for that, and \
            their assents are that word.",
        remedy: "Say that an account's assent binds by itself. It takes every party's account, so nobody is paid \
            against its will.",
        setting: deal(Arbiter, 1, &[Settle, Assents]),
    },
    Limit {
        id: "finding/undrawn-arbiter",
        summary: "A member of the pool that was not drawn records a ruling, and the contract pays on it.",
        property: BASIS,
        reading: OneReading(
            "The draw is made from a beacon and DIDs, which our contract is not given. §9.2 does not say who computes it.",
        ),
        why: "A contract that learns only from accounts' calls must take someone's word for who was drawn. The \
            parties are in dispute, so neither's will do.",
        remedy: "Have the contract make the draw, over the pool's accounts, where the chain offers randomness. \
            Otherwise say that each member of a pool is trusted as the arbiter is.",
        setting: deal(Pool, 1, &[Undrawn]),
    },
    Limit {
        id: "finding/withheld-counter-offer",
        summary: "A party anchors a counter-offer and hides it. Producing it later undoes an agreement that had bound everyone.",
        property: "once-bound-always-bound",
        reading: AT_REPLAY,
        why: "A verifier that lacks the Object must either bind the parties or not. If it does, the Object undoes \
            that later. If it does not, any party can keep an agreement in suspense with one empty anchor.",
        remedy: PROVE_DELIVERY,
        setting: WITHHOLDING,
    },
    Limit {
        id: "finding/withheld-accept",
        summary: "A party anchors its accept and hides it. It can then choose, later, whether it was bound.",
        property: "withholding-gives-no-choice",
        reading: AT_REPLAY,
        why: "The ledger does not show whether an Object was delivered in time. So a verifier cannot tell a late \
            Object from one that the other party denies having had.",
        remedy: PROVE_DELIVERY,
        setting: WITHHOLDING,
    },
];
