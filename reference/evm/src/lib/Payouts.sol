// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Escrow, Payout, Record, Tranche} from "../State.sol";
import {Basis} from "../Types.sol";
import {Bonds} from "./Bonds.sol";
import {Splits} from "./Splits.sol";
import {Vault} from "./Vault.sol";

/// @title Who gets what (§6.2.1, §10.3)
/// @notice The caller has already decided that the payment is due.
library Payouts {
    using Bonds for Escrow;
    using Vault for Vault.Accounts;

    struct Shares {
        uint128 provider;
        uint128 payer;
    }

    /// @notice Divides a tranche, and on a ruling also the loser's bond.
    /// @return fee What was collected of the arbiter's fee. The caller must credit it to someone.
    function pay(
        Escrow storage escrow,
        Vault.Accounts storage accounts,
        Tranche storage tranche,
        Payout memory payout,
        uint16 burnBps
    ) external returns (uint128 fee) {
        tranche.paid = true;
        --escrow.unpaidTranches;

        Shares memory shares;
        shares.provider = Splits.share(tranche.amount, payout.split.releaseBps);
        shares.payer = tranche.amount - shares.provider;
        uint128 penalty = escrow.take(escrow.performanceBondId, Splits.share(tranche.amount, payout.split.penaltyBps));

        if (payout.basis == Basis.Ruling) fee = _chargeLoser(escrow, accounts, tranche, payout, shares, burnBps);
        accounts.credit(escrow.asset, escrow.provider, shares.provider);
        accounts.credit(escrow.asset, escrow.payer, shares.payer + penalty);
    }

    /// @notice Pays from a bond first the harm, then the arbiter's fee, and burns a share of the rest.
    /// @return fee What was collected of that fee. The caller must credit it to someone.
    function slash(
        Escrow storage escrow,
        Vault.Accounts storage accounts,
        Tranche storage tranche,
        bytes32 bondId,
        uint128 harm,
        address harmed,
        uint16 burnBps
    ) external returns (uint128 fee) {
        accounts.credit(escrow.asset, harmed, escrow.take(bondId, harm));

        fee = escrow.take(bondId, tranche.feeDue);
        tranche.feeDue -= fee;

        uint128 burned = Splits.share(escrow.worth(escrow.bonds[bondId]), burnBps);
        accounts.credit(escrow.asset, Vault.BURN_ADDRESS, escrow.take(bondId, burned));
    }

    /// @notice Gives the bonds of a voided transition's maker to whoever challenged it (§6.5).
    function slashMaker(Escrow storage escrow, Vault.Accounts storage accounts, Tranche storage tranche, uint16 burnBps)
        external
    {
        address maker = tranche.transition.maker;
        uint128 forfeited = escrow.takeArbiterBonds(maker);
        if (tranche.assertion.by == maker) forfeited += escrow.takeAll(tranche.assertion.bondId);
        if (tranche.dispute.by == maker) forfeited += escrow.takeAll(tranche.dispute.bondId);
        _award(escrow, accounts, tranche.transition.challenger, forfeited, burnBps);
    }

    function _chargeLoser(
        Escrow storage escrow,
        Vault.Accounts storage accounts,
        Tranche storage tranche,
        Payout memory payout,
        Shares memory shares,
        uint16 burnBps
    ) private returns (uint128 collected) {
        (Record storage winner, Record storage loser) = Splits.grants(payout.split, tranche.claim)
            ? (tranche.assertion, tranche.dispute)
            : (tranche.dispute, tranche.assertion);

        uint128 fee = tranche.feeDue;
        collected = fee - _collectFee(escrow, loser, shares, fee);
        accounts.recordDeficit(escrow.asset, loser.by, fee - collected);
        _award(escrow, accounts, winner.by, escrow.takeAll(loser.bondId), burnBps);
    }

    /// @dev Draws on the loser's bond, its share and its performance bond, in that order (§10.3).
    function _collectFee(Escrow storage escrow, Record storage loser, Shares memory shares, uint128 fee)
        private
        returns (uint128 lacking)
    {
        lacking = fee - escrow.take(loser.bondId, fee);
        if (loser.by == escrow.payer) {
            uint128 drawn = Splits.min(lacking, shares.payer);
            shares.payer -= drawn;
            lacking -= drawn;
        } else if (loser.by == escrow.provider) {
            uint128 drawn = Splits.min(lacking, shares.provider);
            shares.provider -= drawn;
            lacking -= drawn;
            lacking -= escrow.take(escrow.performanceBondId, lacking);
        }
    }

    function _award(
        Escrow storage escrow,
        Vault.Accounts storage accounts,
        address winner,
        uint128 forfeited,
        uint16 burnBps
    ) private {
        uint128 burned = Splits.share(forfeited, burnBps);
        accounts.credit(escrow.asset, Vault.BURN_ADDRESS, burned);
        accounts.credit(escrow.asset, winner, forfeited - burned);
    }
}
