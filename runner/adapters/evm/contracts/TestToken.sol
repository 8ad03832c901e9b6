// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20Burnable} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Burnable.sol";
import {Puppet} from "./Puppet.sol";

/// @title The bridge's own token, and so its witness of who was paid what
/// @notice Each account of the case starts rich, with a standing approval for any spender.
contract TestToken is ERC20Burnable {
    struct Call {
        address account;
        address target;
        bytes data;
    }

    struct Holding {
        address holder;
        uint256 balance;
        uint256 received;
    }

    uint256 private constant OPENING_BALANCE = 2 ** 200;

    address private immutable BRIDGE = msg.sender;
    uint256 private immutable OPENING_SUPPLY;
    uint256 private immutable FEE_BPS;
    address private immutable BLOCKED;

    mapping(address account => bool) private _approvesAll;
    mapping(address holder => uint256) private _received;
    address[] private _recipients;
    Call[] private _reentries;
    bool private _callingBack;

    error NotTheBridge();
    error Blocked(address account);

    constructor(string memory asset, address[] memory accounts, uint256 feeBps, address blocked) ERC20(asset, asset) {
        FEE_BPS = feeBps;
        BLOCKED = blocked;
        for (uint256 i = 0; i < accounts.length; ++i) {
            _approvesAll[accounts[i]] = true;
            super._update(address(0), accounts[i], OPENING_BALANCE);
        }
        OPENING_SUPPLY = totalSupply();
    }

    /// @notice Sets what an account does when its tokens next move. A call whose `account` is zero is for all.
    function setReentries(Call[] calldata calls) external {
        require(msg.sender == BRIDGE, NotTheBridge());
        delete _reentries;
        for (uint256 i = 0; i < calls.length; ++i) {
            _reentries.push(calls[i]);
        }
    }

    /// @notice Everyone whom a transfer has reached, and how much of the supply is gone.
    function statement() external view returns (Holding[] memory holdings, uint256 destroyed) {
        holdings = new Holding[](_recipients.length);
        for (uint256 i = 0; i < holdings.length; ++i) {
            address holder = _recipients[i];
            holdings[i] = Holding(holder, balanceOf(holder), _received[holder]);
        }
        destroyed = OPENING_SUPPLY - totalSupply();
    }

    function allowance(address owner, address spender) public view override returns (uint256) {
        return _approvesAll[owner] ? type(uint256).max : super.allowance(owner, spender);
    }

    function _update(address from, address to, uint256 value) internal override {
        if (to == address(0)) return super._update(from, to, value);
        require(to != BLOCKED, Blocked(to));

        uint256 fee = (value * FEE_BPS) / 10_000;
        if (fee > 0) super._update(from, address(0), fee);
        super._update(from, to, value - fee);
        if (_received[to] == 0 && value > fee) _recipients.push(to);
        _received[to] += value - fee;

        if (_approvesAll[from]) _callBack(from);
        if (_approvesAll[to]) _callBack(to);
    }

    function _callBack(address account) private {
        if (_reentries.length == 0 || _callingBack) return;
        _callingBack = true;
        for (uint256 i = 0; i < _reentries.length; ++i) {
            Call storage call = _reentries[i];
            if (call.account == address(0) || call.account == account) Puppet(account).attempt(call.target, call.data);
        }
        _callingBack = false;
    }
}
