// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {
    BondForfeit,
    BondStillAnswers,
    BondTooSmall,
    IdInUse,
    NoSuchBond,
    NotParty,
    NotProvider,
    PerformanceBondMissing,
    PerformanceBondPosted
} from "../Errors.sol";
import {ArbiterStake, Bond, Escrow, Tranche} from "../State.sol";
import {NO_ID, Role, UNSET} from "../Types.sol";
import {Splits} from "./Splits.sol";
import {Vault} from "./Vault.sol";

/// @title The custody of bonds (§10.3)
library Bonds {
    using EnumerableSet for EnumerableSet.AddressSet;
    using Vault for Vault.Accounts;

    /// @notice Records a bond that the sender has deposited.
    function post(Escrow storage escrow, bytes32 bondId, Role role, uint128 amount) external {
        Bond storage bond = escrow.bonds[bondId];
        require(bondId != NO_ID && bond.owner == address(0), IdInUse());
        if (role == Role.Asserter || role == Role.Challenger) {
            require(escrow.parties.contains(msg.sender), NotParty());
        } else if (role == Role.Performance) {
            require(msg.sender == escrow.provider, NotProvider());
            require(escrow.performanceBondId == NO_ID, PerformanceBondPosted());
            require(amount >= escrow.performanceBondDue, BondTooSmall());
            escrow.performanceBondId = bondId;
        }

        bond.owner = msg.sender;
        bond.role = role;
        bond.amount = amount;
        escrow.bonded += amount;
        if (role == Role.Arbiter) {
            ArbiterStake storage sum = escrow.arbiterStakes[msg.sender];
            sum.total += amount;
            bond.generation = sum.generation;
        }
    }

    /// @notice Credits a bond to its owner, if it answers for nothing more.
    function release(Escrow storage escrow, Vault.Accounts storage accounts, bytes32 bondId) external {
        Bond storage bond = find(escrow, bondId);
        require(_isDischarged(escrow, bond), BondStillAnswers());
        require(!_isForfeit(escrow, bond), BondForfeit());
        refund(escrow, accounts, bondId);
    }

    /// @notice Credits what is left of a bond to its owner and frees its id, with no check.
    function refund(Escrow storage escrow, Vault.Accounts storage accounts, bytes32 bondId) internal {
        accounts.credit(escrow.asset, escrow.bonds[bondId].owner, takeAll(escrow, bondId));
        // There is one performance bond. Only one that is taken back before the funding can be replaced.
        if (bondId == escrow.performanceBondId && escrow.missing > 0) escrow.performanceBondId = NO_ID;
        delete escrow.bonds[bondId];
    }

    /// @notice Stakes the sender's bond on a tranche, and refuses if it is worth less than `needed`.
    /// @return staked `bondId`, or NO_ID if that is no free bond of the sender's in `role`.
    function stake(Escrow storage escrow, bytes32 bondId, Role role, bytes32 milestone, uint128 needed)
        internal
        returns (bytes32 staked)
    {
        Bond storage bond = escrow.bonds[bondId];
        if (bond.owner != msg.sender || bond.role != role || bond.staked) {
            require(needed == 0, BondTooSmall());
            return NO_ID;
        }
        require(bond.amount >= needed, BondTooSmall());
        bond.staked = true;
        bond.milestone = milestone;
        return bondId;
    }

    /// @notice Takes up to `wanted` out of a bond. The caller must credit it to someone.
    function take(Escrow storage escrow, bytes32 bondId, uint128 wanted) internal returns (uint128 taken) {
        Bond storage bond = escrow.bonds[bondId];
        taken = Splits.min(wanted, worth(escrow, bond));
        if (taken == 0) return 0;
        bond.amount -= taken;
        escrow.bonded -= taken;
        if (bond.role == Role.Arbiter) escrow.arbiterStakes[bond.owner].total -= taken;
    }

    function takeAll(Escrow storage escrow, bytes32 bondId) internal returns (uint128) {
        return take(escrow, bondId, type(uint128).max);
    }

    /// @notice Empties all of an account's arbiter bonds.
    function takeArbiterBonds(Escrow storage escrow, address owner) internal returns (uint128 taken) {
        ArbiterStake storage sum = escrow.arbiterStakes[owner];
        taken = sum.total;
        sum.total = 0;
        ++sum.generation;
        escrow.bonded -= taken;
    }

    /// @notice Records whether the first arbiter is in default on a tranche. While it is on any, its bonds are forfeit.
    function noteDefault(Escrow storage escrow, Tranche storage tranche, bool inDefault) internal {
        if (inDefault == tranche.arbiterInDefault) return;
        tranche.arbiterInDefault = inDefault;
        escrow.defaults = inDefault ? escrow.defaults + 1 : escrow.defaults - 1;
    }

    function requirePerformanceBond(Escrow storage escrow) internal view {
        require(escrow.performanceBondDue == 0 || escrow.performanceBondId != NO_ID, PerformanceBondMissing());
    }

    function find(Escrow storage escrow, bytes32 bondId) internal view returns (Bond storage bond) {
        bond = escrow.bonds[bondId];
        require(bond.owner != address(0), NoSuchBond());
    }

    function worth(Escrow storage escrow, Bond storage bond) internal view returns (uint128) {
        bool emptied = bond.role == Role.Arbiter && bond.generation != escrow.arbiterStakes[bond.owner].generation;
        return emptied ? 0 : bond.amount;
    }

    /// @notice The bond that an assert or a dispute of a tranche of this size needs (§9.4).
    function neededFor(Escrow storage escrow, uint128 amount) internal view returns (uint128) {
        uint128 share = Splits.shareRoundedUp(amount, escrow.bondBps);
        return share > escrow.bondFloor ? share : escrow.bondFloor;
    }

    /// @notice Whether a bond answers for the whole escrow, rather than for one act.
    function isStanding(Bond storage bond) internal view returns (bool) {
        return bond.role == Role.Performance || bond.role == Role.Arbiter || bond.role == Role.Notary;
    }

    function _isDischarged(Escrow storage escrow, Bond storage bond) private view returns (bool) {
        if (escrow.unpaidTranches == 0) return true;
        if (bond.staked) {
            // A watcher's bond can outlast its milestone, if that is merged after the challenge.
            Tranche storage tranche = escrow.tranches[bond.milestone];
            return tranche.paid || !tranche.exists;
        }
        return msg.sender == bond.owner && (!isStanding(bond) || escrow.missing > 0);
    }

    function _isForfeit(Escrow storage escrow, Bond storage bond) private view returns (bool) {
        if (escrow.defaults == 0 || bond.role != Role.Arbiter || bond.owner != escrow.firstArbiter) return false;
        // With no ruling window the default was only inferred, so the rest of the bench may overrule it.
        bool pardoned = escrow.rulingWindow == UNSET && msg.sender != bond.owner && escrow.arbiters.contains(msg.sender);
        return !pardoned;
    }
}
