// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {Math} from "@openzeppelin/contracts/utils/math/Math.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import "./Errors.sol" as Errors;
import {EscrowBase} from "./EscrowBase.sol";
import "./Events.sol" as Events;
import {IAnpEscrow} from "./IAnpEscrow.sol";
import {Amendment, Forum, IAnpRepairedEscrow} from "./IAnpRepairedEscrow.sol";
import {Assents} from "./lib/Assents.sol";
import {Bonds} from "./lib/Bonds.sol";
import {Tranches} from "./lib/Tranches.sol";
import {Amendments} from "./repaired/Amendments.sol";
import {Cases} from "./repaired/Cases.sol";
import {Executions} from "./repaired/Executions.sol";
import {Forums} from "./repaired/Forums.sol";
import {Waivers} from "./repaired/Waivers.sol";
import {Escrow, Review, Tranche, Transition} from "./State.sol";
import {Basis, Claim, Directive, Profile, Role, Split, Terms, UNSET} from "./Types.sol";

/// @title The escrow of ANP v0.3, with the repairs of docs/findings/repaired.md
/// @notice UNAUDITED. It follows a proposal for the next draft, and no published specification.
/// @dev An override relies on the guard against re-entry in `super`. Nothing around that calls a token.
contract AnpRepairedEscrow is IAnpRepairedEscrow, EscrowBase {
    using Amendments for Amendments.Records;
    using Cases for Cases.Case;
    using EnumerableSet for EnumerableSet.AddressSet;
    using Executions for Executions.Execution;
    using Tranches for Tranche;
    using Waivers for Waivers.Register;

    mapping(bytes32 escrowId => Executions.Execution) private _executions;
    mapping(bytes32 escrowId => Amendments.Records) private _amendments;
    mapping(bytes32 escrowId => Waivers.Register) private _waivers;
    mapping(bytes32 escrowId => Forums.Benches) private _forums;
    mapping(bytes32 escrowId => mapping(bytes32 milestone => Cases.Case)) private _cases;

    constructor(Profile memory profile) EscrowBase(profile) {}

    /// @inheritdoc IAnpRepairedEscrow
    function openWithForum(bytes32 escrowId, Terms calldata terms, Forum calldata forum) external {
        open(escrowId, terms);
        Amendments.openForum(_forums[escrowId], _escrows[escrowId], escrowId, forum);
    }

    /// @inheritdoc IAnpRepairedEscrow
    function recordExecute(bytes32 escrowId, bytes calldata objectHash, uint48 until) external nonReentrant {
        Escrow storage escrow = _findFunded(escrowId);
        _requireParty(escrow);
        _executions[escrowId].record(escrow, escrowId, objectHash, until);
    }

    /// @inheritdoc IAnpRepairedEscrow
    function cancel(bytes32 escrowId) external nonReentrant {
        Escrow storage escrow = _find(escrowId);
        _requireParty(escrow);
        _executions[escrowId].cancel(escrow, _accounts, escrowId);
    }

    /// @inheritdoc IAnpRepairedEscrow
    function reclaimBond(bytes32 escrowId, bytes32 bondId) public nonReentrant {
        require(_isFreed(escrowId, bondId), Errors.BondNotFreed());
        // A cancelled escrow has no unpaid tranche and no default, so this cannot be refused.
        Bonds.release(_escrows[escrowId], _accounts, bondId);
        emit Events.BondReleased(escrowId, bondId);
    }

    /// @inheritdoc IAnpRepairedEscrow
    function recordAmend(bytes32 escrowId, Amendment calldata amendment) external nonReentrant {
        Escrow storage escrow = _find(escrowId);
        _requireParty(escrow);
        _amendments[escrowId].record(escrow, _forums[escrowId], escrowId, amendment);
    }

    /// @inheritdoc IAnpRepairedEscrow
    function recordVote(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, Split calldata split)
        external
        nonReentrant
    {
        require(!_find(escrowId).smallClaims, Errors.NoForum());
        uint48 disputeTime = _findDisputed(_escrows[escrowId], milestone).dispute.time;
        bool made = _cases[escrowId][milestone].vote(_forums[escrowId], disputeTime, keccak256(objectHash), split);
        emit Events.Voted(escrowId, milestone, msg.sender, objectHash, split);
        if (made) emit Events.Ruled(escrowId, milestone, objectHash, split);
    }

    /// @inheritdoc IAnpRepairedEscrow
    function recordAppeal(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash) external nonReentrant {
        Escrow storage escrow = _find(escrowId);
        _requireParty(escrow);
        _findDisputed(escrow, milestone);
        _cases[escrowId][milestone].appeal(_forums[escrowId]);
        emit Events.Appealed(escrowId, milestone, msg.sender, objectHash);
    }

    /// @notice Always refused: a ruling counts only by `recordVote`.
    function recordRuling(bytes32, bytes calldata) external pure {
        revert Errors.ReadsNoAnchor();
    }

    /// @notice Whether every party has recorded the same execute (§7.4). Do no work before then.
    function isLive(bytes32 escrowId) external view returns (bool) {
        return _executions[escrowId].live;
    }

    /// @inheritdoc IAnpEscrow
    function open(bytes32 escrowId, Terms calldata terms) public override(EscrowBase, IAnpEscrow) {
        super.open(escrowId, terms);
        _amendments[escrowId].fix(terms.conditions);
    }

    /// @inheritdoc IAnpEscrow
    function adjust(bytes32 escrowId, bytes32 milestone, uint128 amount) public override(EscrowBase, IAnpEscrow) {
        require(!_escrows[escrowId].tranches[milestone].isAsserted(), Errors.AlreadyAsserted());
        _requireNoWaiver(escrowId, milestone);
        super.adjust(escrowId, milestone, amount);
        _retryAmend(escrowId);
    }

    /// @inheritdoc IAnpEscrow
    function recordAssert(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, Claim claim, bytes32 bondId)
        public
        override(EscrowBase, IAnpEscrow)
    {
        require(_executions[escrowId].live, Errors.NotLive());
        _requireNoWaiver(escrowId, milestone);
        super.recordAssert(escrowId, milestone, objectHash, claim, bondId);
        _retryAmend(escrowId);
    }

    /// @inheritdoc IAnpEscrow
    function recordDispute(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, bytes32 bondId)
        public
        override(EscrowBase, IAnpEscrow)
    {
        _requireNoWaiver(escrowId, milestone);
        super.recordDispute(escrowId, milestone, objectHash, bondId);
    }

    /// @inheritdoc IAnpEscrow
    function approveSettlement(bytes32 escrowId, Directive calldata outcome) public override(EscrowBase, IAnpEscrow) {
        super.approveSettlement(escrowId, outcome);
        _waivers[escrowId].note(_escrows[escrowId], outcome);
    }

    /// @inheritdoc IAnpEscrow
    function settle(bytes32 escrowId, Directive calldata outcome) public override(EscrowBase, IAnpEscrow) {
        super.settle(escrowId, outcome);
        _retryAmend(escrowId);
    }

    /// @inheritdoc IAnpEscrow
    function postBond(bytes32 escrowId, bytes32 bondId, Role role, uint128 amount, IERC20 asset)
        public
        override(EscrowBase, IAnpEscrow)
    {
        if (_isFreed(escrowId, bondId)) reclaimBond(escrowId, bondId);
        super.postBond(escrowId, bondId, role, amount, asset);
        if (_executions[escrowId].cancelled) _executions[escrowId].postedAfterCancel[bondId] = true;
    }

    /// @inheritdoc IAnpEscrow
    function releaseBond(bytes32 escrowId, bytes32 bondId) public override(EscrowBase, IAnpEscrow) {
        require(!_isFreed(escrowId, bondId), Errors.BondFreed());
        super.releaseBond(escrowId, bondId);
    }

    /// @inheritdoc IAnpEscrow
    function challengeStatus(bytes32 escrowId, bytes32 milestone, bytes32 bondId)
        public
        override(EscrowBase, IAnpEscrow)
    {
        super.challengeStatus(escrowId, milestone, bondId);
        Escrow storage escrow = _escrows[escrowId];
        uint48 end = uint48(Math.min(block.timestamp + escrow.challengeWindow, UNSET));
        escrow.tranches[milestone].transition.challengeEnd = end;
    }

    /// @inheritdoc IAnpEscrow
    function resolveStatus(bytes32 escrowId, bytes32 milestone, bool upheld) public override(EscrowBase, IAnpEscrow) {
        Tranche storage tranche = _escrows[escrowId].tranches[milestone];
        uint48 end = tranche.transition.challengeEnd;
        super.resolveStatus(escrowId, milestone, upheld);
        require(block.timestamp < end, Errors.WindowClosed());
        if (!tranche.isDisputed()) _cases[escrowId][milestone].drop();
        _retryAmend(escrowId);
    }

    /// @inheritdoc IAnpEscrow
    function finalizeStatus(bytes32 escrowId, bytes32 milestone) public override(EscrowBase, IAnpEscrow) {
        super.finalizeStatus(escrowId, milestone);
        _retryAmend(escrowId);
    }

    function _payFee(bytes32 escrowId, bytes32 milestone, address, uint128 fee) internal override {
        _cases[escrowId][milestone].payVoters(_accounts, _escrows[escrowId].asset, fee);
    }

    /// @dev Any party may send any basis, so that nobody can hold up a payment by staying away (§6.2.1).
    function _checkBasis(Escrow storage escrow, Directive calldata outcome) internal view override {
        if (outcome.basis == Basis.Ruling) {
            if (!escrow.arbiters.contains(msg.sender)) _requireParty(escrow);
            return _checkSlash(escrow, outcome);
        }
        _requireParty(escrow);
        _waivers[outcome.escrowId].requireNoOther(escrow, outcome);
        if (outcome.basis == Basis.MutualSettlement) return Assents.requireAll(escrow, outcome);

        Tranche storage tranche = Tranches.find(escrow, outcome.milestone);
        if (outcome.basis == Basis.UncontestedAssertion) return _checkUncontested(tranche, outcome);
        if (escrow.smallClaims) return _checkFormula(escrow, tranche, outcome, escrow.formula);

        Forums.Benches storage forum = _forums[outcome.escrowId];
        _checkFormula(escrow, tranche, outcome, forum.timeoutDefault);
        Forums.Turn turn = _cases[outcome.escrowId][outcome.milestone].turnOf(forum, tranche.dispute.time);
        require(turn == Forums.Turn.TimedOut, Errors.NotTimedOut());
    }

    function _checkSlash(Escrow storage escrow, Directive calldata outcome) internal view override {
        _requireNoWaiver(outcome.escrowId, outcome.milestone);
        _requireFinalDispute(escrow, escrow.tranches[outcome.milestone]);
        _cases[outcome.escrowId][outcome.milestone].requireFinalRuling(_forums[outcome.escrowId], outcome);
    }

    function _isInTimeToDispute(Escrow storage, Tranche storage tranche) internal view override returns (bool) {
        return block.timestamp < tranche.windowEnd();
    }

    /// @dev A challenge that no arbiter decides in time fails (§6.5).
    function _isFinal(Escrow storage, Transition storage transition) internal view override returns (bool) {
        if (transition.review == Review.Challenged) return block.timestamp >= transition.challengeEnd;
        return transition.review == Review.Confirmed || block.timestamp >= uint256(transition.time) + STATUS_WINDOW;
    }

    /// @dev The first turn was the arbiter's own, so the case shows whether it ruled in time (§9.4).
    function _isArbiterInDefault(Escrow storage escrow, bytes32 milestone, Directive calldata outcome)
        internal
        view
        override
        returns (bool)
    {
        Forums.Benches storage forum = _forums[outcome.escrowId];
        if (escrow.firstArbiter == address(0) || escrow.firstArbiter != forum.arbiter) return false;
        return _cases[outcome.escrowId][milestone].hasFirstTurnLapsed(forum, escrow.tranches[milestone].dispute.time);
    }

    /// @dev Follows each call that can resize, merge or pay a tranche, or undo a dispute. No other makes an amend fit.
    function _retryAmend(bytes32 escrowId) private {
        Amendments.Records storage records = _amendments[escrowId];
        if (records.isWaiting()) records.retry(_escrows[escrowId], _forums[escrowId], escrowId);
    }

    function _requireNoWaiver(bytes32 escrowId, bytes32 milestone) private view {
        _waivers[escrowId].requireNone(_escrows[escrowId], milestone);
    }

    function _isFreed(bytes32 escrowId, bytes32 bondId) private view returns (bool) {
        return _executions[escrowId].hasFreed(_escrows[escrowId], bondId);
    }

    function _findDisputed(Escrow storage escrow, bytes32 milestone) private view returns (Tranche storage tranche) {
        tranche = Tranches.find(escrow, milestone);
        require(!tranche.paid, Errors.AlreadyPaid());
        require(tranche.isDisputed(), Errors.NotDisputed());
    }
}
