// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {Basis, Claim, Role, Split} from "./Types.sol";

/// @notice An assert or a dispute. There is none while `by` is zero.
struct Record {
    address by;
    uint48 time;
    uint48 window; // how long an assert can be disputed. An amend does not change it
    bytes32 anchor; // the Keccak hash of the Object's tagged digest
    bytes32 bondId;
}

/// @notice A settlement that was accepted.
struct Payout {
    address sender;
    Basis basis;
    Split split;
}

enum TransitionKind {
    None,
    Dispute,
    Settlement
}

enum Review {
    Unchallenged,
    Challenged,
    Confirmed
}

/// @notice A tranche's latest dispute or settlement, under optimistic status enforcement (§6.5).
struct Transition {
    TransitionKind kind;
    Review review;
    address maker;
    uint48 time;
    address challenger;
    uint48 challengeEnd; // when an undecided challenge fails, or UNSET for never
}

struct Tranche {
    uint128 amount;
    uint48 due;
    uint48 challengeWindow;
    bool exists;
    bool paid;
    Claim claim;
    bool arbiterInDefault;
    uint128 feeDue; // the arbiter's fee at the time of the dispute, less what slashes have paid of it
    bool adjustmentApproved;
    uint128 approvedAmount;
    Record assertion;
    Record dispute;
    Transition transition;
    Payout pending;
}

/// @notice A bond. There is none while `owner` is zero. Read its worth with `Bonds.worth`.
struct Bond {
    address owner;
    Role role;
    bool staked;
    uint64 generation; // of its owner's ArbiterStake
    uint128 amount;
    bytes32 milestone; // what it is staked on
}

/// @notice The sum of one account's arbiter bonds. Starting a new generation empties them all without a
/// loop, so an arbiter cannot make its slashing run out of gas by posting many.
struct ArbiterStake {
    uint128 total;
    uint64 generation;
}

struct Escrow {
    bytes32 threadRef;
    bytes32 termsDigest;
    IERC20 asset;
    uint48 challengeWindow;
    uint48 rulingWindow;
    address payer; // zero until it is opened
    uint16 bondBps;
    bool smallClaims;
    uint32 defaults; // tranches on which the first arbiter is in default
    address provider;
    uint32 unpaidTranches;
    address firstArbiter; // zero if the contract cannot tell
    Split formula;
    uint128 missing;
    uint128 bonded;
    uint128 bondFloor;
    uint128 arbiterFee;
    uint128 performanceBondDue;
    bytes32 performanceBondId;
    EnumerableSet.AddressSet parties;
    EnumerableSet.AddressSet arbiters;
    bytes32[] milestones; // the keys of `tranches`: NO_ID alone if there are no milestones, or they were merged
    mapping(bytes32 milestone => Tranche) tranches;
    mapping(bytes32 bondId => Bond) bonds;
    mapping(address owner => ArbiterStake) arbiterStakes;
    mapping(bytes32 milestone => uint256) assentRound;
    mapping(bytes32 milestone => mapping(address party => bytes32)) assents;
}
