// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Checkpoints} from "@openzeppelin/contracts/utils/structs/Checkpoints.sol";
import {Time} from "@openzeppelin/contracts/utils/types/Time.sol";
import {Escrow} from "../State.sol";
import {Basis, UNSET} from "../Types.sol";

/// @title A Thread's ruling anchors, and what they show of an arbiter's default (§9.4)
/// @dev Anyone may anchor, so nothing here goes through all the anchors.
library Rulings {
    using Checkpoints for Checkpoints.Trace208;

    struct Anchors {
        Checkpoints.Trace208 times; // each time is both key and value
        bytes32 latest;
        uint48 latestTime;
        uint48 otherTime; // of the last anchor whose hash is not `latest`
    }

    function record(Anchors storage anchors, bytes32 anchor) external {
        if (anchor != anchors.latest) {
            anchors.latest = anchor;
            anchors.otherTime = anchors.latestTime;
        }
        anchors.latestTime = Time.timestamp();
        anchors.times.push(Time.timestamp(), Time.timestamp());
    }

    /// @notice Whether the first arbiter is in default on a disputed tranche that the sender settles.
    function showDefault(
        Anchors storage anchors,
        Escrow storage escrow,
        uint48 disputeTime,
        Basis basis,
        bytes32 basisAnchor
    ) external view returns (bool) {
        if (escrow.firstArbiter == address(0)) return false;
        if (basis == Basis.Ruling && msg.sender == escrow.firstArbiter) return false;

        if (escrow.rulingWindow != UNSET) {
            uint256 deadline = uint256(disputeTime) + escrow.rulingWindow;
            uint256 firstRuling = anchors.times.lowerLookup(disputeTime);
            bool ruledInTime = firstRuling != 0 && firstRuling < deadline;
            return block.timestamp >= deadline && !ruledInTime;
        }
        uint48 otherRuling = anchors.latest == basisAnchor ? anchors.otherTime : anchors.latestTime;
        return basis == Basis.Ruling && otherRuling < disputeTime;
    }
}
