//! Model checks of ANP v0.3. Each model plays every order of a bounded set of acts through the
//! reference's own `Ledger::step`, and stateright searches it, so there is no second copy of the rules to drift.
//!
//! A property is stated over a *ghost*, the model's own summary of what happened, and never over a
//! machine's flags. Each is paired with a witness that must be reachable, so that it cannot hold
//! merely because nothing ever happens.
//!
//! ```
//! use anp_models::{Bounds, Model};
//! use anp_reference::{Rule, Rulebook};
//!
//! let holds = |rules: Rulebook| {
//!     let report = Model::Quorum.check(rules.into(), &Bounds::default(), &|_| {});
//!     report.properties.iter().all(|property| property.holds)
//! };
//! assert!(holds(Rulebook::STANDARD));
//! assert!(!holds(Rulebook::STANDARD.without(Rule::WitnessOnce).unwrap()));
//! ```

mod bounds;
mod contracting;
mod dispute;
mod findings;
pub mod incentives;
mod inquiry;
#[doc(hidden)]
pub mod manual;
mod negotiation;
mod outline;
mod quorum;
mod search;
mod traces;
#[doc(hidden)]
pub mod walk;

use std::{io, net::SocketAddr, sync::Arc};

use anp_reference::Rulebook;

pub use bounds::{Bounds, Clause, Model, Twist};
pub use findings::{Finding, Limit, Reading};
pub use inquiry::{Answer, inquire};
pub use search::{ModelReport, PropertyReport, Step, Story};
pub use traces::{Traces, traces};

use contracting::{Agreeing, Table};
use dispute::{Deal, Disputing};
use negotiation::Haggling;
use quorum::Witnessing;

/// The rules of both drafts. By default they are the standard ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// ANP's.
    pub anp: Rulebook,
    /// The second draft's.
    pub trust: agent_trust::Rulebook,
}

impl From<Rulebook> for Rules {
    fn from(anp: Rulebook) -> Self {
        Self { anp, ..Self::default() }
    }
}

/// Evaluates `$body` with `$configurations` bound to the model's configurations, whose type differs.
macro_rules! with_configurations {
    ($model:expr, $rules:expr, $bounds:expr, |$configurations:ident| $body:expr) => {
        match $model {
            Model::Contracting => {
                let tables = Table::within($bounds).into_iter();
                let $configurations =
                    Vec::from_iter(tables.map(|table| Arc::new(Agreeing::new(table, $rules.anp))));
                $body
            }
            Model::Quorum => {
                let $configurations = Vec::from_iter(
                    Witnessing::up_to($bounds.witnesses, $rules.anp).into_iter().map(Arc::new),
                );
                $body
            }
            Model::Negotiation => {
                let all = Haggling::all($bounds.rounds.clamp(1, Bounds::MOST_ROUNDS), $rules.trust);
                let $configurations = Vec::from_iter(all.into_iter().map(Arc::new));
                $body
            }
            Model::Dispute => {
                let deals = Deal::within($bounds).into_iter();
                let $configurations =
                    Vec::from_iter(deals.map(|deal| Arc::new(Disputing::new(deal, $rules.anp))));
                $body
            }
        }
    };
}

impl Model {
    /// Searches the model under `rules`. Every so often, `progress` is told how many more states it has found.
    pub fn check(
        self,
        rules: Rules,
        bounds: &Bounds,
        progress: &(dyn Fn(u64) + Sync),
    ) -> ModelReport {
        let title = (self.name(), self.describe(bounds));
        with_configurations!(self, rules, bounds, |configurations| search::check(
            title,
            &configurations,
            bounds,
            progress
        )
        .0)
    }

    /// A report of nothing yet, to which shards are added.
    #[doc(hidden)]
    pub fn blank_report(self, liveness: bool) -> ModelReport {
        let nothing = Bounds { liveness, shard: (usize::MAX, 1), ..Bounds::default() };
        self.check(Rules::default(), &nothing, &|_| {})
    }

    /// Serves stateright's Explorer on this loopback port, or on any if it is 0, and tells `announce`
    /// the address. It returns only if the port cannot be had.
    #[doc(hidden)]
    pub fn explore(
        self,
        rules: Rules,
        bounds: &Bounds,
        port: u16,
        announce: &mut dyn FnMut(SocketAddr),
    ) -> io::Result<()> {
        with_configurations!(self, rules, bounds, |configurations| search::explore(
            configurations,
            port,
            announce
        ))
    }

    fn describe(
        self,
        bounds @ Bounds { parties, chain, witnesses, rounds, .. }: &Bounds,
    ) -> String {
        match self {
            Self::Contracting => format!(
                "up to {parties} parties, one an Agent, with its Principal and an outsider; {chain} chain Objects, \
                 on the head or a stale one; a revocation, a withheld Object, or an escrow funded by halves"
            ),
            Self::Quorum => format!(
                "every m of n up to n = {witnesses}; any number of late, double, dissenting and uninvited votes; revokes"
            ),
            Self::Negotiation => format!(
                "{rounds} proposals a side, with limits that overlap and not; either side hostile, forging 3 messages; an \
                 outsider; any loss, delay and replay; one expiry; an accept with and without confirmation"
            ),
            Self::Dispute => {
                let deals = Deal::within(bounds);
                let deals = match bounds.pairs {
                    true => vec![format!("\n  {}", Deal::describe_pairs(&deals))],
                    false => Vec::from_iter(deals.iter().map(|deal| format!("\n  {deal}"))),
                };
                let safety = if bounds.liveness { "" } else { "liveness NOT checked; " };
                format!(
                    "{safety}two parties and an outsider, in each of these deals:{}",
                    deals.concat()
                )
            }
        }
    }
}
