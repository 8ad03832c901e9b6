//! Who says what of whom, and the flow of trust along it.

#![expect(clippy::indexing_slicing, reason = "every node and range is one that `new` made")]

use std::ops::Range;

use super::{Contribution, Nodes, Observer, Scores, Weights};
use crate::{Attestation, KeyId, Rule, Rulebook};

/// Complaints can make scores cycle, so there is a count of rounds and no test of convergence.
const ROUNDS: usize = 64;

/// How many attestations are read at a time: few enough to stay in the cache until they are done.
const BATCH: usize = 256;

/// Keys are numbered, the roots first, and statements are grouped by subject. A round then reads
/// the edges in order, and looks up nothing but one small weight for each.
#[derive(Debug)]
pub(super) struct Graph<'a> {
    pub(super) nodes: Nodes,
    roots: usize,
    /// For each subject, its part of `edges` and of `statements`.
    spans: Vec<Range<usize>>,
    edges: Vec<Edge>,
    statements: Vec<Statement<'a>>,
    /// For each signer, the sum of its factors, if its weight is divided among them.
    divisors: Option<Vec<u64>>,
    rules: Rulebook,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    signer: u32,
    /// The claim's weight, times the receipt's.
    factor: i16,
}

#[derive(Clone, Copy, Debug)]
struct Statement<'a> {
    subject: u32,
    signer: u32,
    factor: i16,
    is_receipted: bool,
    attestation: &'a Attestation,
}

impl<'a> Graph<'a> {
    pub(super) fn new(
        observer: &Observer,
        attestations: impl Iterator<Item = &'a Attestation>,
        rules: &Rulebook,
    ) -> Self {
        let default = Weights::default();
        let weights = if rules.has(Rule::ScoreOwnWeights) { &observer.weights } else { &default };
        let receipt = if rules.has(Rule::ScoreReceiptDouble) { weights.receipt } else { 1 };

        let mut nodes = Nodes::default();
        nodes.number(if rules.has(Rule::ScoreRoots) { &observer.roots } else { &[] });
        let roots = nodes.len();
        let (mut attestations, mut statements) = (attestations.peekable(), Vec::new());
        while attestations.peek().is_some() {
            let batch: Vec<_> = attestations.by_ref().take(BATCH).collect();
            let subjects = nodes.number(&Vec::from_iter(batch.iter().map(|said| said.subject())));
            let signers = nodes.number(&Vec::from_iter(batch.iter().map(|said| said.signer())));
            for ((&attestation, subject), signer) in batch.iter().zip(subjects).zip(signers) {
                let is_receipted = observer.receipts.back(attestation, rules);
                let backing = if is_receipted { receipt } else { 1 };
                let factor = i16::from(weights.of(attestation.claim())) * i16::from(backing);
                statements.push(Statement { subject, signer, factor, is_receipted, attestation });
            }
        }
        let statements = one_say_each(statements, rules);

        let mut spans = vec![0..0; nodes.len()];
        let mut end = 0;
        for about_one in statements.chunk_by(|a, b| a.subject == b.subject) {
            spans[about_one[0].subject as usize] = end..end + about_one.len();
            end += about_one.len();
        }
        let edges: Vec<_> = statements
            .iter()
            .map(|&Statement { signer, factor, .. }| Edge { signer, factor })
            .collect();
        let divisors = (weights.divide_trust && rules.has(Rule::ScoreDivided)).then(|| {
            let mut sums = vec![0; nodes.len()];
            for edge in &edges {
                sums[edge.signer as usize] += u64::from(edge.factor.unsigned_abs());
            }
            sums
        });
        Self { nodes, roots, spans, edges, statements, divisors, rules: *rules }
    }

    /// Each node's score, and the largest change in the last round.
    pub(super) fn flow(&self) -> (Vec<u32>, u32) {
        let mut scores = vec![Scores::NEUTRAL; self.nodes.len()];
        scores[..self.roots].fill(Scores::FULL);
        let mut largest_change = 0;
        for _ in 0..if self.rules.has(Rule::ScoreFormula) { ROUNDS } else { 8 } {
            // Taken before anyone moves, so that the order of the nodes cannot matter.
            let weights: Vec<u32> =
                scores.iter().enumerate().map(|(node, score)| self.weight(node, *score)).collect();
            largest_change = 0;
            for (score, span) in scores.iter_mut().zip(&self.spans).skip(self.roots) {
                let target = target(&self.edges[span.clone()], &weights);
                let step = score.abs_diff(target).div_ceil(2);
                *score = if target > *score { *score + step } else { *score - step };
                largest_change = largest_change.max(step);
            }
            if largest_change == 0 {
                break;
            }
        }
        (scores, largest_change)
    }

    pub(super) fn contributions(&self, key: KeyId, scores: &[u32]) -> Vec<Contribution<'a>> {
        let span = self.nodes.get(key).map_or(0..0, |node| self.spans[node].clone());
        let contribution = |statement: &Statement<'a>| {
            let Statement { signer, factor, is_receipted, attestation, .. } = *statement;
            let weight = self.weight(signer as usize, scores[signer as usize]);
            Contribution {
                attestation,
                is_receipted,
                weight: i64::from(weight) * i64::from(factor),
            }
        };
        self.statements[span].iter().map(contribution).collect()
    }

    /// What a statement of this signer weighs, before its factor.
    fn weight(&self, signer: usize, score: u32) -> u32 {
        let whole = match self.rules.has(Rule::ScoreAboveNeutral) {
            true => 2 * score.saturating_sub(Scores::NEUTRAL),
            false => score,
        };
        match &self.divisors {
            Some(divisors) => u64::from(whole).checked_div(divisors[signer]).unwrap_or(0) as u32,
            None => whole,
        }
    }
}

/// Sorts by subject, and keeps one statement of each signer about each.
fn one_say_each<'a>(mut statements: Vec<Statement<'a>>, rules: &Rulebook) -> Vec<Statement<'a>> {
    let pair = |said: &Statement<'_>| u64::from(said.subject) << 32 | u64::from(said.signer);
    statements.sort_unstable_by_key(pair);
    if rules.has(Rule::ScoreOncePerSubject) {
        let age = |said: &Statement<'_>| (said.attestation.at(), said.attestation.hash());
        statements.dedup_by(|other, kept| {
            let is_repeat = pair(other) == pair(kept);
            if is_repeat && (age(other) > age(kept)) == rules.has(Rule::ScoreLatest) {
                *kept = *other;
            }
            is_repeat
        });
    }
    statements
}

/// The share of weight in a subject's favour, with one root's worth added to each side.
fn target(edges: &[Edge], weights: &[u32]) -> u32 {
    let full = u128::from(Scores::FULL);
    let (mut favour, mut total) = (full, 2 * full);
    for edge in edges {
        let pull = i64::from(weights[edge.signer as usize]) * i64::from(edge.factor);
        favour += u128::from(pull.max(0).unsigned_abs());
        total += u128::from(pull.unsigned_abs());
    }
    (full * favour / total) as u32
}
