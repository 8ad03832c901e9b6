// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IAnpEscrow} from "./IAnpEscrow.sol";
import {Conditions, Split, Terms} from "./Types.sol";

/// @notice Who may rule, and by when (§9.2). There is no forum if `rulingDeadline` is UNSET.
struct Forum {
    address arbiter; // zero if the clause names none
    address[] pool;
    uint16 seats; // how many are drawn from the pool
    address[] panel;
    uint48 evidenceWindow;
    uint48 rulingDeadline;
    uint48 appealWindow; // UNSET if appeals are not allowed
    Split timeoutDefault;
}

/// @notice An amend, and all that follows from it for the escrow (§7.4).
struct Amendment {
    bytes objectHash;
    uint128 amount;
    Conditions conditions;
    Forum forum;
}

/// @title The escrow and bond contract of the repaired protocol
/// @notice It learns only from calls that accounts send. docs/findings/repaired.md gives every precondition.
/// `open` opens an escrow with no forum, and `recordRuling` has no use, since no anchor is read.
interface IAnpRepairedEscrow is IAnpEscrow {
    /// @notice Opens an escrow as `open` does, and records its forum (§9.2).
    function openWithForum(bytes32 escrowId, Terms calldata terms, Forum calldata forum) external;

    /// @notice A party records the execute, until it would go void (§7.4). Once all have, the escrow is live.
    function recordExecute(bytes32 escrowId, bytes calldata objectHash, uint48 until) external;

    /// @notice A party ends an escrow that is not live. The payer is refunded, and every bond is free (§7.4).
    function cancel(bytes32 escrowId) external;

    /// @notice Credits to its owner a bond that `cancel` freed (§10.3). Anyone may call it.
    /// @dev A contract whose `cancel` credits the bonds itself may always refuse.
    function reclaimBond(bytes32 escrowId, bytes32 bondId) external;

    /// @notice A party records an amend (§7.4). It takes effect once all have, and the tranches fit it.
    function recordAmend(bytes32 escrowId, Amendment calldata amendment) external;

    /// @notice A member of the sitting bench votes for a ruling (§9.4). This is the harness's `record.ruling`.
    function recordVote(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, Split calldata split) external;

    /// @notice A party takes a ruling to the panel, once (§9.4).
    function recordAppeal(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash) external;
}
