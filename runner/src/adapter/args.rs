//! The flags that say where an adapter is.

use std::ffi::{OsStr, OsString};
use std::{env, io, num::NonZeroUsize, thread, time::Duration};

use anyhow::Context;
use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};
use ureq::http::Uri;

use super::{Address, Launcher, Stop, Target};
use crate::typed;

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_DEFAULT_JOBS: usize = 8;

#[derive(Args)]
#[command(next_help_heading = "Adapter")]
pub(crate) struct AdapterArgs {
    /// Post the requests to this endpoint, instead of starting a command
    #[arg(long, value_name = "URL", conflicts_with = "command", value_parser = url)]
    url: Option<Uri>,
    /// Send this header with each request to --url; repeatable. Its value reaches no report
    #[arg(long, value_name = "NAME: VALUE", requires = "url")]
    header: Vec<String>,
    #[command(flatten)]
    pub(crate) patience: Patience,
    /// The command that starts the adapter [default: the reference]
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Args)]
pub(crate) struct Patience {
    /// How long the adapter has to start, and to answer each request
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT.as_secs().to_string(), value_parser = typed::seconds)]
    timeout: Duration,
}

impl Patience {
    /// For the adapter that `command` starts. It is split as a shell would.
    pub(crate) fn launcher(&self, command: &str, stop: &'static Stop) -> anyhow::Result<Launcher> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.context("expected a command, with its quotes closed")?;
        Ok(self.to(Target::Command(words.into_iter().map(OsString::from).collect()), stop))
    }

    fn to(&self, target: Target, stop: &'static Stop) -> Launcher {
        Launcher { target, timeout: self.timeout, stop, hangs: Default::default() }
    }

    /// The flag again, if it was given.
    pub(crate) fn words(&self) -> String {
        match self.timeout {
            DEFAULT_TIMEOUT => String::new(),
            timeout => format!(" --timeout {}", timeout.as_secs_f64()),
        }
    }
}

impl AdapterArgs {
    pub(crate) fn names_one(&self) -> bool {
        self.url.is_some() || !self.command.is_empty()
    }

    pub(crate) fn launcher(&self, stop: &'static Stop) -> anyhow::Result<Launcher> {
        self.launcher_or(&[], stop)
    }

    /// If no adapter is named, it is the reference with these `options`.
    pub(crate) fn launcher_or(
        &self,
        options: &[&str],
        stop: &'static Stop,
    ) -> anyhow::Result<Launcher> {
        // An unset variable after `--` must not get the reference certified in the adapter's place.
        let is_cut_short = self.command.is_empty() && env::args_os().any(|word| word == "--");
        anyhow::ensure!(!is_cut_short, "no command follows --");
        match (&self.url, &self.command[..]) {
            (Some(url), _) => {
                Ok(self.patience.to(Target::Url(Address::new(url, &self.header)?), stop))
            }
            (None, []) => Ok(self.reference(options, stop)?),
            (None, command) => Ok(self.patience.to(Target::Command(command.into()), stop)),
        }
    }

    /// `serve` with these options, as a child process.
    pub(crate) fn reference(&self, options: &[&str], stop: &'static Stop) -> io::Result<Launcher> {
        let words = ["serve"].iter().chain(options).map(OsString::from);
        Ok(self.patience.to(
            Target::Command([env::current_exe()?.into()].into_iter().chain(words).collect()),
            stop,
        ))
    }

    /// These flags again, as the end of a shell command. A header's value is left out.
    pub(crate) fn words(&self) -> String {
        let mut words = self.patience.words();
        words.extend(
            self.url.iter().map(|url| format!(" --url {}", quoted(url.to_string().as_ref()))),
        );
        let names = self.header.iter().filter_map(|header| header.split_once(':'));
        words.extend(
            names.map(|(name, _)| {
                format!(" --header {}", quoted(format!("{name}: VALUE").as_ref()))
            }),
        );
        if !self.command.is_empty() {
            words += " --";
            words.extend(self.command.iter().map(|word| format!(" {}", quoted(word))));
        }
        words
    }
}

/// How many adapters to run at once.
pub(crate) fn jobs(asked: Option<NonZeroUsize>) -> usize {
    let cores =
        || thread::available_parallelism().map_or(1, NonZeroUsize::get).min(MAX_DEFAULT_JOBS);
    asked.map_or_else(cores, NonZeroUsize::get)
}

/// A thread for each of so many adapters.
pub(crate) fn pool(jobs: usize) -> anyhow::Result<ThreadPool> {
    ThreadPoolBuilder::new().num_threads(jobs).build().context("cannot start the workers")
}

pub(crate) fn quoted(word: &OsStr) -> String {
    shlex::try_quote(&word.to_string_lossy()).unwrap_or_default().into_owned()
}

fn url(text: &str) -> Result<Uri, &'static str> {
    let url =
        text.parse().ok().filter(|url: &Uri| matches!(url.scheme_str(), Some("http" | "https")));
    url.ok_or("expected a URL such as http://127.0.0.1:8080/")
}
