//! Showing that a run is alive, on stderr: a bar on a terminal, and plain lines elsewhere.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::outcome::Outcome;

const CASES_PER_LINE: u64 = 200;
const LONGEST_SILENCE: Duration = Duration::from_secs(5);

pub(super) struct Progress {
    bar: ProgressBar,
    total: u64,
    failing: usize,
    last_line: Instant,
}

impl Progress {
    pub(super) fn new(total: usize) -> Self {
        let bar = ProgressBar::new(total as u64);
        if let Ok(style) = ProgressStyle::with_template("{bar:40} {pos}/{len} cases  {msg}") {
            bar.set_style(style);
        }
        bar.tick();
        Self { bar, total: total as u64, failing: 0, last_line: Instant::now() }
    }

    pub(super) fn advance(&mut self, outcome: Outcome) {
        self.bar.inc(1);
        if outcome.is_failure() {
            self.failing += 1;
            self.bar.set_message(format!("{} failing", self.failing));
        }
        let done = self.bar.position();
        if self.bar.is_hidden()
            && (done.is_multiple_of(CASES_PER_LINE) || self.last_line.elapsed() > LONGEST_SILENCE)
        {
            let _ = writeln!(io::stderr(), "{done}/{} cases, {} failing", self.total, self.failing);
            self.last_line = Instant::now();
        }
    }

    pub(super) fn finish(self) {
        self.bar.finish_and_clear();
    }
}
