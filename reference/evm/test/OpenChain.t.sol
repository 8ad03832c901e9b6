// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {InvalidBps} from "../src/Errors.sol";
import {Basis, NO_ID, Role, Terms, UNSET} from "../src/Types.sol";
import {Deal} from "./support/Deal.sol";
import {PlainToken} from "./support/Tokens.sol";
import {VM} from "./support/Vm.sol";

/// @notice What anyone can do on a public chain, and the harness has no way to ask.
contract OpenChainTest is Deal {
    function testThePayerCanTellThatItsIdWasTaken() external {
        _deploy(new PlainToken(), UNSET, 0);
        Terms memory forged = _terms(1000);
        forged.conditions.arbiters[0] = STRANGER;
        escrow.open(ID, forged);

        assert(escrow.termsDigest(ID) == keccak256(abi.encode(forged)));
        assert(escrow.termsDigest(ID) != keccak256(abi.encode(_terms(1000))));
    }

    function testAPenaltyAboveTheWholeIsRefused() external {
        _deploy(new PlainToken(), UNSET, 0);
        _openAndFund(_terms(1000));
        _sellerAsserts(0);
        _buyerDisputes(0);
        VM.expectRevert(InvalidBps.selector);
        _settle(ARBITER, _directive(Basis.Ruling, 0, 10_001));
    }

    function testAWithdrawalFreesRoomUnderTheCap() external {
        _deploy(new PlainToken(), UNSET, 0);
        escrow.open(ID, _terms(1000));
        _post(STRANGER, "large", Role.Watcher, type(uint128).max);
        VM.prank(STRANGER);
        escrow.releaseBond(ID, "large");
        _withdraw(STRANGER);

        VM.prank(BUYER);
        escrow.fund(ID, 1000);
        VM.assertEq(escrow.heldInEscrow(ID), 1000);
    }

    function testFloodsOfAnchorsAndBondsCannotPriceOutASlash() external {
        _deploy(new PlainToken(), 1 hours, 0);
        Terms memory terms = _terms(1000);
        terms.conditions.rulingWindow = 5 days;
        _openAndFund(terms);
        _sellerAsserts(0);
        _buyerDisputes(0);
        for (uint256 i = 1; i <= 1000; ++i) {
            VM.warp(1 hours + i);
            escrow.recordRuling(THREAD, abi.encode(i));
            _post(ARBITER, bytes32(i), Role.Arbiter, 2);
        }

        VM.prank(ARBITER);
        escrow.settle{gas: 200_000}(ID, _directive(Basis.Ruling, 0, 0));
        VM.prank(SELLER);
        escrow.challengeStatus(ID, NO_ID, NO_ID);
        VM.prank(PANEL);
        escrow.resolveStatus{gas: 200_000}(ID, NO_ID, true);
        VM.assertEq(_withdraw(SELLER), 2000);
        VM.assertEq(escrow.heldInBonds(ID), 0);
    }
}
