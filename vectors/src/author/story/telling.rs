//! Turning stories into cases.

use std::collections::BTreeSet;

use anp_reference::{Capability, Rule, Tier, Time};
use serde_json::json;

use super::{MINUTE, SECOND, Story};
use crate::Case;
use crate::author::Cases;

/// Tells stories for `replay`, for the bare contract's `settle`, or for both.
pub(in crate::author) struct Teller<'a> {
    cases: &'a mut Cases,
    /// For each way of telling, whether it is bare.
    ways: &'static [bool],
}

/// The cases that one story became.
pub(in crate::author) struct Told<'a>(&'a mut [Case]);

impl Cases {
    pub(in crate::author) fn on_the_ledger(&mut self) -> Teller<'_> {
        Teller { cases: self, ways: &[false] }
    }

    pub(in crate::author) fn on_the_contract(&mut self) -> Teller<'_> {
        Teller { cases: self, ways: &[true] }
    }

    pub(in crate::author) fn on_both(&mut self) -> Teller<'_> {
        Teller { cases: self, ways: &[false, true] }
    }
}

impl Teller<'_> {
    /// A story that shows `rule` at work. The case's id is the rule's, then `name`.
    pub(in crate::author) fn shows(
        &mut self,
        rule: Rule,
        name: &str,
        summary: &str,
        tell: impl Fn(&mut Story),
    ) -> Told<'_> {
        let first = self.cases.0.len();
        for &is_bare in self.ways {
            let mut story = Story { is_bare, ..Story::default() };
            tell(&mut story);
            self.cases.add(story.into_case(rule, name, summary));
        }
        Told(&mut self.cases.0[first..])
    }

    /// A story told twice: with its one fault, which breaks `rule`, and without it as the twin.
    pub(in crate::author) fn contrasts(
        &mut self,
        rule: Rule,
        name: &str,
        summary: &str,
        tell: impl Fn(&mut Story),
    ) -> Told<'_> {
        let first = self.cases.0.len();
        for &is_bare in self.ways {
            let [mut twin, mut negative] =
                [false, true].map(|is_faulty| Story { is_faulty, is_bare, ..Story::default() });
            tell(&mut twin);
            tell(&mut negative);
            negative.needs.extend(&twin.needs);
            negative.suites.extend(&twin.suites);
            let mut negative = negative.into_case(rule, name, summary);
            let twin = twin.into_case(
                rule,
                &format!("{name}/twin"),
                &format!("The valid twin of {}.", negative.id),
            );
            assert_ne!(twin.params, negative.params, "{} has no fault", negative.id);
            negative.twin = Some(twin.id.clone());
            self.cases.0.extend([twin, negative]);
        }
        Told(&mut self.cases.0[first..])
    }

    /// Both sides of a window's end. The story gets a function from that end to the time of its act.
    ///
    /// Well clear of the end, the rule's own tier holds. One second before it, on it and one second
    /// after it, the cases rest on our convention that windows are half-open.
    pub(in crate::author) fn brackets(
        &mut self,
        rule: Rule,
        name: &str,
        summary: &str,
        side: Side,
        tell: impl Fn(&mut Story, &dyn Fn(Time) -> Time),
    ) -> Told<'_> {
        let first = self.cases.0.len();
        let zero = anp_reference::Duration::default();
        for (suffix, before, after) in
            [("", MINUTE, MINUTE), ("-on-the-edge", SECOND, zero), ("-by-a-second", SECOND, SECOND)]
        {
            let mut told = self.contrasts(rule, &format!("{name}{suffix}"), summary, |story| {
                let is_before = story.is_faulty == (side == Side::From);
                tell(story, &|end| if is_before { end - before } else { end + after });
            });
            if !suffix.is_empty() {
                told.in_tier(Tier::Convention);
            }
        }
        Told(&mut self.cases.0[first..])
    }
}

/// On which side of a window's end an act is allowed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::author) enum Side {
    Until,
    From,
}

impl Told<'_> {
    pub(in crate::author) fn in_tier(&mut self, tier: Tier) -> &mut Self {
        self.0.iter_mut().for_each(|case| case.tier = tier);
        self
    }

    /// The story also rests on one of our conventions.
    pub(in crate::author) fn by_convention(&mut self) -> &mut Self {
        self.in_tier(Tier::Convention)
    }

    /// The text asks this of a verifier, and only our convention of the bare contract.
    pub(in crate::author) fn by_convention_on_the_contract(&mut self) -> &mut Self {
        self.0
            .iter_mut()
            .filter(|case| case.method == "settle")
            .for_each(|case| case.tier = Tier::Convention);
        self
    }

    /// Names a further rule that the one fault cannot help breaking, or that the story also shows.
    pub(in crate::author) fn and(&mut self, rule: Rule) -> &mut Self {
        self.0.iter_mut().for_each(|case| case.rules.push(rule));
        self
    }
}

impl Story {
    pub(super) fn into_case(mut self, rule: Rule, name: &str, summary: &str) -> Case {
        if self.is_bare {
            return self.into_calls(Case::about(rule, &format!("bare/{rule}/{name}"), summary));
        }
        let mut case = Case::about(rule, &format!("{rule}/{name}"), summary);
        if self.needs.contains(&Capability::Dispute) {
            self.needs.insert(Capability::Settlement);
        }
        // A case is reported under the last capability that it needs, unless its rule is a mandate's.
        let is_mandates = case.capability == Capability::Mandates
            && self.needs.last() <= Some(&Capability::Notarization);
        let capability = if is_mandates { Some(&case.capability) } else { self.needs.last() };
        case.capability = *capability.expect("a story with an act");
        Case {
            also_needs: others(&self.needs, case.capability),
            suites: self.suites.iter().map(|suite| (*suite).into()).collect(),
            fault: self.fault.map(|index| format!("/entries/{index}")),
            steps: self.steps.iter().map(|step| step.words.clone()).collect(),
            method: "replay".into(),
            expect: self.replay_pattern(),
            params: self.history(),
            ..case
        }
    }

    fn into_calls(self, case: Case) -> Case {
        let has_call = |(_, step): &(usize, &super::Step)| step.entry.get("call").is_some();
        let (indexes, steps): (Vec<_>, Vec<_>) =
            self.steps.iter().enumerate().filter(has_call).unzip();
        let mut params =
            json!({"calls": steps.iter().map(|step| &step.entry["call"]).collect::<Vec<_>>()});
        self.members
            .get("profile")
            .into_iter()
            .for_each(|profile| params["profile"] = profile.clone());
        let mut expect = self.expect.clone();
        expect["calls"] = steps
            .iter()
            .map(|step| step.counts.map_or(json!({}), |accepted| json!({"accepted": accepted})))
            .collect();

        let needs: BTreeSet<_> = self
            .needs
            .iter()
            .copied()
            .filter(|needed| matches!(needed, Capability::Settlement | Capability::SmallClaims))
            .collect();
        let capability = *needs.last().expect("a story with a call");
        let position = |fault| {
            indexes.iter().position(|index| *index == fault).expect("the fault is in a call")
        };
        let words = |step: &&super::Step| {
            ["method", "sender"]
                .map(|name| step.entry["call"][name].as_str().unwrap_or_default())
                .join(" by ")
        };
        Case {
            also_needs: others(&needs, capability),
            fault: self.fault.map(|fault| format!("/calls/{}", position(fault))),
            steps: steps.iter().map(words).collect(),
            ..case.asking(capability, "settle", params, expect)
        }
    }
}

fn others(needs: &BTreeSet<Capability>, own: Capability) -> Vec<Capability> {
    needs.iter().copied().filter(|needed| *needed != own).collect()
}
