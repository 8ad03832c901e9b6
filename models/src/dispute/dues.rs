//! Who should get what of a payout (§6.2.1, §9.4, §10.3), worked out apart from the contract.
//!
//! The ghost says who claimed, challenged and ruled what. The amounts are those that the contract held,
//! whose sums `money-is-conserved` checks. Where the text leaves rounding or a source open, any will do.

use anp_reference::ObjectType;
use anp_reference::machine::deal::{Account, Actor, Event, Purpose, Split, Units};
use anp_reference::machine::escrow::{BondRole, Escrow, Stage};

use super::ghost::{Contest, Payout};
use super::moves::object;
use super::papers::{BUYER, MINORITY, PANEL, Papers, SELLER};
use super::seen::Dues;

pub(super) fn audit(
    papers: &Papers,
    Payout { split, ruling }: Payout,
    [before, after]: [&Escrow; 2],
    events: &[Event],
) -> Dues {
    let is_paid_now = |scope, stage: &Stage| {
        *stage != Stage::Settled
            && after.tranches.get(scope).is_some_and(|it| it.stage == Stage::Settled)
    };
    let tranches =
        Vec::from_iter(before.tranches.iter().filter(|(scope, it)| is_paid_now(scope, &it.stage)));
    let share = |bps: u16| tranches.iter().map(|(_, it)| part(it.amount, bps)).sum::<Units>();
    let rounding = tranches.len() as Units;
    let paid = |part, purpose| paid(events, papers.account(part), purpose);

    let (penalty, penalty_due) = (paid(BUYER, Purpose::Penalty), share(split.penalty_bps));
    let collateral = before.performance_collateral();
    let mut dues = Dues::default();
    if penalty_due > 0 || penalty > 0 {
        dues.penalty =
            Some((penalty_due.min(collateral)..=penalty_due + rounding).contains(&penalty));
    }

    let (mut loser, mut shortfall) = (None, 0);
    if let (Some((contest, bench)), [(scope, tranche)]) = (ruling, &tranches[..])
        && let Stage::Disputed { fee_due, .. } = tranche.stage
    {
        let staked = |escrow: &Escrow, (part, role): (Actor, BondRole)| {
            let bonds = escrow.bonds.values().filter(|it| {
                (it.owner, it.role, it.staked_on) == (papers.account(part), role, Some(**scope))
            });
            bonds.map(|bond| bond.amount).sum::<Units>()
        };
        let [losing, winning] =
            sides(contest, split, |side| staked(after, side) < staked(before, side));
        let bond = staked(before, losing);
        let burned = events
            .iter()
            .map(|it| if let Event::Burned(amount) = it { *amount } else { 0 })
            .sum::<Units>();
        let surplus = bond.saturating_sub(fee_due);
        (loser, shortfall) = (Some(losing.0), fee_due.saturating_sub(bond));
        (dues.had_surplus, dues.had_shortfall) = (surplus > 0, shortfall > 0);
        dues.forfeit = Some(
            staked(after, losing) == 0
                && staked(after, winning) == staked(before, winning)
                && paid(winning.0, Purpose::ForfeitedBond) + burned == surplus
                && burned <= part(surplus, papers.options.burn_bps) + 1,
        );

        let reachable = match losing.0 {
            BUYER => share(split.refund_bps),
            SELLER => (share(split.release_bps) + collateral).saturating_sub(penalty),
            _ => 0,
        };
        // Any majority of the panel may have made a ruling that a file's own steps anchored.
        let made = object(ObjectType::Rule, papers.index_of(**scope), PANEL);
        let others = (bench == PANEL && papers.earlier.contains_key(&made)).then_some(MINORITY);
        let makers = [bench].into_iter().chain(others).flat_map(|part| papers.members(part));
        let earned = makers.map(|it| self::paid(events, it.account, Purpose::ArbiterFee)).sum();
        dues.fee = Some((fee_due.min(bond.saturating_add(reachable))..=fee_due).contains(&earned));
    }

    let gets_its_share = |party, purpose, bps, penalty: Units| {
        let owes = penalty + if loser == Some(party) { shortfall } else { 0 };
        (share(bps).saturating_sub(owes)..=share(bps) + rounding).contains(&paid(party, purpose))
    };
    dues.shares = Some(
        gets_its_share(SELLER, Purpose::Release, split.release_bps, penalty)
            && gets_its_share(BUYER, Purpose::Refund, split.refund_bps, 0),
    );
    dues
}

/// The loser and the winner. The text names no loser of a claim that is mostly granted, so there it
/// is whichever side `has_lost_its_bond`.
fn sides(
    Contest { asserter, claim, challenger }: Contest,
    split: Split,
    has_lost_its_bond: impl Fn((Actor, BondRole)) -> bool,
) -> [(Actor, BondRole); 2] {
    let (asserter, challenger) =
        ((asserter, BondRole::Asserter), (challenger, BondRole::Challenger));
    let is_mostly_granted =
        split.release_bps.abs_diff(claim.split().release_bps) <= Split::WHOLE / 2;
    match split == claim.split() || (is_mostly_granted && has_lost_its_bond(challenger)) {
        true => [challenger, asserter],
        false => [asserter, challenger],
    }
}

/// Rounded down.
fn part(amount: Units, bps: u16) -> Units {
    amount / 10_000 * Units::from(bps) + amount % 10_000 * Units::from(bps) / 10_000
}

fn paid(events: &[Event], account: Account, wanted: Purpose) -> Units {
    let amounts = events.iter().map(|event| match *event {
        Event::Paid { to, amount, purpose } if (to, purpose) == (account, wanted) => amount,
        _ => 0,
    });
    amounts.sum()
}
