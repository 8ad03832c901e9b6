//! The reference, as the judge of an adapter's answers.

use anp_harness::ReferenceAdapter;
use anp_reference::{History, Rule, Rulebook, Tier, UnsignedObject, Verifier};
use anp_vectors::Case;
use anp_vectors::generate::Request;
use serde::Deserialize;
use serde_json::{Value, json};

use super::landmarks::Landmarks;

/// Keep one for many requests: it remembers the keys that it has decoded.
pub(super) struct Reference {
    rules: Rulebook,
    adapter: ReferenceAdapter,
    verifier: Verifier,
}

impl Reference {
    pub(super) fn new(rules: Rulebook) -> Self {
        let (adapter, verifier) =
            (ReferenceAdapter::with_rulebook(rules), Verifier::with_rulebook(rules));
        Self { rules, adapter, verifier }
    }

    pub(super) fn rules(&self) -> Rulebook {
        self.rules
    }

    /// Another, with each of these rules switched the other way. `None` if one cannot be.
    pub(super) fn departing_from(&self, switched: &[AnyRule]) -> Option<Self> {
        let (mut rules, mut trust_rules) = (self.rules, agent_trust::Rulebook::STANDARD);
        for rule in switched {
            match *rule {
                AnyRule::Anp(rule) if self.rules.has(rule) => rules = rules.without(rule)?,
                AnyRule::Anp(repair) => rules = rules.with(repair)?,
                AnyRule::Trust(rule) => trust_rules = trust_rules.without(rule)?,
            }
        }
        let other = Self::new(rules);
        Some(Self { adapter: other.adapter.with_trust_rulebook(trust_rules), ..other })
    }

    /// Its result, unless the request is one that no adapter need answer.
    pub(super) fn answer(&mut self, request: &Request) -> Option<Value> {
        match request.method {
            "replay" => {
                Some(json!(self.verifier.replay(&History::read(request.params.clone()).ok()?)))
            }
            // A proof is verified and never compared, and nobody is asked to refuse an Object here.
            "sign" => {
                request.cosigners()?;
                UnsignedObject::parse_with_rulebook(request.texts().next()?.as_ref(), &self.rules)
                    .ok()?;
                Some(json!({"verdict": "accept"}))
            }
            method => self.answer_case(method, &request.params),
        }
    }

    pub(super) fn answer_case(&mut self, method: &str, params: &Value) -> Option<Value> {
        self.adapter.answer(method, params).ok()
    }

    /// The same, and what the request made it do. Signatures that are known to hold are not checked,
    /// which halves the cost. Such an answer may pass an adapter, and must not fail one.
    pub(super) fn observe(
        &mut self,
        request: &Request,
        has_sound_signatures: bool,
    ) -> Option<(Value, Landmarks)> {
        let (answer, timeline) = if request.method == "replay" {
            let mut params = request.params.clone();
            let replay = if has_sound_signatures {
                params.as_object_mut()?.remove("documents");
                let unchecked =
                    [Rule::DidResolves, Rule::ProofSignature, Rule::CredentialSignature];
                let rules = unchecked.into_iter().try_fold(self.rules, Rulebook::without)?;
                History::read(params).ok()?.replay_with_rulebook(&rules)
            } else {
                self.verifier.replay(&History::read(params).ok()?)
            };
            (json!(replay), replay.timeline)
        } else {
            (self.answer(request)?, Vec::new())
        };
        let landmarks = Landmarks::of(request, &answer, &timeline);
        Some((answer, landmarks))
    }
}

/// A rule of ANP or of the second draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(untagged)]
pub(super) enum AnyRule {
    Anp(Rule),
    Trust(agent_trust::Rule),
}

impl AnyRule {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let anp = Rule::ALL.iter().chain(Rule::REPAIRS).copied().map(Self::Anp);
        anp.chain(agent_trust::Rule::ALL.iter().copied().map(Self::Trust))
    }

    pub(super) fn named(id: &Value) -> Option<Self> {
        id.as_str()?;
        Self::deserialize(id).ok()
    }

    /// Its id, its section, and what it says.
    pub(super) fn citation(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Anp(rule) => (rule.id(), rule.section(), rule.summary()),
            Self::Trust(rule) => (rule.id(), rule.section(), rule.summary()),
        }
    }

    pub(super) fn is_spec(self) -> bool {
        match self {
            Self::Anp(rule) => rule.tier() == Tier::Spec,
            Self::Trust(rule) => rule.tier() == Tier::Spec,
        }
    }

    pub(super) fn is_shown_by(self, case: &Case) -> bool {
        match self {
            Self::Anp(rule) => case.rules.contains(&rule),
            Self::Trust(rule) => case.trust_rules.contains(&rule),
        }
    }
}

#[cfg(test)]
mod tests {
    use anp_vectors::generate::{Dice, Repertoire, Script, Subject};

    use super::*;

    #[test]
    fn to_leave_sound_signatures_unchecked_changes_no_answer() {
        let repertoire = Repertoire::of(&ReferenceAdapter::new().hello());
        let (mut reference, mut compared) = (Reference::new(Rulebook::STANDARD), 0);
        for seed in 0..300 {
            let mut entropy = [0; 4096];
            fastrand::Rng::with_seed(seed).fill(&mut entropy);
            let dice = &mut Dice::new(&entropy);
            let story =
                Script::generate(Subject::History, &repertoire, dice).linked(Rulebook::STANDARD);
            let script = story.map(|story| story.sequel(None, &repertoire, dice));
            let Some(request) =
                script.filter(Script::has_sound_signatures).and_then(|it| it.stage())
            else {
                continue;
            };
            let [checked, unchecked] = [false, true].map(|is_sound| {
                let mut answer = reference.observe(&request, is_sound)?.0;
                answer["unusable"].take();
                Some(answer)
            });
            assert_eq!(checked, unchecked, "seed {seed}");
            compared += 1;
        }
        assert!(compared >= 100, "{compared}");
    }
}
