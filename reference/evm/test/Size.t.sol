// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {AnpEscrow} from "../src/AnpEscrow.sol";
import {AnpRepairedEscrow} from "../src/AnpRepairedEscrow.sol";
import {Profile, UNSET} from "../src/Types.sol";
import {VM} from "./support/Vm.sol";

contract SizeTest {
    uint256 private constant MAINNET_LIMIT = 24_576; // EIP-170

    function testTheEscrowFitsOnMainnet() external {
        VM.assertLe(address(new AnpEscrow(Profile(UNSET, 0))).code.length, MAINNET_LIMIT);
    }

    function testTheRepairedEscrowFitsOnMainnet() external {
        VM.assertLe(address(new AnpRepairedEscrow(Profile(UNSET, 0))).code.length, MAINNET_LIMIT);
    }

    function testEachLibraryFitsOnMainnet() external view {
        string[10] memory libraries = [
            "Amendments",
            "Bonds",
            "Cases",
            "Executions",
            "Opening",
            "Payouts",
            "Rulings",
            "Tranches",
            "Vault",
            "Waivers"
        ];
        for (uint256 i = 0; i < libraries.length; ++i) {
            VM.assertLe(VM.getDeployedCode(libraries[i]).length, MAINNET_LIMIT);
        }
    }
}
