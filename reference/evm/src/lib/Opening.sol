// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {IdInUse, InvalidBindings, InvalidBps, InvalidMilestones} from "../Errors.sol";
import {Opened} from "../Events.sol";
import {Escrow, Tranche} from "../State.sol";
import {Conditions, Milestone, NO_ID, Terms, UNSET, WHOLE_BPS} from "../Types.sol";
import {Splits} from "./Splits.sol";

/// @title Checks and stores an escrow's terms (§10.1)
library Opening {
    using EnumerableSet for EnumerableSet.AddressSet;

    function open(Escrow storage escrow, bytes32 escrowId, Terms calldata terms) external {
        require(escrow.payer == address(0), IdInUse());
        escrow.threadRef = terms.threadRef;
        escrow.termsDigest = keccak256(abi.encode(terms));
        escrow.asset = terms.asset;
        escrow.missing = terms.amount;
        escrow.performanceBondDue = terms.conditions.performanceBond;
        _bindParties(escrow, terms);
        Conditions memory conditions = terms.conditions;
        checkDisputeClause(conditions);
        storeDisputeClause(escrow, conditions);
        _storeTranches(escrow, conditions, terms.amount);
        emit Opened(escrowId, terms.threadRef, terms);
    }

    function checkDisputeClause(Conditions memory conditions) internal pure {
        require(conditions.bondBps <= WHOLE_BPS, InvalidBps());
        require(!conditions.smallClaims || Splits.isValid(conditions.formula), InvalidBps());
    }

    /// @notice Stores a checked clause, in the place of any earlier one.
    function storeDisputeClause(Escrow storage escrow, Conditions memory conditions) internal {
        escrow.challengeWindow = conditions.challengeWindow;
        escrow.rulingWindow = conditions.rulingWindow;
        escrow.bondBps = conditions.bondBps;
        escrow.bondFloor = conditions.bondFloor;
        escrow.arbiterFee = conditions.arbiterFee;
        escrow.smallClaims = conditions.smallClaims;
        if (conditions.smallClaims) escrow.formula = conditions.formula;

        storeAccounts(escrow.arbiters, conditions.arbiters);
        bool hasFirst = !conditions.smallClaims && !conditions.drawn && conditions.arbiters.length > 0;
        escrow.firstArbiter = hasFirst ? conditions.arbiters[0] : address(0);
    }

    function storeAccounts(EnumerableSet.AddressSet storage set, address[] memory accounts) internal {
        set.clear();
        for (uint256 i = 0; i < accounts.length; ++i) {
            set.add(accounts[i]);
        }
    }

    /// @notice Gives a tranche its milestone's deadline and window, or else the escrow's (§7.3).
    function schedule(Tranche storage tranche, Conditions memory conditions, Milestone memory milestone) internal {
        uint48 due = milestone.due == UNSET ? conditions.due : milestone.due;
        // With no deadline to wait for, non-performance can be claimed at once.
        tranche.due = due == UNSET ? 0 : due;
        tranche.challengeWindow =
            milestone.challengeWindow == UNSET ? conditions.challengeWindow : milestone.challengeWindow;
    }

    function _bindParties(Escrow storage escrow, Terms calldata terms) private {
        for (uint256 i = 0; i < terms.parties.length; ++i) {
            address account = terms.parties[i].account;
            require(account != address(0) && escrow.parties.add(account), InvalidBindings());
        }
        address payer = terms.conditions.payer;
        address provider = terms.conditions.provider;
        require(
            payer != provider && escrow.parties.contains(payer) && escrow.parties.contains(provider), InvalidBindings()
        );
        escrow.payer = payer;
        escrow.provider = provider;
    }

    function _storeTranches(Escrow storage escrow, Conditions memory conditions, uint128 amount) private {
        if (conditions.milestones.length == 0) {
            _addTranche(escrow, conditions, Milestone(NO_ID, amount, UNSET, UNSET));
            return;
        }
        uint256 sum = 0;
        for (uint256 i = 0; i < conditions.milestones.length; ++i) {
            Milestone memory milestone = conditions.milestones[i];
            require(milestone.id != NO_ID && !escrow.tranches[milestone.id].exists, InvalidMilestones());
            _addTranche(escrow, conditions, milestone);
            sum += milestone.amount;
        }
        require(sum == amount, InvalidMilestones());
    }

    function _addTranche(Escrow storage escrow, Conditions memory conditions, Milestone memory milestone) private {
        Tranche storage tranche = escrow.tranches[milestone.id];
        tranche.exists = true;
        tranche.amount = milestone.amount;
        schedule(tranche, conditions, milestone);
        escrow.milestones.push(milestone.id);
        ++escrow.unpaidTranches;
    }
}
