// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

// Stands for a time or a window that the terms leave out. Zero would not do: it is a valid window.
uint48 constant UNSET = type(uint48).max;

// Stands for no milestone and no bond.
bytes32 constant NO_ID = 0;

uint256 constant WHOLE_BPS = 10_000;

/// @notice The four paths that entitle a payment (§6.2.1).
enum Basis {
    Ruling,
    UncontestedAssertion,
    MutualSettlement,
    FormulaSplit
}

/// @notice What an assert says of the provider's work (§9.4).
enum Claim {
    Completion,
    NonPerformance
}

/// @notice What a bond answers for (§10.3).
enum Role {
    Performance,
    Asserter,
    Challenger,
    Arbiter,
    Notary,
    Watcher
}

/// @notice The choices that the specification leaves to a ledger profile (§6.5, §10.3).
struct Profile {
    uint48 statusWindow; // UNSET without optimistic status enforcement
    uint16 burnBps;
}

/// @notice How a tranche divides. The penalty comes on top, from the performance bond.
struct Split {
    uint16 releaseBps;
    uint16 refundBps;
    uint16 penaltyBps;
}

/// @notice The numbers on which an escrow pays (§6.2.1).
struct Directive {
    bytes32 escrowId;
    Basis basis;
    Split split;
    bytes32 milestone;
    bytes basisAnchor; // a tagged digest, which is only ever compared (§6.5)
}

/// @notice A party's DID, and the account bound to it (§10.3).
struct Party {
    string did;
    address account;
}

/// @notice One tranche (§7.3). Where `due` or `challengeWindow` is UNSET, it has the escrow's.
struct Milestone {
    bytes32 id;
    uint128 amount;
    uint48 due;
    uint48 challengeWindow;
}

/// @notice The contract's copy of the agreed terms. Times and windows are in seconds, or UNSET.
struct Conditions {
    address payer;
    address provider;
    uint128 performanceBond;
    uint48 due;
    Milestone[] milestones;
    uint48 challengeWindow;
    uint16 bondBps;
    uint128 bondFloor;
    uint128 arbiterFee;
    address[] arbiters; // all who could come to rule, with the clause's own first
    bool drawn; // the first arbiter is drawn from a pool, so the contract cannot tell who it is
    uint48 rulingWindow; // the evidence window plus the ruling deadline
    bool smallClaims;
    Split formula; // read only under small claims
}

/// @notice The arguments of §10.1's `escrow.open`.
struct Terms {
    bytes32 threadRef;
    bytes termsHash;
    Party[] parties;
    uint128 amount;
    IERC20 asset;
    Conditions conditions;
}
