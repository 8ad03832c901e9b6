// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";

contract PlainToken is ERC20("Test", "TEST") {
    function give(address account, address spender) external {
        _mint(account, 2 ** 200);
        _approve(account, spender, type(uint256).max);
    }
}

/// @notice Each transfer arrives one unit short.
contract FeeToken is PlainToken {
    function _update(address from, address to, uint256 value) internal override {
        super._update(from, to, value);
        if (from != address(0)) super._update(to, address(0), 1);
    }
}

contract BlockingToken is PlainToken {
    address public blocked;

    error Blocked();

    function setBlocked(address account) external {
        blocked = account;
    }

    function _update(address from, address to, uint256 value) internal override {
        require(to != blocked, Blocked());
        super._update(from, to, value);
    }
}

/// @notice Makes one call in the middle of its next transfer, and keeps the answer.
contract CallbackToken is PlainToken {
    bytes public answer;
    address private _target;
    bytes private _data;

    function callDuringNextTransfer(address target, bytes calldata data) external {
        _target = target;
        _data = data;
    }

    function _update(address from, address to, uint256 value) internal override {
        super._update(from, to, value);
        address target = _target;
        if (target == address(0)) return;
        delete _target;
        // solhint-disable-next-line avoid-low-level-calls
        (, answer) = target.call(_data);
    }
}
