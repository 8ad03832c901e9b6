// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

/// @title The code of each account while the token calls back
contract Puppet {
    /// @notice Makes a call as this account, and carries on whether or not it succeeds.
    function attempt(address target, bytes calldata data) external returns (bool succeeded) {
        // solhint-disable-next-line avoid-low-level-calls
        (succeeded,) = target.call(data);
    }
}
