// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EscrowBase} from "../../src/EscrowBase.sol";
import {Amendment, Forum} from "../../src/IAnpRepairedEscrow.sol";
import {Basis, Directive, Profile, Split, Terms, UNSET} from "../../src/Types.sol";
import {Deal} from "./Deal.sol";
import {Market} from "./Market.sol";
import {RepairedDeal} from "./RepairedDeal.sol";

/// @notice The same market on the repaired escrow, with its added calls.
contract RepairedMarket is Market, RepairedDeal {
    /// @notice What the arbiters have been credited by `rule`.
    uint256 public fees;

    constructor(uint48 statusWindow) Market(statusWindow) {}

    function claim(uint256 seed) public override seeded(seed) {
        (bytes32 id,) = _aTranche();
        bytes memory record = abi.encodeCall(repaired.recordExecute, (id, EXECUTE, uint48(block.timestamp) + WINDOW));
        _send(BUYER, id, record);
        _send(SELLER, id, record);
        super.claim(seed);
    }

    function cancel(uint256 seed) external seeded(seed) {
        bytes32 id = _anEscrow();
        // A cancel ends its escrow, so most runs should go without.
        if (_below(4) == 0) _send(_cast[_below(2)], id, abi.encodeCall(repaired.cancel, (id)));
        _send(STRANGER, id, abi.encodeCall(repaired.reclaimBond, (id, _aBond())));
    }

    function amend(uint256 seed) external seeded(seed) {
        bytes32 id = _anEscrow();
        Terms memory terms = _termsOf(uint256(id));
        terms.conditions.arbiterFee = uint128(_below(20_000));
        terms.conditions.challengeWindow = uint48(_below(2 * WINDOW));
        Amendment memory amendment = Amendment("amend", terms.amount, terms.conditions, _forumOf(terms));
        _send(BUYER, id, abi.encodeCall(repaired.recordAmend, (id, amendment)));
        _send(SELLER, id, abi.encodeCall(repaired.recordAmend, (id, amendment)));
    }

    /// @notice Takes a case some way towards its payment.
    function rule(uint256 seed) external seeded(seed) {
        Directive memory outcome = _aDirective(Basis.Ruling);
        bytes32 id = outcome.escrowId;
        _wait(EVIDENCE_WINDOW);
        bytes memory vote = abi.encodeCall(repaired.recordVote, (id, outcome.milestone, RULING, outcome.split));
        _send(ARBITER, id, vote);
        if (_below(2) == 0) {
            _send(SELLER, id, abi.encodeCall(repaired.recordAppeal, (id, outcome.milestone, "appeal")));
        }
        _send(PANEL, id, vote);
        _send(STRANGER, id, vote);
        _wait(APPEAL_WINDOW);

        uint256 before = _owedToArbiters();
        _send(ARBITER, id, abi.encodeCall(repaired.slashBond, (id, _aBond(), outcome, 100, _cast[_below(2)])));
        if (_below(4) > 0) _send(BUYER, id, abi.encodeCall(repaired.settle, (id, outcome)));
        _wait(repaired.STATUS_WINDOW() == UNSET ? 0 : repaired.STATUS_WINDOW());
        _send(BUYER, id, abi.encodeCall(repaired.finalizeStatus, (id, outcome.milestone)));
        fees += _owedToArbiters() - before;
    }

    function _open(bytes32 id, Terms memory terms) internal override {
        repaired.openWithForum(id, terms, _forumOf(terms));
    }

    function _newEscrow(Profile memory profile) internal override(Deal, RepairedDeal) returns (EscrowBase) {
        return RepairedDeal._newEscrow(profile);
    }

    function _owedToArbiters() private view returns (uint256) {
        return repaired.owedTo(ARBITER, token) + repaired.owedTo(PANEL, token);
    }

    /// @dev A panel of two leaves an odd unit of the fee.
    function _forumOf(Terms memory terms) private pure returns (Forum memory forum) {
        forum = _forum();
        forum.panel = new address[](2);
        forum.panel[0] = PANEL;
        forum.panel[1] = STRANGER;
        forum.timeoutDefault = Split(3333, 6667, 0);
        if (terms.conditions.smallClaims) forum.rulingDeadline = UNSET;
    }
}
