// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import "./Errors.sol" as Errors;
import {EscrowBase} from "./EscrowBase.sol";
import "./Events.sol" as Events;
import {IAnpEscrow} from "./IAnpEscrow.sol";
import {Assents} from "./lib/Assents.sol";
import {Rulings} from "./lib/Rulings.sol";
import {Tranches} from "./lib/Tranches.sol";
import {Vault} from "./lib/Vault.sol";
import {Escrow, Review, Tranche, Transition} from "./State.sol";
import {Basis, Directive, Profile} from "./Types.sol";

/// @title The escrow of ANP v0.3, as the text has it
/// @notice UNAUDITED. It also strands money by design, because v0.3 does: if an arbiter or an asserter
/// vanishes, only the assent of all parties frees the tranche. See docs/findings/findings.md.
contract AnpEscrow is EscrowBase {
    using Tranches for Tranche;
    using Vault for Vault.Accounts;

    mapping(bytes32 threadRef => Rulings.Anchors) private _rulings;

    constructor(Profile memory profile) EscrowBase(profile) {}

    /// @inheritdoc IAnpEscrow
    function recordRuling(bytes32 threadRef, bytes calldata objectHash) public virtual nonReentrant {
        Rulings.record(_rulings[threadRef], keccak256(objectHash));
        emit Events.RulingAnchored(threadRef, msg.sender, objectHash);
    }

    function _checkBasis(Escrow storage escrow, Directive calldata outcome) internal view override {
        if (outcome.basis == Basis.MutualSettlement) {
            _requireParty(escrow);
            Assents.requireAll(escrow, outcome);
            return;
        }
        Tranche storage tranche = Tranches.find(escrow, outcome.milestone);
        if (outcome.basis == Basis.UncontestedAssertion) {
            _checkUncontested(tranche, outcome);
            require(msg.sender == tranche.assertion.by, Errors.NotAsserter());
        } else if (outcome.basis == Basis.Ruling) {
            _checkRuling(escrow, tranche);
        } else {
            require(escrow.smallClaims, Errors.WrongBasis());
            _checkFormula(escrow, tranche, outcome, escrow.formula);
        }
    }

    function _checkSlash(Escrow storage escrow, Directive calldata outcome) internal view override {
        _requireFinalDispute(escrow, escrow.tranches[outcome.milestone]);
    }

    /// @dev The formula path of §6.2.1 asks of a dispute only a party and a bond, so there it may be late.
    function _isInTimeToDispute(Escrow storage escrow, Tranche storage tranche) internal view override returns (bool) {
        return escrow.smallClaims || block.timestamp < tranche.windowEnd();
    }

    /// @dev §6.5 sets no deadline for deciding a challenge.
    function _isFinal(Escrow storage, Transition storage transition) internal view override returns (bool) {
        if (transition.review != Review.Unchallenged) return transition.review == Review.Confirmed;
        return block.timestamp >= uint256(transition.time) + STATUS_WINDOW;
    }

    function _isArbiterInDefault(Escrow storage escrow, bytes32 milestone, Directive calldata outcome)
        internal
        view
        override
        returns (bool)
    {
        uint48 disputeTime = escrow.tranches[milestone].dispute.time;
        bytes32 anchor = keccak256(outcome.basisAnchor);
        return Rulings.showDefault(_rulings[escrow.threadRef], escrow, disputeTime, outcome.basis, anchor);
    }

    function _payFee(bytes32 escrowId, bytes32, address sender, uint128 fee) internal override {
        _accounts.credit(_escrows[escrowId].asset, sender, fee);
    }

    /// @dev The contract can read neither a ruling nor an appeal, so it takes an arbiter's word.
    function _checkRuling(Escrow storage escrow, Tranche storage tranche) private view {
        require(!escrow.smallClaims, Errors.WrongBasis());
        _requireArbiter(escrow);
        _requireFinalDispute(escrow, tranche);
    }
}
