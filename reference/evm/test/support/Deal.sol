// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AnpEscrow} from "../../src/AnpEscrow.sol";
import {EscrowBase} from "../../src/EscrowBase.sol";
import {Basis, Claim, Directive, NO_ID, Party, Profile, Role, Split, Terms, UNSET} from "../../src/Types.sol";
import {PlainToken} from "./Tokens.sol";
import {VM} from "./Vm.sol";

/// @notice The cast and the steps that the tests share.
abstract contract Deal {
    address internal constant BUYER = address(0xB0);
    address internal constant SELLER = address(0x50);
    address internal constant ARBITER = address(0xA0);
    address internal constant PANEL = address(0xA1);
    address internal constant STRANGER = address(0xE0);
    address internal constant BURNED = address(0xdead);
    bytes32 internal constant ID = "escrow";
    bytes32 internal constant THREAD = "thread";
    uint48 internal constant WINDOW = 1 days;

    // As long as a real tagged digest, since that costs gas.
    bytes internal constant ASSERT = "sha3-384:assert------------------------------------------";
    bytes internal constant DISPUTE = "sha3-384:dispute-----------------------------------------";
    bytes internal constant RULING = "sha3-384:ruling------------------------------------------";

    EscrowBase internal escrow;
    PlainToken internal token;

    /// @dev Runs after each step's call.
    function _called() internal virtual {} // solhint-disable-line no-empty-blocks

    function _newEscrow(Profile memory profile) internal virtual returns (EscrowBase) {
        return new AnpEscrow(profile);
    }

    function _deploy(PlainToken asset, uint48 statusWindow, uint16 burnBps) internal {
        escrow = _newEscrow(Profile(statusWindow, burnBps));
        token = asset;
        address[5] memory cast = [BUYER, SELLER, ARBITER, PANEL, STRANGER];
        for (uint256 i = 0; i < cast.length; ++i) {
            token.give(cast[i], address(escrow));
        }
    }

    function _terms(uint128 amount) internal view returns (Terms memory terms) {
        terms.threadRef = THREAD;
        terms.termsHash = "sha3-384:terms-------------------------------------------";
        terms.parties = new Party[](2);
        terms.parties[0] = Party("did:example:buyer", BUYER);
        terms.parties[1] = Party("did:example:seller", SELLER);
        terms.amount = amount;
        terms.asset = token;
        terms.conditions.payer = BUYER;
        terms.conditions.provider = SELLER;
        terms.conditions.challengeWindow = WINDOW;
        terms.conditions.rulingWindow = UNSET;
        terms.conditions.arbiters = new address[](2);
        terms.conditions.arbiters[0] = ARBITER;
        terms.conditions.arbiters[1] = PANEL;
    }

    function _openAndFund(Terms memory terms) internal {
        escrow.open(ID, terms);
        _called();
        VM.prank(BUYER);
        escrow.fund(ID, terms.amount);
        _called();
    }

    function _post(address owner, bytes32 bondId, Role role, uint128 amount) internal {
        VM.prank(owner);
        escrow.postBond(ID, bondId, role, amount, token);
        _called();
    }

    function _sellerAsserts(uint128 bond) internal {
        _post(SELLER, "asserter", Role.Asserter, bond);
        VM.prank(SELLER);
        escrow.recordAssert(ID, NO_ID, ASSERT, Claim.Completion, "asserter");
        _called();
    }

    function _buyerDisputes(uint128 bond) internal {
        _post(BUYER, "challenger", Role.Challenger, bond);
        VM.prank(BUYER);
        escrow.recordDispute(ID, NO_ID, DISPUTE, "challenger");
        _called();
    }

    function _settle(address sender, Directive memory outcome) internal {
        VM.prank(sender);
        escrow.settle(ID, outcome);
        _called();
    }

    function _agree(Directive memory outcome) internal {
        VM.prank(BUYER);
        escrow.approveSettlement(ID, outcome);
        VM.prank(SELLER);
        escrow.approveSettlement(ID, outcome);
        _settle(SELLER, outcome);
    }

    function _release(bytes32 bondId) internal {
        escrow.releaseBond(ID, bondId);
        _called();
    }

    /// @return paid What the token shows that the withdrawal brought.
    function _withdraw(address account) internal returns (uint256 paid) {
        uint256 before = token.balanceOf(account);
        VM.prank(account);
        escrow.withdraw(token);
        _called();
        return token.balanceOf(account) - before;
    }

    function _directive(Basis basis, uint16 releaseBps, uint16 penaltyBps) internal pure returns (Directive memory) {
        bytes memory anchor =
            basis == Basis.UncontestedAssertion ? ASSERT : basis == Basis.FormulaSplit ? DISPUTE : RULING;
        return Directive(ID, basis, Split(releaseBps, 10_000 - releaseBps, penaltyBps), NO_ID, anchor);
    }
}
