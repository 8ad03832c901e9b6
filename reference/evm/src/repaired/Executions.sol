// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {AlreadyLive, AlreadyPaid, RecordLapsed, TransitionPending} from "../Errors.sol";
import {Cancelled, ExecuteRecorded, WentLive} from "../Events.sol";
import {Assents} from "../lib/Assents.sol";
import {Bonds} from "../lib/Bonds.sol";
import {Vault} from "../lib/Vault.sol";
import {Escrow, Tranche, TransitionKind} from "../State.sol";

/// @title Whether an escrow has gone live, or was cancelled first (§7.4)
/// @dev Anyone may post bonds, so a cancel that went through them all could be priced out. It frees them
/// at one stroke instead, and each is then reclaimed by itself.
library Executions {
    using EnumerableSet for EnumerableSet.AddressSet;
    using Vault for Vault.Accounts;

    struct Execution {
        bool live;
        bool cancelled;
        mapping(address party => Execute) records;
        mapping(bytes32 bondId => bool) postedAfterCancel;
    }

    struct Execute {
        bytes26 anchor; // the start of the Keccak hash of the tagged digest, so that a record takes one slot
        uint48 until;
    }

    function record(
        Execution storage execution,
        Escrow storage escrow,
        bytes32 escrowId,
        bytes calldata objectHash,
        uint48 until
    ) external {
        _requireUndecided(execution, escrow);
        Bonds.requirePerformanceBond(escrow);
        require(block.timestamp < until, RecordLapsed());
        bytes26 anchor = bytes26(keccak256(objectHash));
        execution.records[msg.sender] = Execute(anchor, until);
        emit ExecuteRecorded(escrowId, msg.sender, objectHash, until);

        for (uint256 i = 0; i < escrow.parties.length(); ++i) {
            Execute storage other = execution.records[escrow.parties.at(i)];
            if (other.anchor != anchor || block.timestamp >= other.until) return;
        }
        execution.live = true;
        emit WentLive(escrowId, objectHash);
    }

    /// @notice Credits the unpaid tranches to the payer, as far as they are funded, and frees the bonds.
    function cancel(
        Execution storage execution,
        Escrow storage escrow,
        Vault.Accounts storage accounts,
        bytes32 escrowId
    ) external {
        _requireUndecided(execution, escrow);
        uint128 unpaid = 0;
        for (uint256 i = 0; i < escrow.milestones.length; ++i) {
            Tranche storage tranche = escrow.tranches[escrow.milestones[i]];
            Assents.lapse(escrow, escrow.milestones[i]);
            if (tranche.paid) continue;
            require(tranche.transition.kind == TransitionKind.None, TransitionPending());
            tranche.paid = true;
            unpaid += tranche.amount;
        }
        accounts.credit(escrow.asset, escrow.payer, unpaid - escrow.missing);
        escrow.missing = 0;
        escrow.unpaidTranches = 0;
        execution.cancelled = true;
        emit Cancelled(escrowId, msg.sender);
    }

    /// @notice Whether a cancel has freed this bond, and it has yet to be reclaimed.
    function hasFreed(Execution storage execution, Escrow storage escrow, bytes32 bondId) internal view returns (bool) {
        return execution.cancelled && !execution.postedAfterCancel[bondId] && escrow.bonds[bondId].owner != address(0);
    }

    function _requireUndecided(Execution storage execution, Escrow storage escrow) private view {
        require(!execution.live, AlreadyLive());
        require(escrow.unpaidTranches > 0, AlreadyPaid());
    }
}
