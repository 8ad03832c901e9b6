//! A story that goes on until what it expects of the escrow shows in a real balance.

use anp_reference::{ObjectType, Tier};

use super::Scenario;
use super::format::{Ending, Several, Share, Split, Step, Sum, Verb};
use super::sign::{Deal, Effort, Signer};

impl Scenario {
    /// The same, after which all parties agree to give the payer whatever the escrow still holds.
    /// `None` unless every ending says what it holds, or if that could not be paid at once.
    pub(crate) fn emptied(&self) -> Option<Self> {
        let told = self.told(Effort::Outline).ok()?;
        let (deal, verb) = (told.deal_in(1), |step: &Step| step.act.as_ref().map(|act| act.verb));
        let (parties, payer) = (deal.parties(), deal.payer().ok()?);
        let is_opened_by_hand =
            |step: &Step| verb(step) == Some(Verb::Call("escrow.open")) && step.call.is_some();
        let has_status_window =
            self.profile.as_ref().is_some_and(|it| it.get("status_enforcement").is_some());
        let has_one_course = self.ends.0.iter().all(|ending| ending.steps.is_empty());
        if self.steps.iter().any(is_opened_by_hand)
            || has_status_window
            || !has_one_course
            || !told.is_funded(&Signer::escrow_of(1), deal).ok()?
        {
            return None;
        }

        let mut story = self.clone();
        let moved = story.ends.0.iter_mut().map(|ending| move_to(&payer, ending, deal));
        moved.collect::<Option<Vec<()>>>().filter(|endings| !endings.is_empty())?;
        let rescind = Step {
            split: Some(Split::REFUND),
            ..Step::new(Verb::Object(ObjectType::Rescind), &parties)
        };
        let enforce = Step {
            of: Some("rescind".into()),
            assents: Some(Several(parties)),
            ..Step::new(Verb::Object(ObjectType::Enforce), [payer])
        };
        story.steps.extend([rescind, enforce]);
        story.summary += " The escrow is then refunded, which shows what it held.";
        (story.heading.id, story.heading.twin) = (format!("{}/emptied", self.id()), None);
        // The text does not say that one directive can pay several tranches, or one that is in dispute.
        let is_disputed = told.objects.iter().any(|made| made.object_type == ObjectType::Dispute);
        if is_disputed || deal.terms.get("milestones").is_some() {
            story.heading.tier = Some(Tier::Convention);
        }
        Some(story)
    }
}

/// `None` unless `ending` says exactly how much the escrow holds, and that is something.
fn move_to(payer: &str, ending: &mut Ending, deal: Deal<'_>) -> Option<()> {
    let (units, mut moved) =
        (|sum: Option<&Sum>| sum.map_or(Some(0), |sum| deal.units(sum).ok()), 0);
    for balances in ending.balances.iter_mut().flat_map(|choices| &mut choices.0) {
        moved = units(balances.remove("escrow").as_ref()).filter(|units| *units > 0)?;
        balances.insert(payer.into(), Sum::Units(units(balances.get(payer))?.checked_add(moved)?));
    }
    if let Some(held) = ending.holds.remove("escrow") {
        let Share::Exactly(held) = held else { return None };
        moved = units(Some(&held))?;
    }
    if moved == 0 {
        return None;
    }
    let more = |sum: Option<&Sum>| Some(Sum::Units(units(sum)?.checked_add(moved)?));
    let share = match ending.paid.remove(payer).or(ending.holds.remove(payer)) {
        Some(Share::Exactly(sum)) => Share::Exactly(more(Some(&sum))?),
        Some(Share::Within { at_least, at_most }) => Share::Within {
            at_least: more(at_least.as_ref()),
            at_most: at_most.and_then(|it| more(Some(&it))),
        },
        None if ending.balances.is_some() => return Some(()),
        None => Share::Within { at_least: more(None), at_most: None },
    };
    ending.paid.insert(payer.into(), share);
    Some(())
}
