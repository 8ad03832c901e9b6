//! The quorums that a scenario has: those of its attestations, and those that its terms ask for.

use std::sync::Arc;

use anp_reference::machine::deal::Actor;
use anp_reference::machine::thread::{Attestation, Invited};
use anp_reference::{Digest, ObjectType, Rulebook};
use anp_vectors::scenario::Resumed;
use anp_vectors::{Mistake, Scenario};
use serde_json::{Value, json};

use super::{Move, WINDOW, Witnessing};
use crate::outline::{Outline, Outlined};
use crate::search::Played;

/// Each witness more triples the states.
const MOST_WITNESSES: u8 = 9;

impl Witnessing {
    pub(crate) fn resume(
        scenario: &Scenario,
        resumed: &Resumed,
        rules: Rulebook,
    ) -> Result<Vec<Arc<Self>>, Mistake> {
        let attested = counted(resumed, ObjectType::Attest)
            .filter_map(|hash| Self::of_attestation(resumed, hash, rules));
        let terms = resumed
            .replayed
            .replay
            .threads
            .iter()
            .filter_map(|thread| resumed.objects.get(&thread.terms?)?.body.get("terms"));
        let parts = terms.flat_map(|terms| items(terms, "milestones").chain([terms]));
        let asked = parts
            .flat_map(|part| items(part, "acceptance_criteria"))
            .filter_map(|it| it.get("quorum"));
        let asked = asked.map(|quorum| size(quorum).map(|(m, n)| Self::new(m, n, WINDOW, rules)));
        let all = attested.chain(asked).map(|model| model.map(Arc::new));
        all.collect::<Result<_, String>>()
            .map_err(|what| scenario.mistake(&["steps"], format!("the model cannot honour {what}")))
    }

    /// `None` if it asks for no quorum, or has been revoked.
    fn of_attestation(
        resumed: &Resumed,
        hash: Digest,
        rules: Rulebook,
    ) -> Option<Result<Self, String>> {
        let (replayed, attest) = (&resumed.replayed, resumed.objects.get(&hash)?);
        let object =
            replayed.counted.iter().find(|(it, _)| replayed.names.digest(*it) == Some(hash))?.0;
        let attestation =
            replayed.ledger.threads.values().find_map(|thread| thread.attestation(object))?;
        let (quorum, Attestation::Standing { invited, window_ends, .. }) =
            (attest.body.get("quorum")?, attestation)
        else {
            return None;
        };
        let Invited::These(invited) = invited else {
            return Some(Err(
                "witnesses that are not known yet; end the steps after the beacon".into()
            ));
        };
        let name = |actor: &Actor| resumed.actors.get(replayed.names.did(*actor)?).cloned();
        let mut names = Vec::from_iter(invited.iter().filter_map(name));

        let votes =
            counted(resumed, ObjectType::Witness).filter_map(|vote| resumed.objects.get(&vote));
        let votes = votes.filter(|vote| {
            ObjectType::Witness.target_member().and_then(|it| vote.body.get(it))
                == Some(&json!(hash))
        });
        let earlier = votes.filter_map(|vote| {
            let place = names.iter().position(|name| vote.signers.contains(name))?;
            Some(Move::Vote {
                by: Actor(place as u32),
                concurs: *vote.body.get("verdict")? == "concur",
            })
        });
        let is_closed = *window_ends <= replayed.now;
        let earlier = earlier.chain(is_closed.then_some(Move::CloseWindow)).collect();
        let window = if is_closed { WINDOW } else { *window_ends - replayed.now };
        names.extend([attest.signers.first()?.clone(), "outsider".into()]);
        Some(size(quorum).and_then(|(m, n)| match names.len() == usize::from(n) + 2 {
            true => {
                Ok(Self { earlier, names, resumes: Some(hash), ..Self::new(m, n, window, rules) })
            }
            false => Err("witnesses who are not actors of the story".into()),
        }))
    }

    /// A quorum that only the terms ask for gets a story of its own.
    pub(crate) fn outline_after(
        &self,
        scenario: &Scenario,
        resumed: &Resumed,
        steps: &[Played<Self>],
    ) -> Outline {
        let Some(attest) = self.resumes.and_then(|hash| resumed.objects.get(&hash)) else {
            return self.outline(steps);
        };
        let mut outline = Outline::after(scenario, resumed);
        let of = outline.name_of_earlier(attest);
        self.write(steps, of.as_deref(), &mut outline);
        outline
    }
}

fn counted(resumed: &Resumed, wanted: ObjectType) -> impl Iterator<Item = Digest> {
    let objects = resumed.replayed.counted.iter().filter(move |(_, kind)| *kind == wanted);
    objects.filter_map(|(object, _)| resumed.replayed.names.digest(*object))
}

fn items<'a>(json: &'a Value, member: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    json.get(member).and_then(Value::as_array).into_iter().flatten()
}

fn size(quorum: &Value) -> Result<(u8, u8), String> {
    let number = |member| u8::try_from(quorum.get(member)?.as_u64()?).ok();
    let size =
        number("m").zip(number("n")).filter(|(m, n)| (1..=*n).contains(m) && *n <= MOST_WITNESSES);
    size.ok_or(format!("a quorum that is not m of n, with n up to {MOST_WITNESSES}"))
}
