//! Talking to an adapter that may do anything at all.

mod args;
mod fault;
mod http;
mod orphans;
mod oversights;
mod process;

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anp_harness::Hello;
use anyhow::Context;
use serde_json::{Value, json};

pub(crate) use args::{AdapterArgs, Patience, jobs, pool, quoted};
pub(crate) use fault::{Fault, FaultKind};
use http::{Address, Endpoint};
pub(crate) use orphans::Orphans;
use process::Process;

use crate::terminal::{clipped, plain};

/// An agent that hangs so often in a row on one kind of instruction is given no more of that kind.
const MOST_HANGS: usize = 5;

/// How to reach an adapter, and how long to wait for it.
pub(crate) struct Launcher {
    target: Target,
    timeout: Duration,
    pub(crate) stop: &'static Stop,
    /// For each kind of instruction, how often in a row it has hung on one.
    hangs: Mutex<HashMap<String, usize>>,
}

enum Target {
    Command(Vec<OsString>),
    Url(Address),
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

/// One process or connection at a time, replaced whenever it can no longer be trusted to be in step.
pub(crate) struct Adapter<'a> {
    launcher: &'a Launcher,
    hello: Hello,
    oversights: Vec<String>,
    link: Option<Link>,
}

impl<'a> Adapter<'a> {
    /// Makes the first contact, and learns what the adapter is.
    pub(crate) fn start(launcher: &'a Launcher) -> Result<Self, Fault> {
        let (link, hello, result) = handshake(launcher)?;
        let oversights = oversights::oversights(&hello, &result);
        Ok(Self { launcher, hello, oversights, link: Some(link) })
    }

    /// The same, for a command that cannot go on without it.
    pub(crate) fn require(launcher: &'a Launcher) -> anyhow::Result<Self> {
        Self::start(launcher)
            .map_err(|fault| anyhow::anyhow!("the adapter did not complete the handshake: {fault}"))
    }

    /// Another of the same, whose process starts when it is first needed.
    pub(crate) fn sibling(&self) -> Self {
        Self { hello: self.hello.clone(), oversights: self.oversights.clone(), link: None, ..*self }
    }

    pub(crate) fn hello(&self) -> &Hello {
        &self.hello
    }

    /// Its name and version, fit to be printed.
    pub(crate) fn name(&self) -> String {
        let implementation = &self.hello.implementation;
        plain(clipped(format!("{} {}", implementation.name, implementation.version), 80))
    }

    /// What in its hello is passed over, which every command must tell.
    pub(crate) fn oversights(&self) -> &[String] {
        &self.oversights
    }

    pub(crate) fn call(&mut self, method: &str, params: &Value) -> Result<Value, Fault> {
        if self.launcher.stop.is_raised() {
            return Err(Fault::stopped());
        }
        let mut link = match self.link.take() {
            Some(link) => link,
            None => self.restart()?,
        };
        let result = link.call(method, params, self.launcher);
        if result.as_ref().err().is_none_or(|fault| fault.kind == FaultKind::Declined) {
            self.link = Some(link);
        }
        result
    }

    /// `act`. An agent's hangs end no run, so this keeps them from taking hours.
    pub(crate) fn act(&mut self, params: &Value) -> Result<Value, Fault> {
        let launcher = self.launcher;
        let hangs = || launcher.hangs.lock().unwrap_or_else(PoisonError::into_inner);
        let verb = params.pointer("/instruction/do").and_then(Value::as_str).unwrap_or_default();
        if hangs().get(verb).is_some_and(|count| *count >= MOST_HANGS) {
            let what = format!(
                "it was not asked, since it has hung on `{verb}` {MOST_HANGS} times in a row"
            );
            return Err(Fault::new(FaultKind::TimedOut, what, ""));
        }
        let result = self.call(anp_vectors::acting::METHOD, params);
        match &result {
            Err(fault) if fault.kind == FaultKind::TimedOut => {
                *hangs().entry(verb.into()).or_default() += 1
            }
            _ => _ = hangs().remove(verb),
        }
        result
    }

    fn restart(&self) -> Result<Link, Fault> {
        let (link, hello, _) =
            handshake(self.launcher).map_err(|fault| fault.during("starting another process"))?;
        if hello != self.hello {
            let hint = "Every process must say the same: derive signing keys from a fixed seed.";
            return Err(Fault::new(
                FaultKind::Garbled,
                "another process gave a different hello",
                hint,
            ));
        }
        Ok(link)
    }
}

fn handshake(launcher: &Launcher) -> Result<(Link, Hello, Value), Fault> {
    let mut link = match &launcher.target {
        Target::Command(command) => Link::Process(Process::spawn(command)?),
        Target::Url(url) => Link::Endpoint(Endpoint::new(url, launcher.timeout)),
    };
    let result = link.call("hello", &json!({"harness": anp_harness::VERSION}), launcher)?;
    let hello = Hello::read(&result).map_err(|why| {
        let hint = "A hello has harness, implementation {name, version}, capabilities and suites.";
        Fault::new(FaultKind::Garbled, format!("its hello is unusable: {why}"), hint)
    })?;
    Ok((link, hello, result))
}

enum Link {
    Process(Process),
    Endpoint(Endpoint),
}

impl Link {
    fn call(&mut self, method: &str, params: &Value, launcher: &Launcher) -> Result<Value, Fault> {
        match self {
            Self::Process(process) => process.call(method, params, launcher),
            Self::Endpoint(endpoint) => endpoint.call(method, params),
        }
    }
}
