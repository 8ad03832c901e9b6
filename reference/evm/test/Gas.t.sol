// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EscrowBase} from "../src/EscrowBase.sol";
import {Basis, Profile, Terms, UNSET} from "../src/Types.sol";
import {Deal} from "./support/Deal.sol";
import {RepairedDeal} from "./support/RepairedDeal.sol";
import {PlainToken} from "./support/Tokens.sol";
import {VM} from "./support/Vm.sol";

/// @notice Prints the gas of whole deals under `-vv`, with each call as a transaction of its own.
abstract contract Metered is Deal {
    uint256 private _gas;
    uint256 private _transactions;

    // Forge prints an event of this name.
    event log_named_uint(string key, uint256 value); // solhint-disable-line event-name-capwords

    function setUp() external {
        _deploy(new PlainToken(), UNSET, 0);
    }

    function _called() internal virtual override {
        _gas += VM.lastCallGas().gasTotalUsed;
        ++_transactions;
    }

    function _pricedTerms() internal view returns (Terms memory terms) {
        terms = _terms(1000e6);
        terms.conditions.bondBps = 1000;
        terms.conditions.arbiterFee = 40e6;
        terms.conditions.rulingWindow = 5 days;
    }

    function _finishUncontested() internal {
        _sellerAsserts(100e6);
        VM.warp(block.timestamp + WINDOW);
        _settle(SELLER, _directive(Basis.UncontestedAssertion, 10_000, 0));
        _release("asserter");
        VM.assertEq(_withdraw(SELLER), 1100e6);
    }

    function _finishByRuling(address sender) internal {
        _settle(sender, _directive(Basis.Ruling, 7000, 0));
        _release("challenger");
        VM.assertEq(_withdraw(SELLER), 700e6);
        VM.assertEq(_withdraw(BUYER), 460e6);
        VM.assertEq(_withdraw(ARBITER), 40e6);
    }

    function _report(uint256 ceiling) internal {
        emit log_named_uint("transactions", _transactions);
        emit log_named_uint("gas", _gas);
        VM.assertLe(_gas, ceiling);
    }
}

/// forge-config: default.isolate = true
contract GasTest is Metered {
    function testHappyPath() external {
        _openAndFund(_pricedTerms());
        _finishUncontested();
        _report(1_150_000);
    }

    function testDispute() external {
        _openAndFund(_pricedTerms());
        _sellerAsserts(100e6);
        _buyerDisputes(100e6);
        VM.prank(ARBITER);
        escrow.recordRuling(THREAD, RULING);
        _called();
        _finishByRuling(ARBITER);
        _report(1_700_000);
    }
}

/// forge-config: default.isolate = true
contract RepairedGasTest is Metered, RepairedDeal {
    function testHappyPath() external {
        _goLive(_pricedTerms(), _forum());
        _finishUncontested();
        _report(1_550_000);
    }

    function testDispute() external {
        _goLive(_pricedTerms(), _forum());
        _sellerAsserts(100e6);
        _buyerDisputes(100e6);
        _wait(EVIDENCE_WINDOW);
        _vote(ARBITER, 7000);
        _wait(APPEAL_WINDOW);
        _finishByRuling(BUYER);
        _report(2_150_000);
    }

    function _called() internal override(Deal, Metered) {
        Metered._called();
    }

    function _newEscrow(Profile memory profile) internal override(Deal, RepairedDeal) returns (EscrowBase) {
        return RepairedDeal._newEscrow(profile);
    }
}
