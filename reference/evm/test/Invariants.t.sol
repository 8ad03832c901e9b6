// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EscrowBase} from "../src/EscrowBase.sol";
import {UNSET} from "../src/Types.sol";
import {Market} from "./support/Market.sol";
import {RepairedMarket} from "./support/RepairedMarket.sol";
import {PlainToken} from "./support/Tokens.sol";
import {VM} from "./support/Vm.sol";

abstract contract Invariants {
    Market internal market;

    function targetContracts() external view returns (address[] memory targets) {
        targets = new address[](1);
        targets[0] = address(market);
    }

    /// @notice Each escrow accounts for just what it took, and the token backs all that is held or owed.
    function invariantMoneyIsConserved() external view {
        (EscrowBase escrow, PlainToken token) = market.contracts();
        uint256 total = market.owed();
        for (uint256 i = 0; i < market.ESCROWS(); ++i) {
            bytes32 id = bytes32(i);
            uint256 held = escrow.heldInEscrow(id) + escrow.heldInBonds(id);
            VM.assertEq(held + market.credited(id), market.deposited(id));
            total += held;
        }
        VM.assertEq(token.balanceOf(address(escrow)), total);
    }

    function invariantATranchePaysOnce() external view {
        assert(!market.paidTwice());
    }

    /// @notice The invariants would hold idly if the market's calls were all refused.
    function testTheMarketReachesPayments() external {
        for (uint256 i = 0; i < 100 && market.payments() < 3; ++i) {
            market.claim(i);
            market.dispute(i);
            market.settle(i);
            market.review(i);
            market.wait(i);
        }
        VM.assertLe(3, market.payments());
    }
}

contract ImmediateInvariantsTest is Invariants {
    function setUp() external {
        market = new Market(UNSET);
    }
}

contract OptimisticInvariantsTest is Invariants {
    function setUp() external {
        market = new Market(6 hours);
    }
}

abstract contract RepairedInvariants is Invariants {
    /// @notice A ruling needs votes and waiting, so it is the payment that random calls could most easily miss.
    function testTheMarketPaysARulingsFee() external {
        RepairedMarket repaired = RepairedMarket(address(market));
        for (uint256 i = 0; i < 60 && repaired.fees() == 0; ++i) {
            repaired.claim(i);
            repaired.dispute(i);
            repaired.rule(i);
            repaired.review(i);
        }
        VM.assertLe(1, repaired.fees());
    }
}

contract RepairedImmediateInvariantsTest is RepairedInvariants {
    function setUp() external {
        market = new RepairedMarket(UNSET);
    }
}

contract RepairedOptimisticInvariantsTest is RepairedInvariants {
    function setUp() external {
        market = new RepairedMarket(6 hours);
    }
}
