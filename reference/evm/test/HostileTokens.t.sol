// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {DepositArrivedShort} from "../src/Errors.sol";
import {Basis, Role, UNSET} from "../src/Types.sol";
import {Deal} from "./support/Deal.sol";
import {BlockingToken, CallbackToken, FeeToken} from "./support/Tokens.sol";
import {VM} from "./support/Vm.sol";

contract HostileTokensTest is Deal {
    function testADepositThatArrivesShortIsRefused() external {
        _deploy(new FeeToken(), UNSET, 0);
        escrow.open(ID, _terms(1000));

        VM.expectRevert(DepositArrivedShort.selector);
        VM.prank(BUYER);
        escrow.fund(ID, 1000);
        VM.expectRevert(DepositArrivedShort.selector);
        _post(SELLER, "asserter", Role.Asserter, 100);
    }

    function testABlockedAccountHoldsUpNobodyAndLosesNothing() external {
        BlockingToken blocking = new BlockingToken();
        _deploy(blocking, UNSET, 0);
        _openAndFund(_terms(1000));
        blocking.setBlocked(SELLER);
        _agree(_directive(Basis.MutualSettlement, 7000, 0));

        VM.assertEq(_withdraw(BUYER), 300);
        VM.expectRevert(BlockingToken.Blocked.selector);
        VM.prank(SELLER);
        escrow.withdraw(token);

        blocking.setBlocked(STRANGER);
        VM.assertEq(_withdraw(SELLER), 700);
    }

    function testABlockedBurnAddressHoldsUpNoRuling() external {
        BlockingToken blocking = new BlockingToken();
        _deploy(blocking, UNSET, 5000);
        blocking.setBlocked(BURNED);
        _openAndFund(_terms(1000));
        _sellerAsserts(100);
        _buyerDisputes(100);
        _settle(ARBITER, _directive(Basis.Ruling, 0, 0));
        VM.assertEq(_withdraw(BUYER), 1050);
    }

    /// @dev Unguarded, the inner deposit would be counted by the outer one's check of the balance too.
    function testATokenCannotReenterADeposit() external {
        CallbackToken calling = new CallbackToken();
        _deploy(calling, UNSET, 0);
        calling.give(address(calling), address(escrow));
        calling.callDuringNextTransfer(
            address(escrow), abi.encodeCall(escrow.postBond, (ID, "inner", Role.Watcher, 5, token))
        );
        _openAndFund(_terms(1000));
        assert(bytes4(calling.answer()) == ReentrancyGuardTransient.ReentrancyGuardReentrantCall.selector);
    }

    function testATokenCannotReenterAWithdrawal() external {
        CallbackToken calling = new CallbackToken();
        _deploy(calling, UNSET, 0);
        _openAndFund(_terms(1000));
        _agree(_directive(Basis.MutualSettlement, 5000, 0));

        calling.callDuringNextTransfer(address(escrow), abi.encodeCall(escrow.withdraw, (token)));
        VM.assertEq(_withdraw(SELLER), 500);
        assert(bytes4(calling.answer()) == ReentrancyGuardTransient.ReentrancyGuardReentrantCall.selector);
    }
}
