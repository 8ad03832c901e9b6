// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Time} from "@openzeppelin/contracts/utils/types/Time.sol";
import {
    InvalidBps,
    NoBenchSitting,
    NoFinalRuling,
    NotAppealable,
    NotOnBench,
    WrongAnchor,
    WrongSplit
} from "../Errors.sol";
import {Splits} from "../lib/Splits.sol";
import {Vault} from "../lib/Vault.sol";
import {Directive, Split, UNSET} from "../Types.sol";
import {Forums} from "./Forums.sol";

/// @title The case on one disputed tranche: its votes, its ruling and its appeal (§9.4)
library Cases {
    using Forums for Forums.Benches;
    using Vault for Vault.Accounts;

    struct Case {
        uint32 number; // how many earlier disputes of the tranche were undone (§6.5)
        Forums.Turn ruledIn; // None until there is a ruling
        bool appealed;
        bool firstTurnLapsed; // before the first ruling
        uint48 time; // of the ruling, or of its appeal
        Split split;
        bytes32 anchor;
        address[] voters; // those who made the ruling, with the deciding vote last
        mapping(address member => bytes32) votes;
    }

    /// @notice Replaces the sender's vote.
    /// @return made Whether that vote made the ruling.
    function vote(
        Case storage self,
        Forums.Benches storage benches,
        uint48 disputeTime,
        bytes32 anchor,
        Split calldata split
    ) external returns (bool made) {
        require(Splits.isValid(split), InvalidBps());
        Forums.Turn turn = turnOf(self, benches, disputeTime);
        require(turn != Forums.Turn.None && turn != Forums.Turn.TimedOut, NoBenchSitting());

        // The case and the turn are part of a vote, so that none carries over.
        bytes32 ballot = keccak256(abi.encode(self.number, turn, anchor, split));
        if (!_cast(self, benches, turn, ballot)) return false;
        if (!self.appealed) self.firstTurnLapsed = turn != Forums.Turn.First;
        self.ruledIn = turn;
        self.time = Time.timestamp();
        self.split = split;
        self.anchor = anchor;
        return true;
    }

    function appeal(Case storage self, Forums.Benches storage benches) external {
        require(self.ruledIn != Forums.Turn.None && !self.appealed && !_isFinal(self, benches), NotAppealable());
        self.appealed = true;
        self.time = Time.timestamp();
    }

    /// @notice Shares a fee equally among those who made the ruling. The deciding vote gets any odd units.
    function payVoters(Case storage self, Vault.Accounts storage accounts, IERC20 asset, uint128 fee) external {
        uint128 count = uint128(self.voters.length);
        for (uint256 i = 1; i <= count; ++i) {
            accounts.credit(asset, self.voters[i - 1], fee / count + (i == count ? fee % count : 0));
        }
    }

    /// @notice Refuses a directive that is not the final ruling's.
    function requireFinalRuling(Case storage self, Forums.Benches storage benches, Directive calldata outcome)
        external
        view
    {
        require(self.ruledIn != Forums.Turn.None && _isFinal(self, benches), NoFinalRuling());
        require(keccak256(outcome.basisAnchor) == self.anchor, WrongAnchor());
        require(Splits.equals(outcome.split, self.split), WrongSplit());
    }

    /// @notice Forgets the case of a dispute that was undone (§6.5).
    function drop(Case storage self) internal {
        ++self.number;
        self.ruledIn = Forums.Turn.None;
        self.appealed = false;
    }

    function turnOf(Case storage self, Forums.Benches storage benches, uint48 disputeTime)
        internal
        view
        returns (Forums.Turn)
    {
        if (self.ruledIn == Forums.Turn.None) return benches.turnAfter(disputeTime);
        return self.appealed && !_isFinal(self, benches) ? Forums.Turn.Panel : Forums.Turn.None;
    }

    function hasFirstTurnLapsed(Case storage self, Forums.Benches storage benches, uint48 disputeTime)
        internal
        view
        returns (bool)
    {
        if (self.ruledIn != Forums.Turn.None) return self.firstTurnLapsed;
        return benches.turnAfter(disputeTime) > Forums.Turn.First;
    }

    /// @dev Returns whether a majority now backs the ballot, and if so stores them as the voters.
    function _cast(Case storage self, Forums.Benches storage benches, Forums.Turn turn, bytes32 ballot)
        private
        returns (bool)
    {
        (address[] memory members, uint256 majority) = benches.benchOf(turn);
        address[] memory others = new address[](members.length);
        uint256 count = 0;
        bool seated = false;
        for (uint256 i = 0; i < members.length; ++i) {
            if (members[i] == msg.sender) {
                seated = true;
            } else if (self.votes[members[i]] == ballot) {
                others[count] = members[i];
                ++count;
            }
        }
        require(seated, NotOnBench());
        if (count + 1 < majority) {
            self.votes[msg.sender] = ballot;
            return false;
        }
        delete self.voters;
        for (uint256 i = 0; i < count; ++i) {
            self.voters.push(others[i]);
        }
        self.voters.push(msg.sender);
        return true;
    }

    /// @dev Of a ruling that has been made.
    function _isFinal(Case storage self, Forums.Benches storage benches) private view returns (bool) {
        if (self.ruledIn == Forums.Turn.Panel || benches.appealWindow == UNSET) return true;
        return block.timestamp >= uint256(self.time) + (self.appealed ? benches.rulingDeadline : benches.appealWindow);
    }
}
