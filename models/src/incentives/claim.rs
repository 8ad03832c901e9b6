//! What the draft says that its incentives achieve.

/// A claim that some way of cheating does not pay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    WorkPays,
    FalseAssertLoses,
    RecoursePays,
    FrivolousDisputeLoses,
    ReputationDeters,
    HoldUpLoses,
    StallingLoses,
    GroundlessAppealLoses,
    CollusionLoses,
}

impl Claim {
    pub(super) const ALL: [Self; 9] = [
        Self::WorkPays,
        Self::FalseAssertLoses,
        Self::RecoursePays,
        Self::FrivolousDisputeLoses,
        Self::ReputationDeters,
        Self::HoldUpLoses,
        Self::StallingLoses,
        Self::GroundlessAppealLoses,
        Self::CollusionLoses,
    ];

    /// Its name, its sections and its statement.
    pub(super) fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::WorkPays => {
                ("work-pays", "9.4", "A provider gains nothing by skipping the work.")
            }
            Self::FalseAssertLoses => (
                "false-assert-loses",
                "9.4, 11",
                "A provider gains nothing by asserting work that it has not done.",
            ),
            Self::RecoursePays => (
                "recourse-pays",
                "9.4",
                "A payer that got no work gains nothing by giving up its claim.",
            ),
            Self::FrivolousDisputeLoses => (
                "frivolous-dispute-loses",
                "9.4, 11",
                "A party gains nothing by disputing a true assert.",
            ),
            Self::ReputationDeters => (
                "reputation-deters",
                "9.4",
                "Among repeat players, a party gains nothing by disputing a true assert to take the split.",
            ),
            Self::HoldUpLoses => (
                "hold-up-loses",
                "9.4",
                "A party gains nothing by asking a price for settling a true assert.",
            ),
            Self::StallingLoses => (
                "stalling-loses",
                "9.4",
                "A party in the wrong gains nothing by appealing to a panel that stays silent.",
            ),
            Self::GroundlessAppealLoses => (
                "groundless-appeal-loses",
                "9.4",
                "A party in the wrong gains nothing by appealing in the hope of a mistake.",
            ),
            Self::CollusionLoses => (
                "collusion-loses",
                "10.3, 11",
                "A party and the arbiter together gain nothing by a false assert or a frivolous dispute.",
            ),
        }
    }

    /// Whether the text makes this claim of the profile. Otherwise we read it into the text's aims.
    pub(super) fn is_in_the_text(self, is_small_claims: bool) -> bool {
        match self {
            Self::FalseAssertLoses => !is_small_claims,
            Self::FrivolousDisputeLoses
            | Self::ReputationDeters
            | Self::StallingLoses
            | Self::CollusionLoses => true,
            Self::WorkPays
            | Self::RecoursePays
            | Self::HoldUpLoses
            | Self::GroundlessAppealLoses => false,
        }
    }
}
