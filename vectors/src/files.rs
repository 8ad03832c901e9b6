//! The golden files, embedded. A program that does not use [`FILES`] holds them only packed.

use std::io::Read;
use std::sync::OnceLock;

use flate2::read::DeflateDecoder;

macro_rules! embed {
    ($($name:literal)*) => {
        /// Every golden file: its name, and its content.
        pub const FILES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../golden/", $name)))),*];

        static PACKED: [(&str, &[u8], OnceLock<String>); [$($name),*].len()] =
            [$(($name, include_bytes!(concat!(env!("OUT_DIR"), "/", $name)), OnceLock::new())),*];
    };
}

embed! {
    "README.md" "index.json" "keys.json" "shared.json" "unsigned.json" "variations.txt"
    "canonicalization.json" "envelope.json" "signing.json" "mandates.json" "contracting.json"
    "notarization.json" "settlement.json" "dispute.json" "small-claims.json" "reputation.json"
    "negotiation.json"
}

/// The same as [`FILES`], unpacked.
pub fn unpacked() -> impl Iterator<Item = (&'static str, &'static str)> {
    PACKED.iter().map(|(name, ..)| (*name, text(name)))
}

/// One file, which is unpacked when it is first needed. A test compares each with [`FILES`].
pub(crate) fn text(wanted: &str) -> &'static str {
    let Some((_, packed, text)) = PACKED.iter().find(|(name, ..)| *name == wanted) else {
        return "";
    };
    text.get_or_init(|| {
        let mut text = String::new();
        DeflateDecoder::new(*packed).read_to_string(&mut text).map(|_| text).unwrap_or_default()
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_packed_files_are_the_golden_ones() {
        assert!(super::unpacked().eq(super::FILES.iter().copied()));
    }
}
