//! Values that JSON carries as strings, each with one way to read it.

/// A string is not the kind of value that it should be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {expected}")]
pub struct Misspelt {
    expected: &'static str,
}

impl Misspelt {
    #[doc(hidden)]
    pub const fn expected(expected: &'static str) -> Self {
        Self { expected }
    }
}

/// Declares an enum whose variants each have one name on the wire.
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $text:literal,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde_with::SerializeDisplay, serde_with::DeserializeFromStr)]
        $visibility enum $name {
            $($(#[$variant_attribute])* $variant,)*
        }

        impl $name {
            /// Every variant, in order.
            $visibility const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// The name on the wire.
            $visibility const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::spelling::Misspelt;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().copied().find(|known| known.name() == text);
                found.ok_or($crate::spelling::Misspelt::expected(concat!("one of:", $(" ", $text),*)))
            }
        }
    };
}

pub(crate) use named_enum;
