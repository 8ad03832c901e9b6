// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";

/// @title What only an escrow's own books can show
/// @notice Optional. No payment depends on these views.
interface IAnpBooks {
    /// @notice An escrow's unpaid tranches, less what is not funded.
    function heldInEscrow(bytes32 escrowId) external view returns (uint256);

    /// @notice All the bonds of an escrow.
    function heldInBonds(bytes32 escrowId) external view returns (uint256);

    /// @notice The arbiters' fees that `account` lost and could not cover (§10.3).
    function deficitOf(address account, IERC20 asset) external view returns (uint256);
}
