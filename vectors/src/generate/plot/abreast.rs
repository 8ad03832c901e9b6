//! Two parts of a story that run at the same time, so that each has its own clocks beside the other's.

use serde_json::json;

use super::super::time;
use super::{DAY, HOUR, MINUTE, Plot, overlay};

impl Plot<'_, '_> {
    /// Tells each as if it were alone, the second starting later, and merges their steps by time.
    pub(super) fn abreast(
        &mut self,
        first: impl FnOnce(&mut Self),
        second: impl FnOnce(&mut Self),
    ) {
        let (start, clock, times) = (self.steps.len(), self.clock, self.times.clone());
        self.timetable = Some(Default::default());
        first(self);
        let lag = self.dice.pick([MINUTE / 2, MINUTE / 2, HOUR / 2, DAY / 2, 3 * DAY / 2, 3 * DAY]);
        let (first_ends, first_times) = (self.clock, std::mem::replace(&mut self.times, times));
        (self.clock, self.delay) = (clock + lag, None);
        second(self);

        let (timetable, mut latest) = (self.timetable.take().unwrap_or_default(), clock);
        let mut timed = Vec::new();
        for (mut step, index) in self.steps.split_off(start).into_iter().zip(start..) {
            if let Some(at) = timetable.get(&index).filter(|_| step["aside"] != true) {
                latest = *at;
                overlay(&mut step, json!({"at": time(latest)}));
                step.as_object_mut()
                    .into_iter()
                    .for_each(|keys| keys.retain(|key, _| key != "since" && key != "after"));
            }
            timed.push((latest, step));
        }
        timed.sort_by_key(|(at, _)| *at);
        self.steps.extend(timed.into_iter().map(|(_, step)| step));

        (self.clock, self.delay) = (self.clock.max(first_ends), None);
        for (verb, at) in first_times {
            self.times.entry(verb).and_modify(|latest| *latest = at.max(*latest)).or_insert(at);
        }
    }
}
