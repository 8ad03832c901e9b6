// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Claim, Directive, Role, Terms} from "./Types.sol";

/// @title The escrow and bond contract of ANP v0.3 (§10.1)
/// @notice A refused call reverts. Deposits are taken from the sender with `transferFrom`.
/// A `milestone` or a `bondId` of zero names none. docs/reference/settlement.md gives every precondition.
interface IAnpEscrow {
    /// @notice Records an escrow's bindings and conditions (§10.1). No money moves.
    /// @dev Anyone may take any unused id, so check what was opened before you deposit.
    function open(bytes32 escrowId, Terms calldata terms) external;

    /// @notice The payer deposits part or all of what is missing (§7.4).
    function fund(bytes32 escrowId, uint128 amount) external;

    /// @notice The provider lets the payer adjust a tranche to `amount`, once (§7.4).
    function approveAdjustment(bytes32 escrowId, bytes32 milestone, uint128 amount) external;

    /// @notice The payer sets a tranche to `amount`, and deposits or is refunded the difference (§10.1).
    function adjust(bytes32 escrowId, bytes32 milestone, uint128 amount) external;

    /// @notice A party stakes a bond on a claim, and starts the challenge window (§9.4).
    function recordAssert(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, Claim claim, bytes32 bondId)
        external;

    /// @notice Another party stakes a bond against that claim, and freezes the tranche (§6.2.1, §9.4).
    function recordDispute(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, bytes32 bondId) external;

    /// @notice Anchors a ruling of a Thread, by which an arbiter shows that it kept its deadline (§9.4).
    /// @dev Open to all, as anchoring is (§6.2). An anchor can excuse an arbiter, and never moves money.
    function recordRuling(bytes32 threadRef, bytes calldata objectHash) external;

    /// @notice A party assents to one mutual settlement (§6.2.1).
    function approveSettlement(bytes32 escrowId, Directive calldata outcome) external;

    /// @notice Pays by a directive whose basis holds (§6.2.1), at once or after the status window (§6.5).
    function settle(bytes32 escrowId, Directive calldata outcome) external;

    /// @notice Deposits a bond in the escrow's asset (§10.3).
    function postBond(bytes32 escrowId, bytes32 bondId, Role role, uint128 amount, IERC20 asset) external;

    /// @notice An arbiter compensates `harmed` from a bond, by a ruling (§10.3).
    function slashBond(bytes32 escrowId, bytes32 bondId, Directive calldata outcome, uint128 harm, address harmed)
        external;

    /// @notice Returns to its owner a bond that answers for nothing more (§10.3).
    function releaseBond(bytes32 escrowId, bytes32 bondId) external;

    /// @notice A party or a bonded watcher objects to a pending dispute or settlement (§6.5).
    function challengeStatus(bytes32 escrowId, bytes32 milestone, bytes32 bondId) external;

    /// @notice An arbiter decides that objection (§6.5).
    function resolveStatus(bytes32 escrowId, bytes32 milestone, bool upheld) external;

    /// @notice Pays a pending settlement that has become final (§6.5).
    function finalizeStatus(bytes32 escrowId, bytes32 milestone) external;

    /// @notice Transfers to the sender all that it has been paid in `asset`.
    function withdraw(IERC20 asset) external;

    /// @notice Sends what was forfeited for burning (§10.3) out of the contract. Anyone may call it.
    function burn(IERC20 asset) external;
}
