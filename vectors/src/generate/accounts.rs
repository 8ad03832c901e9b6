//! Both sides of the law that money is conserved, read off a request and its result.

use std::collections::HashMap;

use serde_json::Value;

use super::{Request, items};

/// What the calls that `result` accepts deposited, and what its balances hold. `None` if it gives no
/// balances, or if the deposits cannot be told from the calls alone.
pub fn deposits_and_balances(request: &Request, result: &Value) -> Option<(u128, u128)> {
    let units = |of: &Value| of["amount"].as_str()?.parse::<u128>().ok();
    let held =
        result["balances"].as_array()?.iter().try_fold(0, |sum, it| units(it)?.checked_add(sum))?;

    let steps = items(&request.params["ledger"]).chain(items(&request.params["calls"]));
    let (mut deposited, mut tranches) = (0_u128, HashMap::new());
    for (index, step) in steps.enumerate() {
        let call = step.get("call").unwrap_or(step);
        let Some(method) = call["method"].as_str() else { continue };
        let verdict = match (request.method, step.get("anchor")) {
            ("settle", _) => &result["calls"][index]["accepted"],
            (_, Some(_)) => &result["entries"][index]["accepted"],
            (_, None) => &result["entries"][index]["counted"],
        };
        if !verdict.as_bool()? {
            continue;
        }
        let tranche = |milestone: &Value| format!("{} {milestone}", call["escrow_id"]);
        let deposit = match (method, call["conditions"]["milestones"].as_array()) {
            ("escrow.open", Some(milestones)) => {
                tranches.extend(milestones.iter().map(|it| (tranche(&it["id"]), units(it))));
                0
            }
            ("escrow.open", None) => {
                tranches.insert(tranche(&Value::Null), units(call));
                0
            }
            ("escrow.adjust", _) => {
                let before = tranches.insert(tranche(&call["milestone"]), units(call))??;
                units(call)?.saturating_sub(before)
            }
            ("escrow.fund" | "bond.post", _) => units(call)?,
            _ => 0,
        };
        deposited = deposited.checked_add(deposit)?;
    }
    Some((deposited, held))
}
