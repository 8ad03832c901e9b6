// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {NotAmendable} from "../Errors.sol";
import {Amended, AmendRecorded, ForumRecorded} from "../Events.sol";
import {Amendment, Forum} from "../IAnpRepairedEscrow.sol";
import {Opening} from "../lib/Opening.sol";
import {Tranches} from "../lib/Tranches.sol";
import {Escrow, Tranche} from "../State.sol";
import {Conditions, Milestone, NO_ID, UNSET} from "../Types.sol";
import {Forums} from "./Forums.sol";

/// @title The parties' records of an amend, and the moment at which the escrow takes it on (§7.4)
library Amendments {
    using EnumerableSet for EnumerableSet.AddressSet;
    using Forums for Forums.Benches;

    struct Records {
        bytes32 fixedDigest; // of the conditions that no amend may change
        mapping(address party => bytes32) digests;
        bytes agreed; // the encoded Amendment that all have recorded, while it waits for the tranches
    }

    /// @notice Notes what no amend may change of an escrow's first conditions.
    function fix(Records storage records, Conditions calldata conditions) external {
        records.fixedDigest = _fixedDigest(conditions);
    }

    /// @notice Stores the forum that an escrow opens with, and makes it part of the terms' digest.
    function openForum(Forums.Benches storage benches, Escrow storage escrow, bytes32 escrowId, Forum calldata forum)
        external
    {
        benches.store(forum);
        if (benches.digest == 0) return;
        escrow.termsDigest = keccak256(abi.encode(escrow.termsDigest, benches.digest));
        emit ForumRecorded(escrowId, forum);
    }

    function record(
        Records storage records,
        Escrow storage escrow,
        Forums.Benches storage benches,
        bytes32 escrowId,
        Amendment calldata amendment
    ) external {
        require(_fixedDigest(amendment.conditions) == records.fixedDigest, NotAmendable());
        Opening.checkDisputeClause(amendment.conditions);
        bytes memory encoded = abi.encode(amendment);
        bytes32 digest = keccak256(encoded);
        records.digests[msg.sender] = digest;
        delete records.agreed;
        emit AmendRecorded(escrowId, msg.sender, amendment);

        for (uint256 i = 0; i < escrow.parties.length(); ++i) {
            if (records.digests[escrow.parties.at(i)] != digest) return;
        }
        if (_fits(escrow, benches, amendment)) _takeOn(records, escrow, benches, escrowId, amendment);
        else records.agreed = encoded;
    }

    /// @notice Takes on the amend that is waiting, if the tranches now fit it.
    function retry(Records storage records, Escrow storage escrow, Forums.Benches storage benches, bytes32 escrowId)
        external
    {
        Amendment memory amendment = abi.decode(records.agreed, (Amendment));
        if (_fits(escrow, benches, amendment)) _takeOn(records, escrow, benches, escrowId, amendment);
    }

    function isWaiting(Records storage records) internal view returns (bool) {
        return records.agreed.length > 0;
    }

    function _takeOn(
        Records storage records,
        Escrow storage escrow,
        Forums.Benches storage benches,
        bytes32 escrowId,
        Amendment memory amendment
    ) private {
        Conditions memory conditions = amendment.conditions;
        Opening.storeDisputeClause(escrow, conditions);
        if (Forums.digestOf(amendment.forum) != benches.digest) benches.store(amendment.forum);
        Milestone[] memory milestones = _milestonesOf(amendment);
        for (uint256 i = 0; i < milestones.length; ++i) {
            Opening.schedule(escrow.tranches[milestones[i].id], conditions, milestones[i]);
        }
        escrow.termsDigest = keccak256(abi.encode(escrow.termsDigest, records.digests[escrow.payer]));

        for (uint256 i = 0; i < escrow.parties.length(); ++i) {
            delete records.digests[escrow.parties.at(i)];
        }
        delete records.agreed;
        emit Amended(escrowId, amendment.objectHash);
    }

    function _fits(Escrow storage escrow, Forums.Benches storage benches, Amendment memory amendment)
        private
        view
        returns (bool)
    {
        // A case keeps the forum that it began in.
        if (Forums.digestOf(amendment.forum) != benches.digest && _hasOpenCase(escrow)) return false;

        Milestone[] memory milestones = _milestonesOf(amendment);
        uint256 total = 0;
        uint256 merged = 0;
        for (uint256 i = 0; i < milestones.length; ++i) {
            Tranche storage tranche = escrow.tranches[milestones[i].id];
            if (!tranche.exists) merged += milestones[i].amount;
            else if (tranche.amount != milestones[i].amount) return false;
            total += milestones[i].amount;
        }
        bool hasMilestones = amendment.conditions.milestones.length > 0;
        return total == amendment.amount && (!hasMilestones || merged == escrow.tranches[NO_ID].amount);
    }

    function _hasOpenCase(Escrow storage escrow) private view returns (bool) {
        for (uint256 i = 0; i < escrow.milestones.length; ++i) {
            Tranche storage tranche = escrow.tranches[escrow.milestones[i]];
            if (Tranches.isDisputed(tranche) && !tranche.paid) return true;
        }
        return false;
    }

    function _milestonesOf(Amendment memory amendment) private pure returns (Milestone[] memory milestones) {
        if (amendment.conditions.milestones.length > 0) return amendment.conditions.milestones;
        milestones = new Milestone[](1);
        milestones[0] = Milestone(NO_ID, amendment.amount, UNSET, UNSET);
    }

    function _fixedDigest(Conditions memory conditions) private pure returns (bytes32) {
        bytes32[] memory ids = new bytes32[](conditions.milestones.length);
        for (uint256 i = 0; i < ids.length; ++i) {
            // An insertion sort, since the milestones' order means nothing.
            bytes32 id = conditions.milestones[i].id;
            uint256 place = i;
            for (; place > 0 && ids[place - 1] > id; --place) {
                ids[place] = ids[place - 1];
            }
            ids[place] = id;
        }
        bool hasClause = conditions.challengeWindow != UNSET;
        return keccak256(abi.encode(conditions.payer, conditions.provider, conditions.performanceBond, ids, hasClause));
    }
}
