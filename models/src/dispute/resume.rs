//! A scenario's own deal, as it stands where its steps end.

use std::collections::{BTreeMap, BTreeSet};

use anp_reference::machine::Ledger;
use anp_reference::machine::deal::{
    Account, Actor, Basis, Bench, Forum, Name, ObjectRef, Schedule, Scope, Split, Terms,
};
use anp_reference::machine::escrow::{BondRole, Escrow, Opening, Stage};
use anp_reference::machine::thread::{
    Award, Contracting, Execution, Hearing, Machine, Phase, Ruling, Tranche, Turn,
};
use anp_reference::{ObjectType, Rulebook, Time};
use anp_vectors::scenario::Resumed;
use anp_vectors::{Mistake, Scenario};
use serde_json::json;

use super::Disputing;
use super::ghost::{self, Appeal, Contest, Course, Ghost};
use super::moves::{AGREED, RULINGS, object};
use super::papers::{self, ARBITER, BUYER, FRESH, Member, NOW, OUTSIDER, POOL, Papers};
use super::script::HEAD;
use super::world::World;
use super::writer::Writer;
use crate::bounds::{Bounds, Twist, Twists};
use crate::outline::Outline;
use crate::search::{MOST_PARTIES, Played};

/// Twists that need terms or actors of the model's own, or that a file's own steps decide.
const NOT_FOR_FILES: [Twist; 7] = [
    Twist::Raise,
    Twist::Lengthen,
    Twist::Forks,
    Twist::Agent,
    Twist::Funding,
    Twist::Conditions,
    Twist::Status,
];

impl Disputing {
    /// The model of the scenario's agreement, and what it covers. `None` if no terms have an escrow.
    pub(crate) fn resume(
        scenario: &Scenario,
        rules: &Rulebook,
        bounds: &Bounds,
    ) -> Result<Option<(Self, String)>, Mistake> {
        let refuse =
            |key, what: &str| scenario.mistake(&[key], format!("the model cannot honour {what}"));
        let mut resumed = scenario.resume(rules)?;
        let mut ledger = std::mem::take(&mut resumed.replayed.ledger);
        ledger
            .threads
            .retain(|_, thread| thread.contracting().is_some_and(|it| it.terms.escrow.is_some()));
        if ledger.threads.is_empty() {
            return Ok(None);
        }
        let json = json!(scenario);
        if json
            .get("credentials")
            .and_then(|it| it.as_array())
            .into_iter()
            .flatten()
            .any(|it| it.get("mandate").is_some())
        {
            return Err(refuse("credentials", "mandates; let the parties sign for themselves"));
        }
        if let Some(twist) = bounds.twists.iter().find(|twist| NOT_FOR_FILES.contains(twist)) {
            return Err(refuse(
                "steps",
                &format!("the twist {twist} in a file's deal; write it into the steps"),
            ));
        }
        bring_to_the_present(&mut ledger, resumed.replayed.now);
        let mut papers = papers(&ledger, &mut resumed, &bounds.twists)
            .map_err(|(key, what)| refuse(key, &what))?;
        let world = World { ghost: Ghost::new(&papers, rules), ledger };
        let start = World { ghost: ghost(&world, &mut papers), ..world };
        if !start.is_in_agreement() {
            return Err(refuse(
                "steps",
                "steps that leave the contract and the Thread at odds; `play` shows where",
            ));
        }

        let twists = papers.twists.names().join(", ");
        let safety = if bounds.liveness { "" } else { "liveness NOT checked; " };
        let description = format!(
            "{safety}the file's own terms and an outsider, from where its steps end; twists: {twists}"
        );
        Ok(Some((Self::starting(None, papers, start, *rules), description)))
    }

    pub(crate) fn outline_after(
        &self,
        scenario: &Scenario,
        resumed: &Resumed,
        steps: &[Played<Self>],
    ) -> Outline {
        let (mut writer, names) =
            (Writer::new(self, Outline::after(scenario, resumed)), &resumed.replayed.names);
        for (own, real) in &self.papers.earlier {
            let anchored = names.digest(*real).and_then(|hash| resumed.objects.get(&hash));
            let name = anchored.and_then(|anchored| writer.outline.name_of_earlier(anchored));
            writer.earlier.extend(name.map(|name| (*own, name)));
        }
        let bonds = self.start.escrow().into_iter().flat_map(|escrow| escrow.bonds.keys());
        writer.bonds.extend(bonds.map(|bond| (*bond, names.text(*bond).into())));
        steps.iter().for_each(|step| writer.write(step));
        writer.outline
    }
}

/// Counts every time from the model's present, in place of `now`.
fn bring_to_the_present(ledger: &mut Ledger, now: Time) {
    let shift = |time: &mut Time| *time = NOW + (*time - now);
    let shift_dues = |schedule: &mut Schedule| {
        schedule
            .milestones
            .iter_mut()
            .map(|it| &mut it.due)
            .chain([&mut schedule.due])
            .flatten()
            .for_each(shift);
    };
    ledger.deadlines(&mut |time| shift(time));
    ledger.forget_the_past();
    for thread in ledger.threads.values_mut() {
        thread.head = HEAD;
        if let Machine::Contracting(contracting) = &mut thread.machine {
            let mut terms = Terms::clone(&contracting.terms);
            terms.escrow.iter_mut().for_each(|escrow| shift_dues(&mut escrow.schedule));
            contracting.terms = terms.into();
        }
    }
    for escrow in ledger.contract.escrows.values_mut() {
        let mut opening = Opening::clone(&escrow.opening);
        shift_dues(&mut opening.conditions.schedule);
        escrow.opening = opening.into();
    }
}

/// The key of the file that something comes from, and what it is.
type Unhonoured = (&'static str, String);

fn papers(ledger: &Ledger, resumed: &mut Resumed, twists: &[Twist]) -> Result<Papers, Unhonoured> {
    let (names, actors) = (&mut resumed.replayed.names, &resumed.actors);
    let escrow = ledger.contract.escrows.values().next().map(Box::as_ref);
    let name = names.name(&resumed.escrow);
    let (&thread, contracting) = ledger
        .threads
        .iter()
        .find_map(|(name, it)| Some((name, it.contracting()?)))
        .ok_or(("steps", "it".into()))?;
    let Some(escrow_terms) = &contracting.terms.escrow else {
        return Err(("terms", "terms with no escrow".into()));
    };
    let (terms, schedule) = (&contracting.terms, &escrow_terms.schedule);
    require_modelled(ledger, (name, thread), contracting, escrow)?;

    let forum = terms
        .clause
        .as_ref()
        .filter(|it| it.process.split.is_none())
        .map(|it| it.forum.clone())
        .unwrap_or_default();
    let mut members = BTreeMap::new();
    for actor in terms.parties.iter().copied().chain(forum.members()) {
        let name = names.did(actor).map(|did| {
            actors
                .get(did)
                .cloned()
                .unwrap_or_else(|| anp_vectors::cast::name_in(did.as_str()).into())
        });
        let name = name.unwrap_or_default();
        members.insert(actor, Member { actor, account: names.account(&name), name });
    }
    let account =
        |actor| members.get(&actor).map_or(Account(FRESH), |member: &Member| member.account);
    let opening = Opening {
        thread,
        terms: contracting.terms_object,
        parties: terms.parties.iter().map(|party| (*party, account(*party))).collect(),
        asset: escrow_terms.asset,
        conditions: papers::conditions(terms, account),
    };
    if escrow.is_some_and(|it| {
        BTreeSet::from_iter(&it.opening.parties) != BTreeSet::from_iter(&opening.parties)
    }) {
        return Err(("steps", "an escrow that binds other accounts than the parties' own".into()));
    }

    // Two of a pool stand for all of it, and one that sits already must be among them.
    let roles = [escrow_terms.payer, escrow_terms.provider];
    let parties =
        roles.into_iter().chain(terms.parties.iter().copied().filter(|it| !roles.contains(it)));
    let mut pool = Vec::from_iter(forum.pool.iter().flat_map(|pool| pool.members.iter().copied()));
    let sitting = BTreeSet::from_iter(
        tranches(contracting)
            .filter_map(|it| bench(it, &forum))
            .flat_map(|it| it.0.iter().copied()),
    );
    pool.sort_by_key(|member| !sitting.contains(member));
    if pool.iter().filter(|member| sitting.contains(member)).count() > POOL.len() {
        return Err(("steps", "more than two drawn arbiters at once".into()));
    }
    let parts = (0..)
        .map(Actor)
        .zip(parties)
        .chain([ARBITER].into_iter().zip(forum.arbiter))
        .chain(POOL.into_iter().zip(pool));
    let outsider =
        Member { actor: Actor(FRESH), account: Account(FRESH + 1), name: "outsider".into() };
    let panel = forum
        .panel
        .iter()
        .flat_map(|panel| panel.0.iter())
        .filter_map(|it| members.get(it).cloned())
        .collect();
    let cast = parts.map(|(part, actor)| (part, Vec::from_iter(members.get(&actor).cloned())));

    let mut twists =
        if twists.is_empty() { vec![Twist::Settle, Twist::Rescind] } else { twists.into() };
    match contracting.phase {
        Phase::Rescinded { .. } => twists.push(Twist::Rescind),
        _ if contracting.execution().is_some_and(Execution::is_funded) => {}
        _ => twists.push(Twist::Funding),
    }
    twists.extend(
        escrow
            .filter(|it| !schedule.milestones.is_empty() && it.tranches.contains_key(&None))
            .map(|_| Twist::Whole),
    );
    twists.extend(ledger.contract.options.status_window.map(|_| Twist::Status));
    Ok(Papers {
        cast: cast.chain([(OUTSIDER, vec![outsider])]).chain(papers::benches_of(panel)).collect(),
        thread,
        escrow: name,
        milestones: schedule
            .milestones
            .iter()
            .map(|it| (it.id, names.text(it.id).into()))
            .collect(),
        earlier: BTreeMap::new(),
        terms: terms.clone(),
        amended: BTreeMap::new(),
        opening: escrow.map_or(opening.into(), |escrow| escrow.opening.clone()),
        options: ledger.contract.options,
        decimals: resumed.decimals,
        mandate: [].into(),
        performance_bond: escrow
            .and_then(|it| it.performance_bond)
            .unwrap_or_else(|| names.name("performance")),
        bond: None,
        twists: Twists::of(&twists),
        rulings: RULINGS.into(),
        waivers: vec![AGREED],
    })
}

fn require_modelled(
    ledger: &Ledger,
    (name, thread): (Name, Name),
    contracting: &Contracting,
    escrow: Option<&Escrow>,
) -> Result<(), Unhonoured> {
    let (terms, paid) = (&contracting.terms, contracting.terms.escrow.as_ref());
    let forum = terms.clause.as_ref().map(|clause| &clause.forum);
    let named = contracting.execution().and_then(Execution::escrow);
    let has = |test: &dyn Fn(&Escrow) -> bool| escrow.is_some_and(test);
    let is_foreign =
        |role| !matches!(role, BondRole::Performance | BondRole::Asserter | BondRole::Challenger);
    let faults = [
        ("steps", ledger.threads.len() > 1, "more than one agreement with an escrow".into()),
        (
            "steps",
            ledger.contract.escrows.keys().chain(&named).any(|it| *it != name)
                || has(&|it| it.opening.thread != thread),
            "any Thread or escrow but the first".into(),
        ),
        ("terms", terms.parties.len() > MOST_PARTIES, format!("more than {MOST_PARTIES} parties")),
        (
            "terms",
            paid.is_some_and(|it| it.schedule.milestones.len() > Bounds::MOST_MILESTONES.into()),
            format!("more than {} milestones", Bounds::MOST_MILESTONES),
        ),
        (
            "terms",
            paid.is_some_and(|it| !it.is_payable),
            "amounts that are no whole number of base units".into(),
        ),
        (
            "terms",
            paid.is_some_and(|it| it.schedule.amount >> 120 > 0),
            "an amount of 2^120 base units or more".into(),
        ),
        (
            "terms",
            forum.and_then(|it| it.pool.as_ref()).is_some_and(|pool| pool.seats != 1),
            "a panel_size other than 1".into(),
        ),
        (
            "terms",
            forum.is_some_and(|it| it.members().any(|member| terms.parties.contains(&member))),
            "a party that is an arbiter too".into(),
        ),
        (
            "steps",
            matches!(&contracting.phase, Phase::Bound(it) if it.amendment.is_some()),
            "an amend that is not yet in force".into(),
        ),
        (
            "steps",
            has(&|it| it.unfunded > 0 && it.balance() > 0),
            "an escrow that is funded in part".into(),
        ),
        (
            "steps",
            has(&|it| !it.copies(terms)),
            "an escrow whose conditions differ from the terms".into(),
        ),
        (
            "steps",
            has(&|it| it.tranches.values().any(|it| it.pending.is_some())),
            "a status change that is not yet final".into(),
        ),
        (
            "steps",
            has(&|it| it.bonds.values().any(|bond| is_foreign(bond.role))),
            "the bond of an arbiter, a notary or a watcher".into(),
        ),
    ];
    faults
        .into_iter()
        .find(|(_, is_there, _)| *is_there)
        .map_or(Ok(()), |(key, _, what)| Err((key, what)))
}

fn tranches(contracting: &Contracting) -> impl Iterator<Item = &Tranche> {
    contracting.execution().and_then(Execution::tranches).into_iter().flat_map(|all| all.values())
}

fn bench<'a>(tranche: &'a Tranche, forum: &'a Forum) -> Option<&'a Bench> {
    ruling(tranche).map(|it| &it.bench).or_else(|| tranche.bench(forum))
}

fn ruling(tranche: &Tranche) -> Option<&Ruling> {
    match tranche {
        Tranche::Ruled { ruling, .. }
        | Tranche::Appealed { ruling, .. }
        | Tranche::Finalized(Award::Ruling(ruling)) => Some(ruling),
        _ => None,
    }
}

/// The ghost starts by taking the Thread's word for what the file's own steps did. `papers` learn of
/// the Objects and the splits that those have left.
fn ghost(world: &World, papers: &mut Papers) -> Ghost {
    let mut ghost = world.ghost;
    ghost.is_merged |= world.thread().is_some_and(|thread| thread.tranche(None).is_some());
    for (scope, course) in papers.scopes().into_iter().zip(&mut ghost.courses) {
        let is_own =
            world.escrow().is_some_and(|it| it.tranches.contains_key(&papers.scope(scope)));
        *course =
            course_of(world, papers, scope, if is_own { scope } else { None }).unwrap_or(*course);
    }
    for (&(scope, account), directive) in
        world.escrow().into_iter().flat_map(|escrow| &escrow.assents)
    {
        let part = papers.parties().into_iter().find(|part| papers.account(*part) == account);
        if let (Some(part), Basis::Mutual) = (part, directive.basis) {
            ghost.assents |= ghost::assent(part, papers.index_of(scope));
        }
    }
    ghost
}

/// `named` is the scope by which acts on the milestone `scope` go. `None` if nothing has happened to it.
fn course_of(world: &World, papers: &mut Papers, scope: Scope, named: Scope) -> Option<Course> {
    let stage = &world.escrow()?.tranches.get(&papers.scope(named))?.stage;
    let part = |account| papers.parties().into_iter().find(|part| papers.account(*part) == account);
    let (contest, assert) = match *stage {
        Stage::Settled => return Some(Course::Paid),
        Stage::Open { .. } => (None, None),
        Stage::Asserted { assert, .. } => (None, Some(assert.object)),
        Stage::Disputed { assert, claim, dispute, .. } => {
            let contest =
                Contest { asserter: part(assert.by)?, claim, challenger: part(dispute.by)? };
            papers.earlier.insert(object(ObjectType::Dispute, named, BUYER), dispute.object);
            (Some(contest), Some(assert.object))
        }
    };
    papers.earlier.extend(assert.map(|assert| (object(ObjectType::Assert, named, BUYER), assert)));
    if let Phase::Rescinded { rescind, unpaid } = *world.phase()? {
        return Some(waive(papers, None, rescind, unpaid?.1));
    }

    let tranche = world.tranche(papers.scope(scope))?;
    if let Some(Ruling { object: made, split, bench }) = ruling(tranche) {
        let by = papers
            .benches()
            .into_iter()
            .find(|it| papers.members(*it).iter().all(|it| bench.0.contains(&it.actor)))?;
        papers.earlier.insert(object(ObjectType::Rule, named, by), *made);
        papers.rulings.extend(Some(*split).filter(|it| !RULINGS.contains(it)));
        let appeal = matches!(tranche, Tranche::Appealed { .. }).then_some(Appeal::Heard);
        return Some(Course::Ruled {
            contest,
            by,
            split: *split,
            ends: tranche.deadline().unwrap_or(NOW),
            appeal,
        });
    }
    Some(match *tranche {
        Tranche::Asserted { by, claim, .. }
        | Tranche::Finalized(Award::Uncontested { by, claim, .. }) => Course::Asserted {
            by: papers.part_of(by)?,
            claim,
            ends: tranche.deadline().unwrap_or(NOW),
            was_raised: false,
        },
        Tranche::Challenged {
            hearing:
                Hearing::Sitting { turn: Turn::First, .. } | Hearing::Drawing { turn: Turn::First, .. },
            ..
        } => Course::Disputed { contest: contest?, ends: tranche.deadline().unwrap_or(NOW) },
        Tranche::Finalized(Award::Mutual { settle, split }) => waive(papers, named, settle, split),
        Tranche::Open { .. } => return None,
        _ => Course::Disputed { contest: contest?, ends: NOW },
    })
}

fn waive(papers: &mut Papers, scope: Scope, waiver: ObjectRef, split: Split) -> Course {
    papers.earlier.insert(object(ObjectType::Settle, scope, BUYER), waiver);
    papers.twists = papers.twists.and(if scope.is_some() { Twist::Settle } else { Twist::Rescind });
    if !papers.waivers.contains(&split) {
        papers.waivers.push(split);
    }
    Course::Waived
}
