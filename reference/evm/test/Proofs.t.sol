// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {Basis, Terms, UNSET} from "../src/Types.sol";
import {Deal} from "./support/Deal.sol";
import {PlainToken} from "./support/Tokens.sol";
import {VM} from "./support/Vm.sol";

/// @notice For halmos, which takes each argument to be any value at all. `./prove` runs these.
/// @dev Halmos passes over a path that reverts, so each settlement is asserted to be accepted.
/// With the bonds and the fee left open too, the proofs about rulings time out.
contract Proofs is Deal {
    uint16 private constant BURN_BPS = 1000;
    uint128 private constant BOND = 100;

    function setUp() external {
        _deploy(new PlainToken(), UNSET, BURN_BPS);
    }

    /// @notice Open, fund, assert, wait, settle, release, withdraw: the seller gets the amount and its bond.
    function checkUncontestedPaysAll(uint128 amount, uint128 bond) external {
        VM.assume(uint256(amount) + bond <= type(uint128).max);
        _share(amount, 10_000);
        _openAndFund(_terms(amount));
        _sellerAsserts(bond);
        VM.warp(block.timestamp + WINDOW);
        _mustSettle(SELLER, Basis.UncontestedAssertion, 10_000);
        _release("asserter");

        assert(_withdraw(SELLER) == uint256(amount) + bond);
        assert(token.balanceOf(address(escrow)) == 0);
    }

    /// @notice Open, fund, assent twice, settle, withdraw: the provider's share is rounded down, and the
    /// payer gets every other unit.
    function checkMutualSplitIsExact(uint128 amount, uint16 releaseBps) external {
        VM.assume(releaseBps <= 10_000);
        uint256 share = _share(amount, releaseBps);
        _openAndFund(_terms(amount));
        VM.prank(BUYER);
        escrow.approveSettlement(ID, _directive(Basis.MutualSettlement, releaseBps, 0));
        VM.prank(SELLER);
        escrow.approveSettlement(ID, _directive(Basis.MutualSettlement, releaseBps, 0));
        _mustSettle(SELLER, Basis.MutualSettlement, releaseBps);

        uint256 released = _withdraw(SELLER);
        assert(released == share);
        assert(released + _withdraw(BUYER) == amount);
        assert(token.balanceOf(address(escrow)) == 0);
    }

    /// @notice Open, fund, assert, dispute, rule against the seller. Its bond of 100 pays a fee of 40,
    /// a tenth of the rest is burned, and the buyer gets 54.
    function checkRulingPaysFromTheBond(uint128 amount, uint16 releaseBps) external {
        VM.assume(releaseBps < 10_000);
        uint256 released = _share(amount, releaseBps);
        _rule(amount, 40, releaseBps);

        assert(escrow.owedTo(ARBITER, token) == 40 && escrow.owedTo(BURNED, token) == 6);
        assert(escrow.owedTo(SELLER, token) == released);
        assert(escrow.owedTo(BUYER, token) == amount - released + 54);
        assert(escrow.heldInEscrow(ID) == 0 && escrow.heldInBonds(ID) == BOND);
    }

    /// @notice The same with a fee of 500. The seller's share pays what its bond lacks, and the rest is a deficit.
    function checkRulingPaysFromTheShare(uint128 amount, uint16 releaseBps) external {
        VM.assume(releaseBps < 10_000);
        uint256 released = _share(amount, releaseBps);
        uint256 drawn = released < 400 ? released : 400;
        _rule(amount, 500, releaseBps);

        assert(escrow.owedTo(ARBITER, token) == BOND + drawn && escrow.deficitOf(SELLER, token) == 400 - drawn);
        assert(escrow.owedTo(SELLER, token) == released - drawn);
        assert(escrow.owedTo(BUYER, token) == amount - released && escrow.owedTo(BURNED, token) == 0);
        assert(escrow.heldInEscrow(ID) == 0 && escrow.heldInBonds(ID) == BOND);
    }

    function _rule(uint128 amount, uint128 fee, uint16 releaseBps) private {
        VM.assume(amount <= type(uint128).max - 2 * BOND);
        Terms memory terms = _terms(amount);
        terms.conditions.arbiterFee = fee;
        _openAndFund(terms);
        _sellerAsserts(BOND);
        _buyerDisputes(BOND);
        _mustSettle(ARBITER, Basis.Ruling, releaseBps);
    }

    function _mustSettle(address sender, Basis basis, uint16 releaseBps) private {
        bytes memory data = abi.encodeCall(escrow.settle, (ID, _directive(basis, releaseBps, 0)));
        VM.prank(sender);
        // solhint-disable-next-line avoid-low-level-calls
        (bool accepted,) = address(escrow).call(data);
        assert(accepted);
    }

    /// @dev Solvers time out on 256-bit division, so two facts are given. shares.smt2 proves them.
    function _share(uint256 amount, uint256 bps) private pure returns (uint256 share) {
        share = (amount * bps) / 10_000;
        VM.assume(share <= amount);
        if (bps == 10_000) VM.assume(share == amount);
    }
}
