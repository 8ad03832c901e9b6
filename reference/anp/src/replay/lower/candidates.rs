//! The attestations that are in force, and the search among them for one that meets a criterion.
//!
//! A History has about as many criteria as attestations, so a criterion is tried only against the
//! fewest that one of its demands leaves.

use std::collections::HashMap;
use std::rc::Rc;

use serde_json::Value;

use super::pinned_schema::PinnedSchema;
use crate::values::{Did, Digest};
use crate::wire::{Object, json};

/// A criterion with its pins resolved.
pub(super) struct Demands {
    pub(super) schema: Option<Rc<PinnedSchema>>,
    /// In order.
    pub(super) trusted: Option<Rc<[Did]>>,
    pub(super) witnessing: Option<Value>,
    pub(super) quorum: Option<Value>,
    pub(super) revoker: Option<Did>,
}

/// An attestation that is in force.
pub(super) struct Candidate {
    pub(super) object: Rc<Object>,
    /// Its signers, and whoever accredited them.
    pub(super) vouchers: Vec<Did>,
    pub(super) is_witnessed: bool,
    /// The quorum that it took from an agreement.
    pub(super) adopted: Option<Value>,
    /// The designated revokers that have withdrawn it.
    pub(super) revokers: Vec<Did>,
}

impl Candidate {
    pub(super) fn meets(&self, demands: &Demands) -> bool {
        let Demands { schema, trusted, witnessing, quorum, revoker } = demands;
        let has = |name, value: &Value| self.object.body().get(name) == Some(value);
        let is_on = |list: &[Did]| self.vouchers.iter().any(|did| list.binary_search(did).is_ok());
        witnessing.as_ref().is_none_or(|witnessing| has("witnessing", witnessing))
            && quorum
                .as_ref()
                .is_none_or(|quorum| self.is_witnessed && self.quorum() == Some(quorum))
            && revoker.as_ref().is_none_or(|revoker| !self.revokers.contains(revoker))
            && trusted.as_deref().is_none_or(is_on)
            && schema.as_ref().is_none_or(|it| self.at(&[]).is_some_and(|all| it.accepts(all)))
    }

    fn quorum(&self) -> Option<&Value> {
        self.object.body().get("quorum").or(self.adopted.as_ref())
    }

    /// The member of its statement at `path`.
    fn at(&self, path: &[String]) -> Option<&Value> {
        path.iter().try_fold(self.object.body().get("statement")?, |value, name| value.get(name))
    }
}

/// Positions among the candidates, in order, by a canonical text or its absence.
type Index = HashMap<Option<String>, Vec<usize>>;

/// An index costs a pass over every candidate, so a schema's other constants are left to it.
const MOST_CONSTANTS: usize = 8;
const MOST_INDEXES: usize = 64;

pub(super) struct Candidates {
    /// In ledger order.
    all: Vec<Candidate>,
    everyone: Vec<usize>,
    by_voucher: HashMap<Did, Vec<usize>>,
    by_quorum: Index,
    by_member: HashMap<Vec<String>, Index>,
}

impl Candidates {
    pub(super) fn new(all: Vec<Candidate>) -> Self {
        let mut by_voucher = HashMap::<_, Vec<_>>::new();
        for (position, candidate) in all.iter().enumerate() {
            for did in &candidate.vouchers {
                by_voucher.entry(did.clone()).or_default().push(position);
            }
        }
        let by_quorum = index(&all, Candidate::quorum);
        let everyone = (0..all.len()).collect();
        Self { all, everyone, by_voucher, by_quorum, by_member: HashMap::new() }
    }

    pub(super) fn first_to_meet(&mut self, demands: &Demands) -> Option<Digest> {
        let constants = || demands.schema.iter().flat_map(|it| &it.constants).take(MOST_CONSTANTS);
        for (path, _) in constants() {
            if !self.by_member.contains_key(path) && self.by_member.len() < MOST_INDEXES {
                self.by_member.insert(path.clone(), index(&self.all, |it| it.at(path)));
            }
        }

        // Each choice is some runs of positions, which between them hold all that can meet it.
        let mut choices = vec![vec![&self.everyone]];
        if let Some(quorum) = &demands.quorum {
            choices.push(self.by_quorum.get(&Some(json::canonical(quorum))).into_iter().collect());
        }
        for (path, constant) in constants() {
            let Some(index) = self.by_member.get(path) else { continue };
            choices.push(
                [Some(constant.clone()), None].iter().filter_map(|it| index.get(it)).collect(),
            );
        }
        let size = |runs: &Vec<&Vec<usize>>| runs.iter().map(|run| run.len()).sum::<usize>();
        // Going through a long trust list would cost more than it saves.
        if let Some(trusted) = &demands.trusted
            && choices.iter().all(|runs| trusted.len() < size(runs))
        {
            choices.push(trusted.iter().filter_map(|did| self.by_voucher.get(did)).collect());
        }
        let runs = choices.into_iter().min_by_key(size)?;

        let meets =
            |position: &&usize| self.all.get(**position).is_some_and(|it| it.meets(demands));
        let first = runs.iter().filter_map(|run| run.iter().find(meets)).min()?;
        Some(self.all.get(*first)?.object.hash())
    }
}

fn index(all: &[Candidate], member: impl Fn(&Candidate) -> Option<&Value>) -> Index {
    let mut index = Index::new();
    for (position, candidate) in all.iter().enumerate() {
        index.entry(member(candidate).map(json::canonical)).or_default().push(position);
    }
    index
}
