//! What the specification promises of any implementation's answers, whatever the reference says.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Law {
    // Of one answer.
    Assent,
    Exit,
    Funded,
    PaidOnce,
    Basis,
    OneAppeal,
    Conservation,
    // Of two answers.
    Spelling,
    Repeats,
    Outsiders,
    Variation,
}

impl Law {
    /// Its id, the section that it follows from, and what it says.
    #[rustfmt::skip]
    pub(super) fn citation(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Assent => ("law/assent", "7.4", "Nobody is bound without their own assent to the same terms."),
            Self::Exit => ("law/exit", "7.4", "Once the parties are bound, only all of them together can end it."),
            Self::Funded => ("law/funded", "7.4", "A Thread is EXECUTED only once the whole amount has been deposited."),
            Self::PaidOnce => ("law/paid-once", "10.1", "A tranche is paid out at most once."),
            Self::Basis => ("law/basis", "6.2.1", "Nothing is paid without an elapsed window, a ruling, the formula or everyone's assent."),
            Self::OneAppeal => ("law/one-appeal", "9.4", "A dispute is appealed at most once."),
            Self::Conservation => ("law/conservation", "10.1", "The balances add up to what was deposited."),
            Self::Spelling => ("law/spelling", "6.3", "Order, escapes and white space change nothing."),
            Self::Repeats => ("law/repeats", "6.1", "An anchor that is repeated changes nothing."),
            Self::Outsiders => ("law/outsiders", "6.1", "An outsider's anchor changes nothing."),
            Self::Variation => ("law/variation", "6.1", "Other names, dates, units or sizes for one story change no verdict."),
        }
    }
}

/// A law that an adapter has broken.
#[derive(Clone)]
pub(super) struct Breach {
    pub(super) law: Law,
    /// What shows it, in words.
    pub(super) evidence: String,
}
