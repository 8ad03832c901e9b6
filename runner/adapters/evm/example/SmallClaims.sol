// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {SafeERC20} from "@openzeppelin/contracts/token/ERC20/utils/SafeERC20.sol";

/// @title An escrow for small claims alone (§9.4), with an ABI that is not IAnpEscrow
/// @notice An example, and unaudited. It has one token, which must arrive in full, and two parties.
/// It numbers its deals and takes their money as they are created. It has no bonds, milestones or arbiters.
contract SmallClaims {
    using SafeERC20 for IERC20;

    enum Phase {
        None,
        Funded,
        Claimed,
        Disputed,
        Closed
    }

    struct Terms {
        address buyer;
        address seller;
        uint128 price;
        uint64 due;
        uint64 window;
        uint16 disputedSellerBps;
    }

    struct Deal {
        Terms terms;
        Phase phase;
        address claimant;
        uint256 windowEnd;
        uint16 sellerBps; // what the claim or the dispute leads to
        bytes32 anchor; // of that claim or dispute
        mapping(address party => bytes32) assents;
        mapping(address party => uint256) owed;
    }

    uint16 private constant WHOLE = 10_000;
    IERC20 public immutable TOKEN;

    uint256 private _count;
    mapping(uint256 id => Deal) private _deals;

    error BadTerms();
    error WrongSender();
    error WrongPhase();
    error WrongTime();
    error WrongOutcome();

    constructor(IERC20 token) {
        TOKEN = token;
    }

    function create(Terms calldata terms) external returns (uint256 id) {
        require(terms.buyer != terms.seller && terms.disputedSellerBps <= WHOLE, BadTerms());
        id = ++_count;
        _deals[id].terms = terms;
        _deals[id].phase = Phase.Funded;
        TOKEN.safeTransferFrom(msg.sender, address(this), terms.price);
    }

    function claim(uint256 id, bool delivered, bytes calldata anchor) external {
        Deal storage deal = _asParty(id);
        require(deal.phase == Phase.Funded, WrongPhase());
        require(delivered || block.timestamp >= deal.terms.due, WrongTime());
        deal.phase = Phase.Claimed;
        deal.claimant = msg.sender;
        deal.windowEnd = block.timestamp + deal.terms.window;
        deal.sellerBps = delivered ? WHOLE : 0;
        deal.anchor = keccak256(anchor);
    }

    function dispute(uint256 id, bytes calldata anchor) external {
        Deal storage deal = _asParty(id);
        require(deal.phase == Phase.Claimed, WrongPhase());
        require(msg.sender != deal.claimant, WrongSender());
        require(block.timestamp < deal.windowEnd, WrongTime());
        deal.phase = Phase.Disputed;
        deal.sellerBps = deal.terms.disputedSellerBps;
        deal.anchor = keccak256(anchor);
    }

    function assent(uint256 id, uint16 sellerBps, bytes calldata anchor) external {
        _asParty(id).assents[msg.sender] = keccak256(abi.encode(sellerBps, anchor));
    }

    function closeUncontested(uint256 id, uint16 sellerBps, bytes calldata anchor) external {
        Deal storage deal = _asParty(id);
        require(deal.phase == Phase.Claimed, WrongPhase());
        require(msg.sender == deal.claimant, WrongSender());
        require(block.timestamp >= deal.windowEnd, WrongTime());
        require(sellerBps == deal.sellerBps && keccak256(anchor) == deal.anchor, WrongOutcome());
        _close(deal, sellerBps);
    }

    function closeByFormula(uint256 id, uint16 sellerBps, bytes calldata anchor) external {
        Deal storage deal = _asParty(id);
        require(deal.phase == Phase.Disputed, WrongPhase());
        require(sellerBps == deal.sellerBps && keccak256(anchor) == deal.anchor, WrongOutcome());
        _close(deal, sellerBps);
    }

    function closeByAssent(uint256 id, uint16 sellerBps, bytes calldata anchor) external {
        Deal storage deal = _asParty(id);
        require(deal.phase != Phase.Closed, WrongPhase());
        bytes32 agreed = keccak256(abi.encode(sellerBps, anchor));
        require(deal.assents[deal.terms.buyer] == agreed && deal.assents[deal.terms.seller] == agreed, WrongOutcome());
        _close(deal, sellerBps);
    }

    function collect(uint256 id) external {
        Deal storage deal = _asParty(id);
        uint256 amount = deal.owed[msg.sender];
        deal.owed[msg.sender] = 0;
        TOKEN.safeTransfer(msg.sender, amount);
    }

    function _close(Deal storage deal, uint16 sellerBps) private {
        require(sellerBps <= WHOLE, WrongOutcome());
        uint256 released = (uint256(deal.terms.price) * sellerBps) / WHOLE;
        deal.phase = Phase.Closed;
        deal.owed[deal.terms.seller] = released;
        deal.owed[deal.terms.buyer] = deal.terms.price - released;
    }

    function _asParty(uint256 id) private view returns (Deal storage deal) {
        deal = _deals[id];
        require(msg.sender == deal.terms.buyer || msg.sender == deal.terms.seller, WrongSender());
    }
}
