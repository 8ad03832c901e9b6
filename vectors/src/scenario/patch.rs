//! The one way in which a scenario changes JSON.

use json_patch::jsonptr::Pointer;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};
use serde_saphyr::FlowMap;

use super::mistake::{Mistake, Result};

/// An RFC 7396 merge patch. A key that is a JSON Pointer sets that place exactly, which reaches
/// what merging cannot: one item of a list, and the value null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) struct Patch(pub(crate) Map<String, Value>);

impl Patch {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Merges first, so that a pointer can reach into what the same patch adds.
    pub(crate) fn apply_to(self, target: &mut Value) -> Result<()> {
        let (pointers, merged): (Map<_, _>, Map<_, _>) =
            self.0.into_iter().partition(|(key, _)| key.starts_with('/'));
        if !merged.is_empty() {
            json_patch::merge(target, &merged.into());
        }
        for (key, value) in pointers {
            let missing = || Mistake::new(format!("nothing is at {key}")).within(&key);
            let pointer = Pointer::parse(&key).map_err(|_| missing())?;
            // Assigning would invent a misspelt parent.
            match pointer.parent().and_then(|parent| target.pointer(parent.as_str())) {
                Some(Value::Object(_) | Value::Array(_)) => {
                    pointer.assign(target, value).map_err(|_| missing())?;
                }
                _ => return Err(missing()),
            }
        }
        Ok(())
    }
}

impl From<Value> for Patch {
    fn from(members: Value) -> Self {
        match members {
            Value::Object(members) => Self(members),
            _ => Self::default(),
        }
    }
}

impl Serialize for Patch {
    fn serialize<S: Serializer>(&self, output: S) -> std::result::Result<S::Ok, S::Error> {
        FlowMap(&self.0).serialize(output)
    }
}
