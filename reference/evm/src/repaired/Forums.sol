// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {Forum} from "../IAnpRepairedEscrow.sol";
import {Opening} from "../lib/Opening.sol";
import {Split, UNSET} from "../Types.sol";

/// @title An escrow's forum, and the order in which its benches sit (§9.2, §9.4)
library Forums {
    using EnumerableSet for EnumerableSet.AddressSet;

    struct Benches {
        bytes32 digest; // zero if there is no forum
        address arbiter;
        uint16 seats;
        uint48 evidenceWindow;
        uint48 rulingDeadline;
        uint48 appealWindow;
        Split timeoutDefault;
        EnumerableSet.AddressSet pool;
        EnumerableSet.AddressSet panel;
    }

    enum Turn {
        None,
        First,
        Replacement,
        Panel,
        TimedOut
    }

    /// @notice Stores a forum, in the place of any earlier one.
    function store(Benches storage benches, Forum memory forum) internal {
        benches.digest = digestOf(forum);
        if (benches.digest == 0) return;
        benches.arbiter = forum.arbiter;
        benches.seats = forum.seats;
        benches.evidenceWindow = forum.evidenceWindow;
        benches.rulingDeadline = forum.rulingDeadline;
        benches.appealWindow = forum.appealWindow;
        benches.timeoutDefault = forum.timeoutDefault;
        Opening.storeAccounts(benches.pool, forum.pool);
        Opening.storeAccounts(benches.panel, forum.panel);
    }

    /// @notice Whose turn it is now, if no ruling has been made since a dispute at `disputeTime`.
    function turnAfter(Benches storage benches, uint48 disputeTime) internal view returns (Turn) {
        uint256 end = uint256(disputeTime) + benches.evidenceWindow;
        if (benches.digest == 0 || block.timestamp < end) return Turn.None;
        end += benches.rulingDeadline;
        if (block.timestamp < end) return Turn.First;
        if (benches.pool.length() > 0) end += benches.rulingDeadline;
        if (block.timestamp < end) return Turn.Replacement;
        if (benches.panel.length() > 0) end += benches.rulingDeadline;
        return block.timestamp < end ? Turn.Panel : Turn.TimedOut;
    }

    /// @notice Who may vote in a turn, and how many of them must agree.
    /// @dev The contract cannot tell who was drawn, so the whole pool may vote.
    function benchOf(Benches storage benches, Turn turn)
        internal
        view
        returns (address[] memory members, uint256 majority)
    {
        if (turn == Turn.Panel) return (benches.panel.values(), benches.panel.length() / 2 + 1);
        if (turn == Turn.Replacement || benches.arbiter == address(0)) {
            return (benches.pool.values(), benches.seats / 2 + 1);
        }
        members = new address[](1);
        members[0] = benches.arbiter;
        return (members, 1);
    }

    function digestOf(Forum memory forum) internal pure returns (bytes32) {
        return forum.rulingDeadline == UNSET ? bytes32(0) : keccak256(abi.encode(forum));
    }
}
