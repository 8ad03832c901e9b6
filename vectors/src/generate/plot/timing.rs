//! When the next step happens, within or after the windows that earlier steps have opened.

use super::{DAY, MINUTE, Plot, Verb};

impl Plot<'_, '_> {
    /// Lets the `window` pass that the latest `since` opened.
    pub(super) fn wait_out(&mut self, since: Verb, window: u32) {
        let is_hasty = self.dice.one_in(12);
        let after =
            if is_hasty { self.dice.pick([window, window - 1, 0]) } else { window + MINUTE };
        self.put_off(since, after);
    }

    /// Acts within that window.
    pub(super) fn beat(&mut self, since: Verb, window: u32) {
        let after = match self.dice.below(16) {
            11..15 => window / 4 * self.dice.pick([3, 1]),
            15 => self.dice.pick([window + MINUTE, window, window - 1]),
            _ => return,
        };
        self.put_off(since, after);
    }

    /// Acts at the edge of one of the latest windows.
    pub(super) fn near_a_deadline(&mut self) {
        let (since, window) = self.latest_window();
        let after = self.dice.pick([window, window - 1, window + 1]);
        self.put_off(since, after);
    }

    /// One of the last windows that the story has opened, after the step that opened it.
    pub(super) fn latest_window(&mut self) -> (Verb, u32) {
        let windows = self.deal.windows(self.milestone).into_iter().rev();
        let mut opened = windows.filter(|(since, _)| self.times.contains_key(since));
        opened.nth(self.dice.pick([0, 0, 1, 2])).unwrap_or(("start", DAY))
    }

    pub(super) fn put_off(&mut self, since: Verb, after: u32) {
        if self.times.get(since).is_some_and(|time| time + after > self.next_time()) {
            self.delay = Some((since, after));
        }
    }

    pub(super) fn next_time(&self) -> u32 {
        self.delay.map_or(self.clock + MINUTE, |(since, after)| self.times[since] + after)
    }
}
