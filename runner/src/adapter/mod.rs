//! Talking to an adapter that may do anything at all.

mod fault;
mod orphans;
mod process;

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anp_harness::Hello;
use anyhow::Context;
use serde_json::{Value, json};

pub(crate) use fault::{Fault, FaultKind};
pub(crate) use orphans::Orphans;
use process::Process;

/// How to start an adapter, and how long to wait for it.
pub(crate) struct Launcher<'a> {
    pub(crate) command: &'a [OsString],
    pub(crate) timeout: Duration,
    pub(crate) stop: &'static Stop,
}

/// Tells every wait for an adapter to end now.
pub(crate) struct Stop(AtomicBool);

impl Stop {
    /// The signal that Ctrl-C, SIGTERM and SIGHUP raise from now on.
    pub(crate) fn on_interrupt() -> anyhow::Result<&'static Self> {
        static STOP: Stop = Stop(AtomicBool::new(false));
        ctrlc::set_handler(|| STOP.raise()).context("cannot listen for Ctrl-C")?;
        Ok(&STOP)
    }

    pub(crate) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// One adapter process at a time, replaced whenever it can no longer be trusted to be in step.
pub(crate) struct Adapter<'a> {
    launcher: &'a Launcher<'a>,
    hello: Hello,
    process: Option<Process>,
}

impl<'a> Adapter<'a> {
    /// Starts the first process, and learns what the adapter is.
    pub(crate) fn start(launcher: &'a Launcher<'a>) -> Result<Self, Fault> {
        let (process, hello) = handshake(launcher)?;
        Ok(Self { launcher, hello, process: Some(process) })
    }

    /// Another of the same, whose process starts when it is first needed.
    pub(crate) fn sibling(&self) -> Self {
        Self { launcher: self.launcher, hello: self.hello.clone(), process: None }
    }

    pub(crate) fn hello(&self) -> &Hello {
        &self.hello
    }

    pub(crate) fn call(&mut self, method: &str, params: &Value) -> Result<Value, Fault> {
        let mut process = match self.process.take() {
            Some(process) => process,
            None => self.restart()?,
        };
        let result = process.call(method, params, self.launcher);
        if result.as_ref().err().is_none_or(|fault| fault.kind == FaultKind::Declined) {
            self.process = Some(process);
        }
        result
    }

    fn restart(&self) -> Result<Process, Fault> {
        let (process, hello) =
            handshake(self.launcher).map_err(|fault| fault.during("starting another process"))?;
        if hello != self.hello {
            let hint = "Every process must say the same: derive signing keys from a fixed seed.";
            return Err(Fault::new(
                FaultKind::Garbled,
                "another process gave a different hello",
                hint,
            ));
        }
        Ok(process)
    }
}

fn handshake(launcher: &Launcher<'_>) -> Result<(Process, Hello), Fault> {
    let mut process = Process::spawn(launcher.command)?;
    let result = process.call("hello", &json!({"harness": anp_harness::VERSION}), launcher)?;
    let hello = Hello::read(&result).map_err(|why| {
        let hint = "A hello has harness, implementation {name, version}, capabilities and suites.";
        Fault::new(FaultKind::Garbled, format!("its hello is unusable: {why}"), hint)
    })?;
    Ok((process, hello))
}
