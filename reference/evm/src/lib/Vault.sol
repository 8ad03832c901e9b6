// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";
import {DepositArrivedShort, DepositsOverflow} from "../Errors.sol";
import {Credited, DeficitRecorded, Withdrawn} from "../Events.sol";

/// @title The only code that touches a token
/// @notice A payment is a credit that its account withdraws later, so a transfer that fails holds up nobody else.
library Vault {
    using SafeERC20 for IERC20;

    struct Accounts {
        mapping(IERC20 asset => uint256) held;
        mapping(IERC20 asset => mapping(address account => uint256)) owed;
        mapping(IERC20 asset => mapping(address account => uint256)) deficits;
    }

    address internal constant BURN_ADDRESS = 0x000000000000000000000000000000000000dEaD;

    /// @notice Takes exactly `amount` from the sender.
    /// @dev The cap on what is held lets every sum of one asset fit in 128 bits.
    function deposit(Accounts storage accounts, IERC20 asset, uint128 amount) external {
        if (amount == 0) return;
        accounts.held[asset] += amount;
        require(accounts.held[asset] <= type(uint128).max, DepositsOverflow());

        uint256 before = asset.balanceOf(address(this));
        asset.safeTransferFrom(msg.sender, address(this), amount);
        require(asset.balanceOf(address(this)) >= before + amount, DepositArrivedShort());
    }

    /// @notice Transfers to `account` all that it is owed.
    function payOut(Accounts storage accounts, IERC20 asset, address account) external {
        uint256 amount = accounts.owed[asset][account];
        if (amount == 0) return;
        accounts.owed[asset][account] = 0;
        accounts.held[asset] -= amount;
        emit Withdrawn(asset, account, amount);
        asset.safeTransfer(account, amount);
    }

    function credit(Accounts storage accounts, IERC20 asset, address account, uint128 amount) internal {
        if (amount == 0) return;
        accounts.owed[asset][account] += amount;
        emit Credited(asset, account, amount);
    }

    function recordDeficit(Accounts storage accounts, IERC20 asset, address account, uint128 amount) internal {
        if (amount == 0) return;
        accounts.deficits[asset][account] += amount;
        emit DeficitRecorded(asset, account, amount);
    }
}
