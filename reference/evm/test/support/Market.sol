// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EscrowBase} from "../../src/EscrowBase.sol";
import {Cancelled, TranchePaid} from "../../src/Events.sol";
import {Basis, Claim, Directive, Milestone, NO_ID, Role, Split, Terms, UNSET} from "../../src/Types.sol";
import {Deal} from "./Deal.sol";
import {PlainToken} from "./Tokens.sol";
import {IVm, VM} from "./Vm.sol";

/// @notice Makes random calls on three escrows at once, and keeps its own tally of what they did.
/// @dev Senders and bonds mostly fit the call, or few would be accepted. The order is the fuzzer's.
contract Market is Deal {
    uint256 public constant ESCROWS = 3;

    /// @notice By the token's word: what came in during calls on an escrow.
    mapping(bytes32 escrowId => uint256) public deposited;
    /// @notice What became owed to anyone during calls on an escrow.
    mapping(bytes32 escrowId => uint256) public credited;
    mapping(bytes32 escrowId => bool) public cancelled;
    uint256 public payments;
    bool public paidTwice;

    mapping(bytes32 escrowId => mapping(bytes32 milestone => bool)) private _paid;
    address[6] internal _cast = [BUYER, SELLER, ARBITER, PANEL, STRANGER, BURNED];
    uint256 private _seed;
    bytes32 private _lastEscrow;
    bytes32 private _lastMilestone;

    constructor(uint48 statusWindow) {
        _deploy(new PlainToken(), statusWindow, 1250);
        for (uint256 i = 0; i < ESCROWS; ++i) {
            _open(bytes32(i), _termsOf(i));
            _send(BUYER, bytes32(i), abi.encodeCall(escrow.fund, (bytes32(i), 1_000_003)));
        }
    }

    modifier seeded(uint256 seed) {
        _seed = uint256(keccak256(abi.encode(seed, _seed)));
        _;
    }

    function wait(uint256 seed) external seeded(seed) {
        VM.warp(block.timestamp + _below(WINDOW / 4));
    }

    function post(uint256 seed) external seeded(seed) {
        Role role = Role(_below(6));
        _postAs(role == Role.Performance ? SELLER : _cast[_below(5)], _anEscrow(), role);
    }

    function adjust(uint256 seed) external seeded(seed) {
        (bytes32 id, bytes32 milestone) = _aTranche();
        uint128 amount = uint128(_below(2_000_000));
        _send(SELLER, id, abi.encodeCall(escrow.approveAdjustment, (id, milestone, amount)));
        _send(BUYER, id, abi.encodeCall(escrow.adjust, (id, milestone, amount)));
    }

    function claim(uint256 seed) public virtual seeded(seed) {
        (bytes32 id, bytes32 milestone) = _aTranche();
        address party = _cast[_below(2)];
        bytes32 bond = _postAs(party, id, Role.Asserter);
        _send(party, id, abi.encodeCall(escrow.recordAssert, (id, milestone, ASSERT, Claim(_below(2)), bond)));
    }

    function dispute(uint256 seed) external seeded(seed) {
        (bytes32 id, bytes32 milestone) = _aTranche();
        address party = _cast[_below(2)];
        bytes32 bond = _postAs(party, id, Role.Challenger);
        _send(party, id, abi.encodeCall(escrow.recordDispute, (id, milestone, DISPUTE, bond)));
    }

    function settle(uint256 seed) external seeded(seed) {
        Directive memory outcome = _aDirective(Basis(_below(4)));
        bytes32 id = outcome.escrowId;
        if (outcome.basis == Basis.MutualSettlement && _below(3) == 0) {
            _send(BUYER, id, abi.encodeCall(escrow.approveSettlement, (id, outcome)));
            _send(SELLER, id, abi.encodeCall(escrow.approveSettlement, (id, outcome)));
        }
        // Everyone tries, so whatever is accepted is also tried again.
        for (uint256 i = 0; i < 4; ++i) {
            _send(_cast[i], id, abi.encodeCall(escrow.settle, (id, outcome)));
        }
    }

    function slash(uint256 seed) external seeded(seed) {
        Directive memory outcome = _aDirective(Basis.Ruling);
        bytes32 id = outcome.escrowId;
        uint128 harm = uint128(_below(5000));
        _send(ARBITER, id, abi.encodeCall(escrow.slashBond, (id, _aBond(), outcome, harm, _cast[_below(2)])));
    }

    function release(uint256 seed) external seeded(seed) {
        bytes32 id = _anEscrow();
        _send(_cast[_below(5)], id, abi.encodeCall(escrow.releaseBond, (id, _aBond())));
    }

    function review(uint256 seed) external seeded(seed) {
        (bytes32 id, bytes32 milestone) = _aTranche();
        _send(_cast[_below(5)], id, abi.encodeCall(escrow.challengeStatus, (id, milestone, _aBond())));
        _send(_cast[2 + _below(2)], id, abi.encodeCall(escrow.resolveStatus, (id, milestone, _below(2) == 0)));
        _send(STRANGER, id, abi.encodeCall(escrow.finalizeStatus, (id, milestone)));
        _send(STRANGER, id, abi.encodeCall(escrow.finalizeStatus, (id, milestone)));
    }

    function withdraw(uint256 seed) external seeded(seed) {
        address account = _cast[_below(5)];
        uint256 due = escrow.owedTo(account, token);
        VM.assertEq(_withdraw(account), due);
        escrow.burn(token);
    }

    function contracts() external view returns (EscrowBase, PlainToken) {
        return (escrow, token);
    }

    function owed() public view returns (uint256 total) {
        for (uint256 i = 0; i < _cast.length; ++i) {
            total += escrow.owedTo(_cast[i], token);
        }
    }

    function _open(bytes32 id, Terms memory terms) internal virtual {
        escrow.open(id, terms);
    }

    function _send(address sender, bytes32 id, bytes memory data) internal {
        uint256 balanceBefore = token.balanceOf(address(escrow));
        uint256 owedBefore = owed();
        VM.recordLogs();
        VM.prank(sender);
        // solhint-disable-next-line avoid-low-level-calls
        (bool accepted, bytes memory refusal) = address(escrow).call(data);
        IVm.Log[] memory logs = VM.getRecordedLogs();
        // A panic would be arithmetic gone wrong, passing for a refusal.
        assert(accepted || bytes4(refusal) != bytes4(keccak256("Panic(uint256)")));
        if (!accepted) return;

        deposited[id] += token.balanceOf(address(escrow)) - balanceBefore;
        credited[id] += owed() - owedBefore;
        for (uint256 i = 0; i < logs.length; ++i) {
            if (logs[i].topics[0] == Cancelled.selector) {
                paidTwice = paidTwice || cancelled[id];
                cancelled[id] = true;
            }
            if (logs[i].topics[0] != TranchePaid.selector) continue;
            paidTwice = paidTwice || cancelled[id] || _paid[id][logs[i].topics[2]];
            _paid[id][logs[i].topics[2]] = true;
            ++payments;
        }
    }

    function _postAs(address owner, bytes32 id, Role role) private returns (bytes32 bond) {
        bond = _aBond();
        _send(owner, id, abi.encodeCall(escrow.postBond, (id, bond, role, uint128(_below(20_000)), token)));
    }

    /// @dev The first escrow is plain, the second has milestones, and the third is under small claims.
    function _termsOf(uint256 index) internal view returns (Terms memory terms) {
        terms = _terms(1_000_003);
        terms.conditions.bondBps = 10;
        terms.conditions.arbiterFee = 9001;
        if (index == 1) {
            terms.conditions.milestones = new Milestone[](3);
            terms.conditions.milestones[0] = Milestone(bytes32(uint256(1)), 1, UNSET, UNSET);
            terms.conditions.milestones[1] = Milestone(bytes32(uint256(2)), 333_335, UNSET, WINDOW / 2);
            terms.conditions.milestones[2] = Milestone(bytes32(uint256(3)), 666_667, WINDOW, UNSET);
        } else if (index == 2) {
            terms.conditions.smallClaims = true;
            terms.conditions.formula = Split(3333, 6667, 0);
        }
    }

    function _aDirective(Basis basis) internal returns (Directive memory outcome) {
        uint16[3] memory shares = [0, 3333, 10_000];
        outcome = _directive(basis, shares[_below(3)], _below(3) == 0 ? 77 : 0);
        (outcome.escrowId, outcome.milestone) = _aTranche();
    }

    /// @dev Mostly the same as last time, since a ruling is paid only after several calls on one tranche.
    function _aTranche() internal returns (bytes32 id, bytes32 milestone) {
        if (_below(4) == 0) {
            _lastEscrow = _anEscrow();
            _lastMilestone = uint256(_lastEscrow) == 1 ? bytes32(_below(4)) : NO_ID;
        }
        return (_lastEscrow, _lastMilestone);
    }

    function _anEscrow() internal returns (bytes32) {
        return bytes32(_below(ESCROWS));
    }

    function _aBond() internal returns (bytes32) {
        return bytes32(1 + _below(24));
    }

    function _below(uint256 bound) internal returns (uint256) {
        _seed = uint256(keccak256(abi.encode(_seed)));
        return _seed % bound;
    }
}
