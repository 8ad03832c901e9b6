// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AlreadyAsserted, AlreadyPaid, NoSuchTranche, SettlementPending} from "../Errors.sol";
import {Escrow, Tranche, TransitionKind} from "../State.sol";
import {NO_ID} from "../Types.sol";

/// @title Finds tranches, tells their phase, and merges them (§7.3)
library Tranches {
    /// @notice Turns the unpaid milestones into one tranche with no name, for an assert that names none.
    function merge(Escrow storage escrow) external {
        Tranche storage merged = escrow.tranches[NO_ID];
        require(escrow.unpaidTranches > 0, AlreadyPaid());

        for (uint256 i = 0; i < escrow.milestones.length; ++i) {
            Tranche storage part = escrow.tranches[escrow.milestones[i]];
            if (part.challengeWindow > merged.challengeWindow) merged.challengeWindow = part.challengeWindow;
            if (part.paid) continue;

            requireOpen(part);
            require(!isAsserted(part), AlreadyAsserted());
            merged.amount += part.amount;
            if (part.due > merged.due) merged.due = part.due;
            part.exists = false;
        }
        merged.exists = true;
        escrow.milestones = [NO_ID];
        escrow.unpaidTranches = 1;
    }

    function find(Escrow storage escrow, bytes32 milestone) internal view returns (Tranche storage tranche) {
        tranche = escrow.tranches[milestone];
        require(tranche.exists, NoSuchTranche());
    }

    /// @notice Refuses a tranche that is paid, or about to be.
    function requireOpen(Tranche storage tranche) internal view {
        require(!tranche.paid, AlreadyPaid());
        require(tranche.transition.kind != TransitionKind.Settlement, SettlementPending());
    }

    function isAsserted(Tranche storage tranche) internal view returns (bool) {
        return tranche.assertion.by != address(0);
    }

    function isDisputed(Tranche storage tranche) internal view returns (bool) {
        return tranche.dispute.by != address(0);
    }

    function isDue(Tranche storage tranche) internal view returns (bool) {
        return block.timestamp >= tranche.due;
    }

    /// @notice The first instant at which an asserted tranche's challenge window has elapsed.
    function windowEnd(Tranche storage tranche) internal view returns (uint256) {
        return uint256(tranche.assertion.time) + tranche.assertion.window;
    }
}
