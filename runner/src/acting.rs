//! Putting adapters into the roles of a story.

use std::cell::RefCell;

use anp_harness::ReferenceAdapter;
use anp_reference::Rule;
use anp_vectors::features::Features;
use anp_vectors::scenario::Performance;
use anp_vectors::{Mistake, Scenario, acting};
use serde_json::{Value, json};

use crate::adapter::{Adapter, Fault};

/// How a story went, and why a request got no result if one did not.
pub(crate) struct Performed {
    pub(crate) performance: Performance,
    pub(crate) fault: Option<Fault>,
}

/// `seat` gives the index of the adapter that plays an actor. `None` if one has too few identities.
pub(crate) fn perform(
    scenario: &Scenario,
    adapters: &mut [Adapter<'_>],
    seat: impl Fn(&str) -> usize,
) -> Result<Option<Performed>, Mistake> {
    let Some(cast) = scenario.cast(|actor| adapters.get(seat(actor)).map(Adapter::hello))? else {
        return Ok(None);
    };
    let (adapters, fault) = (RefCell::new(adapters), RefCell::new(None));
    let ask = |actor: &str, params: &Value| {
        let result = adapters.borrow_mut().get_mut(seat(actor))?.act(params);
        result.map_err(|why| fault.replace(Some(why))).ok()
    };
    let performance = scenario.perform(&cast, &ask)?;
    Ok(Some(Performed { performance, fault: fault.take() }))
}

/// Finds a step that no agent can be asked to take, before any is blamed for it.
pub(crate) fn try_out(scenario: &Scenario) -> Result<(), Mistake> {
    let reference = RefCell::new(ReferenceAdapter::new());
    let hello = reference.borrow().hello();
    let Some(cast) = scenario.cast(|_| Some(&hello))? else { return Ok(()) };
    scenario
        .perform(&cast, &|_, params| reference.borrow_mut().answer(acting::METHOD, params).ok())
        .map(drop)
}

/// Those that its agents need. `rules` are those that its case is about.
pub(crate) fn features(scenario: &Scenario, rules: &[Rule]) -> Features {
    Features::needed(&scenario.rehearse().unwrap_or_default(), &json!({}), rules)
}
