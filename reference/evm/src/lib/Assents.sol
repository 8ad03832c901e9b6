// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {AssentMissing} from "../Errors.sol";
import {Escrow} from "../State.sol";
import {Directive, NO_ID} from "../Types.sol";

/// @title Each party's assent to a mutual settlement (§6.2.1)
library Assents {
    using EnumerableSet for EnumerableSet.AddressSet;

    function give(Escrow storage escrow, address party, Directive calldata outcome) internal {
        escrow.assents[outcome.milestone][party] = digestOf(escrow, outcome);
    }

    /// @notice Voids the assents that cover a tranche, since they were given to shares of another amount.
    function lapse(Escrow storage escrow, bytes32 milestone) internal {
        ++escrow.assentRound[milestone];
        ++escrow.assentRound[NO_ID];
    }

    /// @notice Uses up the assents for a directive's milestone, so that a voided settlement (§6.5) needs new ones.
    function spend(Escrow storage escrow, bytes32 milestone) internal {
        ++escrow.assentRound[milestone];
    }

    function requireAll(Escrow storage escrow, Directive calldata outcome) internal view {
        bytes32 digest = digestOf(escrow, outcome);
        for (uint256 i = 0; i < escrow.parties.length(); ++i) {
            address party = escrow.parties.at(i);
            require(escrow.assents[outcome.milestone][party] == digest, AssentMissing(party));
        }
    }

    /// @notice Whether every party's assent to `outcome` stands.
    function isUnanimous(Escrow storage escrow, Directive calldata outcome) internal view returns (bool) {
        bytes32 digest = digestOf(escrow, outcome);
        for (uint256 i = 0; i < escrow.parties.length(); ++i) {
            if (escrow.assents[outcome.milestone][escrow.parties.at(i)] != digest) return false;
        }
        return true;
    }

    function digestOf(Escrow storage escrow, Directive calldata outcome) internal view returns (bytes32) {
        return keccak256(abi.encode(escrow.assentRound[outcome.milestone], outcome));
    }
}
