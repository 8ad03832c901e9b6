// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Waived} from "../Errors.sol";
import {Assents} from "../lib/Assents.sol";
import {Splits} from "../lib/Splits.sol";
import {Escrow} from "../State.sol";
import {Basis, Directive, NO_ID} from "../Types.sol";

/// @title Mutual settlements to which all have assented, and which nothing may overtake (§9.4)
library Waivers {
    /// @dev A waiver lasts as long as the assents that made it, so it is filed under their round.
    struct Register {
        mapping(bytes32 milestone => mapping(uint256 round => bytes32)) digests;
    }

    /// @notice Follows an assent. Refuses one that would take a waiver back, and files one that completes it.
    function note(Register storage waivers, Escrow storage escrow, Directive calldata outcome) external {
        bytes32 standing = _waiverFor(waivers, escrow, outcome.milestone);
        bytes32 digest = Assents.digestOf(escrow, outcome);
        require(standing == 0 || standing == digest, Waived());

        bool canPay = outcome.basis == Basis.MutualSettlement && Splits.isValid(outcome.split);
        if (canPay && Assents.isUnanimous(escrow, outcome)) {
            waivers.digests[outcome.milestone][escrow.assentRound[outcome.milestone]] = digest;
        }
    }

    /// @notice Refuses if a waiver covers the milestone. Naming none means every unpaid tranche.
    function requireNone(Register storage waivers, Escrow storage escrow, bytes32 milestone) internal view {
        require(_waiverFor(waivers, escrow, NO_ID) == 0, Waived());
        if (milestone != NO_ID) {
            require(_waiverFor(waivers, escrow, milestone) == 0, Waived());
            return;
        }
        for (uint256 i = 0; i < escrow.milestones.length; ++i) {
            bytes32 part = escrow.milestones[i];
            require(escrow.tranches[part].paid || _waiverFor(waivers, escrow, part) == 0, Waived());
        }
    }

    /// @notice Refuses a directive if another is the waiver that covers its tranche.
    function requireNoOther(Register storage waivers, Escrow storage escrow, Directive calldata outcome) internal view {
        bytes32 covering = _waiverFor(waivers, escrow, NO_ID);
        if (covering == 0) covering = _waiverFor(waivers, escrow, outcome.milestone);
        require(covering == 0 || covering == Assents.digestOf(escrow, outcome), Waived());
    }

    function _waiverFor(Register storage waivers, Escrow storage escrow, bytes32 milestone)
        private
        view
        returns (bytes32)
    {
        return waivers.digests[milestone][escrow.assentRound[milestone]];
    }
}
