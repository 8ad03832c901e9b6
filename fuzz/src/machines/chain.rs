//! One Thread, and the promises that every Thread keeps about who may change it.

use anp_reference::Time;
use anp_reference::machine::{Act, Deed, Facts, ObjectRef, Record, Signatory, Thread, admit};

use super::{OUTSIDER, Setup, Step};

pub(crate) struct Chain<'a> {
    setup: &'a Setup,
    pub(crate) thread: Option<Thread>,
    pub(crate) now: Time,
    /// The last chain Object that counted.
    pub(crate) head: Option<ObjectRef>,
    /// Whether each Object counted, by its number.
    counted: Vec<bool>,
}

impl<'a> Chain<'a> {
    pub(crate) fn new(setup: &'a Setup) -> Self {
        Self { setup, thread: None, now: Time::EPOCH, head: None, counted: vec![false] }
    }

    /// The Object that will be anchored next.
    pub(crate) fn next_object(&self) -> ObjectRef {
        ObjectRef(self.counted.len() as u32)
    }

    /// `usual`, or for a few of `step`'s twists one of the last Objects.
    pub(crate) fn target(&self, step: Step, usual: ObjectRef) -> ObjectRef {
        let back = step.twist.checked_sub(240).map(u32::from);
        back.map_or(usual, |back| ObjectRef(self.next_object().0.saturating_sub(back + 1)))
    }

    pub(crate) fn wait(&mut self, step: Step) {
        self.now = self.now + step.wait;
        if let Some(thread) = &mut self.thread {
            thread.advance(self.now, &self.setup.rules, &mut Vec::new());
        }
    }

    /// Anchors an act, and gives it back if it counts.
    pub(crate) fn anchor(
        &mut self,
        step: Step,
        signers: Vec<Signatory>,
        deed: Deed,
        record: Option<Record>,
    ) -> Option<Act> {
        let target = deed.target();
        let previous = self.head.filter(|_| target.is_none()).map(|head| self.target(step, head));
        let act = Act { object: self.next_object(), previous, signers, deed };
        let facts = Facts {
            is_new: step.twist != 239,
            is_available: step.twist != 238,
            has_counted_target: target.is_some_and(|target| self.counted[target.0 as usize]),
            record,
            ..Facts::IN_ORDER
        };

        let before = self.setup.is_standard().then(|| self.thread.clone());
        let counts = admit(&mut self.thread, &act, &facts, self.now, &self.setup.rules).is_ok();
        if let Some(before) = before {
            let is_stale = target.is_none() && previous != self.head;
            let is_outsiders =
                before.is_some() && act.signers.iter().all(|signer| signer.id == OUTSIDER);
            let is_void = is_stale || is_outsiders || !facts.is_new || !facts.is_available;
            assert!(!(counts && is_void), "it must not count: {act:?}");
            assert!(counts || self.thread == before, "a refusal changed something: {act:?}");
        }
        self.counted.push(counts);
        if counts && target.is_none() {
            self.head = Some(act.object);
        }
        let head = self.thread.as_ref().map(|thread| thread.head);
        assert!(
            !self.setup.is_standard() || head == self.head,
            "the head is not the last chain Object"
        );
        counts.then_some(act)
    }
}
