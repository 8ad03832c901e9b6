//! Showing that long work is alive, on stderr: a live line on a terminal, and plain ones elsewhere.

use std::io::{self, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

const LONGEST_SILENCE: Duration = Duration::from_secs(5);

pub(crate) struct Progress {
    bar: ProgressBar,
    last_line: Mutex<Instant>,
}

impl Progress {
    /// With a `total`, the live line has a bar.
    pub(crate) fn new(total: Option<usize>) -> Self {
        let (bar, template) = match total {
            Some(total) => (ProgressBar::new(total as u64), "{bar:40} {wide_msg}"),
            None => (ProgressBar::no_length(), "{elapsed:>4}  {wide_msg}"),
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.enable_steady_tick(Duration::from_millis(500));
        Self { bar, last_line: Instant::now().into() }
    }

    /// Counts `more` as done, and gives the sum so far.
    pub(crate) fn advance(&self, more: u64) -> u64 {
        self.bar.inc(more);
        self.bar.position()
    }

    /// Off a terminal, `line` is printed only if it is a milestone, or after a silence.
    pub(crate) fn show(&self, line: String, is_milestone: bool) {
        if !self.bar.is_hidden() {
            self.bar.set_message(line);
        } else if let Ok(mut last_line) = self.last_line.lock()
            && (is_milestone || last_line.elapsed() > LONGEST_SILENCE)
        {
            let _ = writeln!(io::stderr(), "{line}");
            *last_line = Instant::now();
        }
    }

    /// Lifts the live line while `print` writes.
    pub(crate) fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}
