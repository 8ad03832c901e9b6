// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AnpRepairedEscrow} from "../../src/AnpRepairedEscrow.sol";
import {EscrowBase} from "../../src/EscrowBase.sol";
import {Forum} from "../../src/IAnpRepairedEscrow.sol";
import {NO_ID, Profile, Split, Terms} from "../../src/Types.sol";
import {Deal} from "./Deal.sol";
import {VM} from "./Vm.sol";

/// @notice A deal on the repaired escrow, and the steps that only it has.
abstract contract RepairedDeal is Deal {
    uint48 internal constant EVIDENCE_WINDOW = 2 hours;
    uint48 internal constant RULING_DEADLINE = 12 hours;
    uint48 internal constant APPEAL_WINDOW = 4 hours;
    bytes internal constant EXECUTE = "sha3-384:execute-----------------------------------------";

    AnpRepairedEscrow internal repaired;

    function _newEscrow(Profile memory profile) internal virtual override returns (EscrowBase) {
        repaired = new AnpRepairedEscrow(profile);
        return repaired;
    }

    function _openAndFund(Terms memory terms, Forum memory forum) internal {
        repaired.openWithForum(ID, terms, forum);
        _called();
        VM.prank(BUYER);
        repaired.fund(ID, terms.amount);
        _called();
    }

    function _goLive(Terms memory terms, Forum memory forum) internal {
        _openAndFund(terms, forum);
        _execute(BUYER);
        _execute(SELLER);
    }

    function _execute(address party) internal {
        VM.prank(party);
        repaired.recordExecute(ID, EXECUTE, uint48(block.timestamp) + WINDOW);
        _called();
    }

    function _vote(address member, uint16 releaseBps) internal {
        VM.prank(member);
        repaired.recordVote(ID, NO_ID, RULING, Split(releaseBps, 10_000 - releaseBps, 0));
        _called();
    }

    function _wait(uint256 time) internal {
        VM.warp(block.timestamp + time);
    }

    /// @dev A named arbiter, and a panel of one for appeals.
    function _forum() internal pure returns (Forum memory forum) {
        forum.arbiter = ARBITER;
        forum.seats = 1;
        forum.panel = new address[](1);
        forum.panel[0] = PANEL;
        forum.evidenceWindow = EVIDENCE_WINDOW;
        forum.rulingDeadline = RULING_DEADLINE;
        forum.appealWindow = APPEAL_WINDOW;
        forum.timeoutDefault = Split(5000, 5000, 0);
    }
}
