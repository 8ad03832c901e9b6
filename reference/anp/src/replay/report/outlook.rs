//! Who can do what next. Each act is tried on a copy of the Thread, so no rule is told twice.

use std::collections::BTreeSet;

use super::narrative::{listed, scoped};
use crate::machine::Ledger;
use crate::machine::deal::{Actor, Basis, Claim, Name, ObjectRef, Scope, Split, Terms};
use crate::machine::thread::{
    Act, Agreement, Attestation, Body, Contracting, Execution, Hearing, Invited, Machine, Phase,
    Signatory, Thread, Tranche,
};
use crate::replay::lower::Sources;
use crate::rules::Rulebook;
use crate::values::Time;

pub(super) fn next_steps(thread: &Thread, sources: &Sources<'_>) -> Vec<String> {
    let Some(contracting) = thread.contracting() else {
        return Vec::from_iter(of_quorum(thread, sources));
    };
    let mut steps = awaited(contracting, sources);
    let terms = &contracting.terms;
    if let Some(tranches) = contracting.execution().and_then(Execution::tranches) {
        // A copy with one tranche costs the same however many there are.
        let mut alone = thread.clone();
        for (&scope, tranche) in tranches.iter().filter(|(_, it)| **it != Tranche::Settled) {
            keep_only(&mut alone, scope, tranche);
            let mut possible = Trial::new(&alone, terms, sources).of_tranche(scope, tranche);
            if possible.is_empty() {
                possible.push("nothing can pay it but a rescind by all parties".into());
            }
            steps.push(scoped(scope, &possible.join("; "), &sources.names));
        }
    } else {
        let trial = Trial::new(thread, terms, sources);
        steps.extend(trial.who_can("terminate", Body::Terminate));
        steps.extend(trial.who_can("execute", Body::Execute { escrow: Name(0) }));
    }
    steps
}

/// What the agreement holds in its state as still owed.
fn awaited(
    Contracting { terms, phase, .. }: &Contracting,
    Sources { names, .. }: &Sources<'_>,
) -> Vec<String> {
    let mut steps = Vec::new();
    let mut must = |actors: Vec<&Actor>, what: &str| {
        if !actors.is_empty() {
            steps.push(format!("{} must {what}", listed(names, actors)));
        }
    };
    match phase {
        Phase::Negotiating(open) => {
            must(terms.parties.difference(&open.accepted).collect(), "accept before it binds");
            must(open.awaited.iter().collect(), "approve before it binds");
        }
        Phase::Bound(agreement @ Agreement { amendment, execution, .. }) => {
            must(amendment.iter().flat_map(|it| &it.awaited).collect(), "approve the amendment");
            if let (Execution::Funding { deadline, .. }, Some(escrow)) = (execution, &terms.escrow)
            {
                must(vec![&escrow.payer], &format!("fund the escrow before {deadline}"));
                if escrow.schedule.performance_bond > 0 {
                    must(vec![&escrow.provider], &format!("post its bond before {deadline}"));
                }
            }
            if agreement.awaits_adjustment() {
                steps.push("the escrow must be adjusted to the amendment".into());
            }
        }
        Phase::Rescinded { unpaid: Some(_), .. } => {
            steps.push(format!("{ASSENTS}; then any party can enforce it"))
        }
        Phase::Rescinded { .. } | Phase::Terminated => {}
    }
    steps
}

const ASSENTS: &str = "every party's account must assent to the split";

struct Trial<'a> {
    thread: &'a Thread,
    terms: &'a Terms,
    /// Now, and each later deadline at which an answer can change.
    times: BTreeSet<Time>,
    sources: &'a Sources<'a>,
}

impl<'a> Trial<'a> {
    fn new(thread: &'a Thread, terms: &'a Terms, sources: &'a Sources<'a>) -> Self {
        let mut times = BTreeSet::from([sources.now]);
        thread.clone().deadlines(&mut |deadline| _ = times.insert(sources.now.max(*deadline)));
        Self { thread, terms, times, sources }
    }

    fn of_tranche(&self, scope: Scope, tranche: &Tranche) -> Vec<String> {
        let mut possible = Vec::new();
        let split = Split::EVEN;
        possible.extend(
            self.who_can("assert completion", Body::Assert { scope, claim: Claim::Completion }),
        );
        possible.extend(self.who_can(
            "assert non-performance",
            Body::Assert { scope, claim: Claim::NonPerformance },
        ));
        possible.extend(self.who_can("dispute", Body::Dispute { scope }));
        let all = Vec::from_iter(self.terms.parties.iter().copied());
        possible.extend(
            self.when(&all, &Body::Settle { scope, split })
                .map(|when| format!("all can settle{when}")),
        );
        possible.extend(self.who_can("appeal", Body::Appeal { scope }));
        match tranche {
            Tranche::Challenged { dispute, hearing, .. } => {
                possible.extend(self.who_can("give evidence", Body::Evidence { target: *dispute }));
                if matches!(hearing, Hearing::Drawing { .. }) {
                    possible.push("the next beacon draws the arbiter".into());
                }
            }
            Tranche::Finalized(award) => {
                let (escrow, directive) = (Name(0), award.directive(scope));
                if directive.basis == Basis::Mutual {
                    possible.push(ASSENTS.into());
                }
                possible.extend(self.who_can("enforce", Body::Enforce { escrow, directive }));
            }
            _ => {}
        }
        possible.extend(self.who_can("rule", Body::Rule { scope, split }));
        possible
    }

    /// Tries each kind of signer that the state tells apart: a party, the asserter, and the bench.
    fn who_can(&self, verb: &str, body: Body) -> Option<String> {
        let tranche = self
            .thread
            .execution()
            .and_then(Execution::tranches)
            .and_then(|all| all.values().next());
        let asserter = tranche.and_then(Tranche::asserter);
        let others = || self.terms.parties.iter().filter(|party| Some(**party) != asserter);
        let by_other = others().next().and_then(|party| self.when(&[*party], &body));
        let by_asserter = asserter.and_then(|party| self.when(&[party], &body));
        let names = &self.sources.names;
        let (who, when) = match (by_other, by_asserter) {
            (Some(when), None) if asserter.is_some() => (listed(names, others()), when),
            (Some(when), _) => ("any party".into(), when),
            (None, Some(when)) => (listed(names, &asserter), when),
            (None, None) => {
                let bench = Vec::from_iter(
                    tranche?.bench(&self.terms.clause.as_ref()?.forum)?.0.iter().copied(),
                );
                (listed(names, &bench), self.when(&bench, &body)?)
            }
        };
        Some(format!("{who} can {verb}{when}"))
    }

    /// The first stretch of time in which the act would count, in words, if it begins in this phase.
    fn when(&self, signers: &[Actor], body: &Body) -> Option<String> {
        let act = Act {
            object: ObjectRef(u32::MAX),
            previous: Some(self.thread.head),
            signers: signers.iter().copied().map(Signatory::for_itself).collect(),
            body: body.clone(),
        };
        let rules: &Rulebook = self.sources.rules;
        let counts = |time: &&Time| Ledger::would_count(self.thread.clone(), &act, **time, rules);
        let phase_ends = self.thread.phase_ends();
        let from = self
            .times
            .iter()
            .take_while(|time| phase_ends.is_none_or(|end| **time < end))
            .find(counts)?;
        let until = self.times.range(*from..).find(|time| !counts(time));
        let from = if *from > self.sources.now { format!(" from {from}") } else { String::new() };
        let and = if from.is_empty() { "" } else { " and" };
        Some(from + &until.map(|until| format!("{and} before {until}")).unwrap_or_default())
    }
}

fn keep_only(thread: &mut Thread, scope: Scope, tranche: &Tranche) {
    if let Machine::Contracting(Contracting { phase: Phase::Bound(agreement), .. }) =
        &mut thread.machine
        && let Execution::Executed { tranches, .. } = &mut agreement.execution
    {
        *tranches = [(scope, tranche.clone())].into();
    }
}

fn of_quorum(thread: &Thread, Sources { names, now, .. }: &Sources<'_>) -> Option<String> {
    let Attestation::Standing {
        invited,
        voted,
        lacking: Some(lacking @ 1..),
        is_quorum: true,
        window_ends,
        ..
    } = thread.attestation(thread.head)?
    else {
        return None;
    };
    Some(match invited {
        _ if now >= window_ends => format!("the quorum has failed, {lacking} short"),
        Invited::These(all) => {
            let undecided = listed(names, all.difference(voted));
            format!("{undecided} can vote before {window_ends}; {lacking} more must concur")
        }
        Invited::Undrawn(_) => {
            format!("the next beacon draws the witnesses, who can vote before {window_ends}")
        }
        Invited::Unverifiable(_) => {
            "no vote can count: the invited cannot be checked against the pinned pool".into()
        }
    })
}
