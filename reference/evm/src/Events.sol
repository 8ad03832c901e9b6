// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Amendment, Forum} from "./IAnpRepairedEscrow.sol";
import {Claim, Directive, Role, Split, Terms} from "./Types.sol";

event Opened(bytes32 indexed escrowId, bytes32 indexed threadRef, Terms terms);

event Funded(bytes32 indexed escrowId, uint128 amount, uint128 missing);

event AdjustmentApproved(bytes32 indexed escrowId, bytes32 indexed milestone, uint128 amount);

event Adjusted(bytes32 indexed escrowId, bytes32 indexed milestone, uint128 amount);

event Asserted(bytes32 indexed escrowId, bytes32 indexed milestone, address indexed by, bytes objectHash, Claim claim);

event Disputed(bytes32 indexed escrowId, bytes32 indexed milestone, address indexed by, bytes objectHash);

event RulingAnchored(bytes32 indexed threadRef, address indexed by, bytes objectHash);

event SettlementApproved(bytes32 indexed escrowId, address indexed by, Directive outcome);

event SettlementAccepted(bytes32 indexed escrowId, address indexed by, Directive outcome);

event TranchePaid(bytes32 indexed escrowId, bytes32 indexed milestone);

event BondPosted(bytes32 indexed escrowId, bytes32 indexed bondId, address indexed owner, Role role, uint128 amount);

event BondSlashed(bytes32 indexed escrowId, bytes32 indexed bondId, address indexed harmed, uint128 harm);

event BondReleased(bytes32 indexed escrowId, bytes32 indexed bondId);

event StatusChallenged(bytes32 indexed escrowId, bytes32 indexed milestone, address indexed by);

event StatusResolved(bytes32 indexed escrowId, bytes32 indexed milestone, bool upheld);

event Credited(IERC20 indexed asset, address indexed account, uint256 amount);

event DeficitRecorded(IERC20 indexed asset, address indexed account, uint256 amount);

event Withdrawn(IERC20 indexed asset, address indexed account, uint256 amount);

// The rest are the repaired protocol's.

event ForumRecorded(bytes32 indexed escrowId, Forum forum);

event ExecuteRecorded(bytes32 indexed escrowId, address indexed by, bytes objectHash, uint48 until);

event WentLive(bytes32 indexed escrowId, bytes objectHash);

event Cancelled(bytes32 indexed escrowId, address indexed by);

event AmendRecorded(bytes32 indexed escrowId, address indexed by, Amendment amendment);

event Amended(bytes32 indexed escrowId, bytes objectHash);

event Voted(bytes32 indexed escrowId, bytes32 indexed milestone, address indexed by, bytes objectHash, Split split);

event Ruled(bytes32 indexed escrowId, bytes32 indexed milestone, bytes objectHash, Split split);

event Appealed(bytes32 indexed escrowId, bytes32 indexed milestone, address indexed by, bytes objectHash);
