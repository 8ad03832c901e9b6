//! Reputation, as one observer computes it from the attestations that it has verified.

mod graph;
mod nodes;
mod receipts;
mod weights;

use graph::Graph;
use nodes::Nodes;
pub use receipts::Receipts;
pub use weights::Weights;

use crate::{Attestation, KeyId, Rule, Rulebook, UnixTime};

/// Whoever computes a reputation. There is no score without one.
///
/// ```
/// use agent_trust::{Attestation, Claim, Observer, Scores, SigningKey};
///
/// let [me, shop, stranger] = [1, 2, 3].map(|seed| SigningKey::from_seed(&[seed; 32]));
/// let page: agent_trust::Evidence = "https://shop.example/orders/7".parse()?;
/// let said = [
///     Attestation::sign(&me, shop.id(), Claim::DataCorrect, page.clone(), 10)?,
///     Attestation::sign(&stranger, shop.id(), Claim::DataWrong, page, 20)?,
/// ];
///
/// let scores = Observer::trusting([me.id()]).score(&said, 30);
/// assert_eq!((scores.of(shop.id()), scores.of(stranger.id())), (666_666, Scores::NEUTRAL));
/// let weights: Vec<_> = scores.explain(shop.id()).iter().map(|part| part.weight).collect();
/// assert_eq!(weights, [1_000_000, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Observer {
    /// The keys that it trusts fully. The draft calls them anchors.
    pub roots: Vec<KeyId>,
    /// The payments that it knows of.
    pub receipts: Receipts,
    /// What each claim weighs with it.
    pub weights: Weights,
}

impl Observer {
    /// One who trusts `roots`, knows of no payment, and keeps the default weights.
    pub fn trusting(roots: impl IntoIterator<Item = KeyId>) -> Self {
        let roots = roots.into_iter().collect();
        Self { roots, receipts: Receipts::default(), weights: Weights::default() }
    }

    /// Scores every key. The order of `attestations` does not matter, and neither do repeats.
    pub fn score<'a>(
        &self,
        attestations: impl IntoIterator<Item = &'a Attestation>,
        now: UnixTime,
    ) -> Scores<'a> {
        self.score_with_rulebook(attestations, now, &Rulebook::STANDARD)
    }

    /// The same under other rules than the standard ones.
    pub fn score_with_rulebook<'a>(
        &self,
        attestations: impl IntoIterator<Item = &'a Attestation>,
        now: UnixTime,
        rules: &Rulebook,
    ) -> Scores<'a> {
        let counts = |said: &&Attestation| said.at() <= now || !rules.has(Rule::ScoreNotFuture);
        let graph = Graph::new(self, attestations.into_iter().filter(counts), rules);
        let (scores, last_change) = graph.flow();
        Scores { graph, scores, last_change }
    }
}

/// What one observer thinks of every key, from 0 to [`FULL`](Self::FULL).
#[derive(Debug)]
pub struct Scores<'a> {
    graph: Graph<'a>,
    scores: Vec<u32>,
    last_change: u32,
}

impl<'a> Scores<'a> {
    /// The score of a trust root.
    pub const FULL: u32 = 1_000_000;

    /// The score of a key of which nobody trusted has said anything.
    pub const NEUTRAL: u32 = Self::FULL / 2;

    /// The score of `key`.
    pub fn of(&self, key: KeyId) -> u32 {
        let score = self.graph.nodes.get(key).and_then(|node| self.scores.get(node));
        score.copied().unwrap_or(Self::NEUTRAL)
    }

    /// The roots and every key that signs or is named, highest score first.
    pub fn ranking(&self) -> Vec<(KeyId, u32)> {
        let mut ranking: Vec<_> = self.graph.nodes.keys().map(|key| (key, self.of(key))).collect();
        ranking.sort_unstable_by_key(|&(key, score)| (std::cmp::Reverse(score), key));
        ranking
    }

    /// The largest move in the last round. Complaints can keep scores swinging for ever, and then
    /// this says how far.
    pub fn last_change(&self) -> u32 {
        self.last_change
    }

    /// Each signer's say about `key`, heaviest first. They do not move a root.
    pub fn explain(&self, key: KeyId) -> Vec<Contribution<'a>> {
        let mut contributions = self.graph.contributions(key, &self.scores);
        contributions.sort_by_key(|part| {
            (std::cmp::Reverse(part.weight.unsigned_abs()), part.attestation.signer())
        });
        contributions
    }
}

/// One signer's part in a score.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contribution<'a> {
    /// The attestation that is its say.
    pub attestation: &'a Attestation,
    /// Whether a receipt backs that.
    pub is_receipted: bool,
    /// How hard it pulls the score up, or if negative down. A root's plain praise is 1,000,000.
    pub weight: i64,
}
