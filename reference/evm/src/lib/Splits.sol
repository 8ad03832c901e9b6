// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {Claim, Split, WHOLE_BPS} from "../Types.sol";

/// @title Arithmetic in basis points (§6.2.1)
library Splits {
    /// @notice `bps` of `amount`, rounded down. `bps` must not exceed the whole.
    function share(uint128 amount, uint16 bps) internal pure returns (uint128) {
        return uint128((uint256(amount) * bps) / WHOLE_BPS);
    }

    /// @notice The same, rounded up.
    function shareRoundedUp(uint128 amount, uint16 bps) internal pure returns (uint128) {
        return uint128(Math.ceilDiv(uint256(amount) * bps, WHOLE_BPS));
    }

    function min(uint128 a, uint128 b) internal pure returns (uint128) {
        return a < b ? a : b;
    }

    function isValid(Split memory split) internal pure returns (bool) {
        return uint256(split.releaseBps) + split.refundBps == WHOLE_BPS && split.penaltyBps <= WHOLE_BPS;
    }

    function equals(Split memory a, Split memory b) internal pure returns (bool) {
        return a.releaseBps == b.releaseBps && a.refundBps == b.refundBps && a.penaltyBps == b.penaltyBps;
    }

    /// @notice Whether a valid split is just what `claim` asks for: all to one side, and no penalty.
    function grants(Split memory split, Claim claim) internal pure returns (bool) {
        uint16 claimed = claim == Claim.Completion ? split.releaseBps : split.refundBps;
        return claimed == WHOLE_BPS && split.penaltyBps == 0;
    }
}
