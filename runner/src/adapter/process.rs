//! One adapter process. Each of its pipes has a thread, so that none of them can block the runner.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufReader, Read, Write};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anp_harness::rpc;
use process_wrap::std::{ChildWrapper, CommandWrap};
use serde_json::Value;

use super::{Fault, FaultKind, Launcher};
use crate::lines::{self, Line};

/// How often a wait looks for an exit, or for Ctrl-C.
const POLL: Duration = Duration::from_millis(25);
/// How long a process has to finish once its input is closed.
const GRACE: Duration = Duration::from_millis(300);
const STDERR_BYTES_KEPT: usize = 2048;
const STDERR_LINES_SHOWN: usize = 8;

pub(super) struct Process {
    child: Box<dyn ChildWrapper>,
    /// Dropping it closes the adapter's input.
    requests: Option<Sender<String>>,
    responses: Receiver<Line>,
    stderr: Arc<Mutex<VecDeque<u8>>>,
    stderr_reader: JoinHandle<()>,
    last_id: u64,
}

impl Process {
    pub(super) fn spawn(command: &[OsString]) -> Result<Self, Fault> {
        let program = command.first().cloned().unwrap_or_default();
        Self::try_spawn(&program, command.get(1..).unwrap_or_default()).map_err(|error| {
            let hint = "After -- come the program and its arguments as separate words; no shell reads them.";
            Fault::new(FaultKind::Crashed, format!("cannot start {}: {error}", program.display()), hint)
        })
    }

    fn try_spawn(program: &OsString, arguments: &[OsString]) -> io::Result<Self> {
        // As a shell would: on Windows, `npx` is `npx.cmd`. If it is not found, spawning says why.
        let program = which::which(program).unwrap_or_else(|_| program.into());
        let mut command = CommandWrap::with_new(program, |command| {
            command
                .args(arguments)
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped());
        });
        // In a group of its own, so that killing it kills whatever it started.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut child = command.spawn()?;
        let pipes = (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let (Some(mut stdin), Some(stdout), Some(stderr_pipe)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };

        let (requests, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes()))
        });

        // With no room in the channel, an adapter that never stops talking costs one line of memory.
        let (was_read, responses) = mpsc::sync_channel(0);
        thread::spawn(move || {
            let mut stdout = BufReader::with_capacity(1 << 16, stdout);
            while let Ok(Some(line)) = lines::read(&mut stdout) {
                let is_hopeless = line == Line::TooLong;
                if was_read.send(line).is_err() || is_hopeless {
                    break;
                }
            }
        });

        let stderr = Arc::<Mutex<_>>::default();
        let tail = Arc::clone(&stderr);
        let stderr_reader = thread::spawn(move || keep_tail(stderr_pipe, &tail));
        Ok(Self { child, requests: Some(requests), responses, stderr, stderr_reader, last_id: 0 })
    }

    pub(super) fn call(
        &mut self,
        method: &str,
        params: &Value,
        launcher: &Launcher,
    ) -> Result<Value, Fault> {
        self.last_id += 1;
        if let Some(requests) = &self.requests {
            // If the adapter has gone, the wait below finds out how.
            let _ = requests.send(rpc::request(self.last_id, method, params));
        }
        match self.next_line(launcher)? {
            Line::Whole(line) => rpc::read_response(&line, self.last_id)
                .map_err(|error| Fault::of_response(&error, &line)),
            Line::Unfinished(_) => Err(self.crashed("its output ended in the middle of a line")),
            Line::TooLong => {
                let hint = "End each response with a newline.";
                Err(Fault::new(FaultKind::Garbled, "it sent a line longer than 64 MiB", hint))
            }
        }
    }

    fn next_line(&mut self, launcher: &Launcher) -> Result<Line, Fault> {
        let asked = Instant::now();
        let mut has_exited = false;
        while !launcher.stop.is_raised() {
            match self.responses.recv_timeout(POLL.min(launcher.timeout)) {
                Ok(line) => return Ok(line),
                // A child of the adapter can hold its output open after it has gone.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.exit_status().is_some()
                }
                Err(_) => return Err(self.crashed("it gave no answer")),
            }
            if !has_exited && asked.elapsed() >= launcher.timeout {
                return Err(self.timed_out(launcher.timeout));
            }
        }
        Err(Fault::stopped())
    }

    fn crashed(&mut self, what: &str) -> Fault {
        let status = poll_until(|| self.exit_status());
        let hint = match status {
            Some(_) if self.last_id == 1 => {
                "It did not get as far as hello: try the command by itself."
            }
            Some(status) if status.success() => "Keep answering requests until stdin ends.",
            Some(_) => r#"A crash never passes a case: refuse input with {"verdict": "reject"}."#,
            None => "Keep stdout open, and end each response with a newline.",
        };
        let end = status.map_or("closed its output".into(), |status| format!("exited ({status})"));
        let _ = self.child.start_kill();
        poll_until(|| self.stderr_reader.is_finished().then_some(()));
        Fault::new(FaultKind::Crashed, format!("{what}, and {end}"), hint)
            .with_stderr(self.stderr_tail())
    }

    /// Closing the input tells a missing flush from a hang: buffered output arrives at exit.
    fn timed_out(&mut self, timeout: Duration) -> Fault {
        self.requests = None;
        let hint = match self.responses.recv_timeout(GRACE) {
            Ok(Line::Whole(_)) => {
                "It answered as soon as stdin was closed: flush stdout after each response, and do \
                 not wait for the end of input."
            }
            Ok(Line::Unfinished(_)) => {
                "Its answer had no newline: end each response with one, and flush."
            }
            _ => "It hangs, does not flush stdout, or needs a longer --timeout.",
        };
        let what = format!("it gave no answer within {} s", timeout.as_secs_f64());
        Fault::new(FaultKind::TimedOut, what, hint).with_stderr(self.stderr_tail())
    }

    /// That of the adapter itself: the group as a whole lives on while any child of it does.
    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.inner_mut().try_wait().ok().flatten()
    }

    fn stderr_tail(&self) -> String {
        let bytes: Vec<u8> =
            self.stderr.lock().map(|tail| tail.iter().copied().collect()).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines.rchunks(STDERR_LINES_SHOWN).next().unwrap_or_default().join("\n")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A healthy adapter gets to exit by itself, as coverage tools need it to.
        if self.requests.take().is_some() {
            poll_until(|| self.exit_status());
        }
        let _ = self.child.start_kill();
        poll_until(|| self.exit_status());
    }
}

fn keep_tail(mut pipe: impl Read, tail: &Mutex<VecDeque<u8>>) {
    let mut buffer = vec![0; 1 << 16];
    while let (Ok(length @ 1..), Ok(mut tail)) = (pipe.read(&mut buffer), tail.lock()) {
        tail.extend(
            buffer.get(length.saturating_sub(STDERR_BYTES_KEPT)..length).unwrap_or_default(),
        );
        let excess = tail.len().saturating_sub(STDERR_BYTES_KEPT);
        tail.drain(..excess);
    }
}

/// Waits for `look` to find something, but no longer than the grace period.
fn poll_until<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        match look() {
            None if started.elapsed() < GRACE => thread::sleep(Duration::from_millis(1)),
            found => return found,
        }
    }
}
