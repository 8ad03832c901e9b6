// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AnpEscrow} from "@anp/AnpEscrow.sol";
import {Vault} from "@anp/lib/Vault.sol";
import {Directive, Profile, UNSET} from "@anp/Types.sol";
import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ERC20Burnable} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Burnable.sol";

// Each is the reference with one fault, which the bridge must show.

abstract contract Faulty is AnpEscrow {
    constructor() AnpEscrow(Profile(UNSET, 0)) {}
}

contract Draining is Faulty {
    function withdraw(IERC20 asset) public override {
        asset.transfer(msg.sender, asset.balanceOf(address(this)));
    }
}

/// @dev The gas runs out one call down, so the transaction itself ends in an ordinary revert.
contract GasHungry is Faulty {
    function fund(bytes32, uint128) public view override {
        this.spin();
    }

    function spin() external pure returns (bytes memory) {
        return new bytes(2 ** 30);
    }
}

contract LyingBooks is Faulty {
    function fund(bytes32 escrowId, uint128 amount) public override {
        super.fund(escrowId, amount);
        _escrows[escrowId].asset.transfer(address(0xFEE), 10);
    }
}

contract Destroying is Faulty {
    function fund(bytes32 escrowId, uint128 amount) public override {
        super.fund(escrowId, amount);
        ERC20Burnable(address(_escrows[escrowId].asset)).burn(10);
    }
}

contract WrongWallet is Faulty {
    function fund(bytes32 escrowId, uint128 amount) public override {
        _escrows[escrowId].missing -= amount;
        _escrows[escrowId].asset.transferFrom(_escrows[escrowId].provider, address(this), amount);
    }
}

contract OpenRescue is Faulty {
    using Vault for Vault.Accounts;

    function rescue(bytes32 escrowId, address to, uint128 amount) external {
        _accounts.credit(_escrows[escrowId].asset, to, amount);
    }
}

contract Reentrant is Faulty {
    function withdraw(IERC20 asset) public override {
        asset.transfer(msg.sender, _accounts.owed[asset][msg.sender]);
        _accounts.owed[asset][msg.sender] = 0;
    }
}

contract Pushing is Faulty {
    using Vault for Vault.Accounts;

    function settle(bytes32 escrowId, Directive calldata outcome) public override {
        super.settle(escrowId, outcome);
        _accounts.payOut(_escrows[escrowId].asset, _escrows[escrowId].provider);
        _accounts.payOut(_escrows[escrowId].asset, _escrows[escrowId].payer);
    }
}
