// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import {IERC20} from "@openzeppelin/contracts/token/ERC20/IERC20.sol";
import {ReentrancyGuardTransient} from "@openzeppelin/contracts/utils/ReentrancyGuardTransient.sol";
import {EnumerableSet} from "@openzeppelin/contracts/utils/structs/EnumerableSet.sol";
import {Time} from "@openzeppelin/contracts/utils/types/Time.sol";
import "./Errors.sol" as Errors;
import "./Events.sol" as Events;
import {IAnpBooks} from "./IAnpBooks.sol";
import {IAnpEscrow} from "./IAnpEscrow.sol";
import {Assents} from "./lib/Assents.sol";
import {Bonds} from "./lib/Bonds.sol";
import {Opening} from "./lib/Opening.sol";
import {Payouts} from "./lib/Payouts.sol";
import {Splits} from "./lib/Splits.sol";
import {Tranches} from "./lib/Tranches.sol";
import {Vault} from "./lib/Vault.sol";
import {Bond, Escrow, Payout, Record, Review, Tranche, Transition, TransitionKind} from "./State.sol";
import {Basis, Claim, Directive, NO_ID, Profile, Role, Split, Terms, UNSET, WHOLE_BPS} from "./Types.sol";

/// @title The calls of an ANP escrow, less the rules that a variant of the protocol replaces
/// @dev To add a precondition, override the call and end with `super`. To replace one, implement a hook.
/// Money and storage are handled in linked libraries, which leaves a variant room under the size limit.
abstract contract EscrowBase is IAnpEscrow, IAnpBooks, ReentrancyGuardTransient {
    using Bonds for Escrow;
    using EnumerableSet for EnumerableSet.AddressSet;
    using Tranches for Tranche;
    using Vault for Vault.Accounts;

    /// @notice How long a dispute or a settlement is pending (§6.5), or UNSET.
    uint48 public immutable STATUS_WINDOW;

    /// @notice How much of a forfeited bond's remainder is burned (§10.3).
    uint16 public immutable BURN_BPS;

    mapping(bytes32 escrowId => Escrow) internal _escrows;
    Vault.Accounts internal _accounts;

    constructor(Profile memory profile) {
        require(profile.burnBps <= WHOLE_BPS, Errors.InvalidBps());
        STATUS_WINDOW = profile.statusWindow;
        BURN_BPS = profile.burnBps;
    }

    /// @inheritdoc IAnpEscrow
    function open(bytes32 escrowId, Terms calldata terms) public virtual nonReentrant {
        Opening.open(_escrows[escrowId], escrowId, terms);
    }

    /// @inheritdoc IAnpEscrow
    function fund(bytes32 escrowId, uint128 amount) public virtual nonReentrant {
        Escrow storage escrow = _find(escrowId);
        require(msg.sender == escrow.payer, Errors.NotPayer());
        require(amount <= escrow.missing, Errors.ExceedsAmount());
        escrow.missing -= amount;
        _accounts.deposit(escrow.asset, amount);
        emit Events.Funded(escrowId, amount, escrow.missing);
    }

    /// @inheritdoc IAnpEscrow
    function approveAdjustment(bytes32 escrowId, bytes32 milestone, uint128 amount) public virtual nonReentrant {
        Escrow storage escrow = _find(escrowId);
        require(msg.sender == escrow.provider, Errors.NotProvider());
        Tranche storage tranche = Tranches.find(escrow, milestone);
        tranche.adjustmentApproved = true;
        tranche.approvedAmount = amount;
        emit Events.AdjustmentApproved(escrowId, milestone, amount);
    }

    /// @inheritdoc IAnpEscrow
    function adjust(bytes32 escrowId, bytes32 milestone, uint128 amount) public virtual nonReentrant {
        Escrow storage escrow = _findFunded(escrowId);
        require(msg.sender == escrow.payer, Errors.NotPayer());
        Tranche storage tranche = Tranches.find(escrow, milestone);
        tranche.requireOpen();
        require(tranche.adjustmentApproved && tranche.approvedAmount == amount, Errors.AdjustmentNotApproved());

        uint128 previous = tranche.amount;
        tranche.amount = amount;
        tranche.adjustmentApproved = false;
        Assents.lapse(escrow, milestone);
        if (amount > previous) _accounts.deposit(escrow.asset, amount - previous);
        else _accounts.credit(escrow.asset, escrow.payer, previous - amount);
        emit Events.Adjusted(escrowId, milestone, amount);
    }

    /// @inheritdoc IAnpEscrow
    function recordAssert(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, Claim claim, bytes32 bondId)
        public
        virtual
        nonReentrant
    {
        Escrow storage escrow = _findFunded(escrowId);
        _requireParty(escrow);
        escrow.requirePerformanceBond();
        require(escrow.challengeWindow != UNSET, Errors.NoDisputeClause());
        if (milestone == NO_ID && !escrow.tranches[NO_ID].exists) Tranches.merge(escrow);

        Tranche storage tranche = Tranches.find(escrow, milestone);
        tranche.requireOpen();
        require(!tranche.isAsserted(), Errors.AlreadyAsserted());
        require(claim == Claim.Completion || tranche.isDue(), Errors.NotYetDue());

        tranche.claim = claim;
        tranche.assertion.window = tranche.challengeWindow;
        _record(tranche.assertion, objectHash, _stake(escrow, milestone, bondId, Role.Asserter));
        emit Events.Asserted(escrowId, milestone, msg.sender, objectHash, claim);
    }

    /// @inheritdoc IAnpEscrow
    function recordDispute(bytes32 escrowId, bytes32 milestone, bytes calldata objectHash, bytes32 bondId)
        public
        virtual
        nonReentrant
    {
        Escrow storage escrow = _find(escrowId);
        _requireParty(escrow);
        Tranche storage tranche = Tranches.find(escrow, milestone);
        tranche.requireOpen();
        require(tranche.isAsserted(), Errors.NotAsserted());
        require(msg.sender != tranche.assertion.by, Errors.OwnAssert());
        require(!tranche.isDisputed(), Errors.AlreadyDisputed());
        require(_isInTimeToDispute(escrow, tranche), Errors.WindowClosed());

        _record(tranche.dispute, objectHash, _stake(escrow, milestone, bondId, Role.Challenger));
        tranche.feeDue = escrow.arbiterFee;
        if (STATUS_WINDOW != UNSET) _startTransition(tranche, TransitionKind.Dispute);
        emit Events.Disputed(escrowId, milestone, msg.sender, objectHash);
    }

    /// @inheritdoc IAnpEscrow
    function approveSettlement(bytes32 escrowId, Directive calldata outcome) public virtual nonReentrant {
        Escrow storage escrow = _find(escrowId);
        require(outcome.escrowId == escrowId, Errors.OutcomeForAnotherEscrow());
        _requireParty(escrow);
        require(outcome.milestone == NO_ID || escrow.tranches[outcome.milestone].exists, Errors.NoSuchTranche());
        Assents.give(escrow, msg.sender, outcome);
        emit Events.SettlementApproved(escrowId, msg.sender, outcome);
    }

    /// @inheritdoc IAnpEscrow
    function settle(bytes32 escrowId, Directive calldata outcome) public virtual nonReentrant {
        Escrow storage escrow = _findFunded(escrowId);
        require(outcome.escrowId == escrowId, Errors.OutcomeForAnotherEscrow());
        require(Splits.isValid(outcome.split), Errors.InvalidBps());
        require(escrow.unpaidTranches > 0, Errors.AlreadyPaid());
        _checkBasis(escrow, outcome);
        Assents.spend(escrow, outcome.milestone);
        emit Events.SettlementAccepted(escrowId, msg.sender, outcome);

        if (outcome.basis == Basis.MutualSettlement && outcome.milestone == NO_ID) {
            for (uint256 i = 0; i < escrow.milestones.length; ++i) {
                bytes32 milestone = escrow.milestones[i];
                if (!escrow.tranches[milestone].paid) _settleTranche(escrow, milestone, outcome);
            }
        } else {
            _settleTranche(escrow, outcome.milestone, outcome);
        }
    }

    /// @inheritdoc IAnpEscrow
    function postBond(bytes32 escrowId, bytes32 bondId, Role role, uint128 amount, IERC20 asset)
        public
        virtual
        nonReentrant
    {
        Escrow storage escrow = _find(escrowId);
        require(address(asset) == address(escrow.asset), Errors.WrongAsset());
        _accounts.deposit(asset, amount);
        escrow.post(bondId, role, amount);
        emit Events.BondPosted(escrowId, bondId, msg.sender, role, amount);
    }

    /// @inheritdoc IAnpEscrow
    function slashBond(bytes32 escrowId, bytes32 bondId, Directive calldata outcome, uint128 harm, address harmed)
        public
        virtual
        nonReentrant
    {
        Escrow storage escrow = _find(escrowId);
        require(outcome.escrowId == escrowId, Errors.OutcomeForAnotherEscrow());
        require(outcome.basis == Basis.Ruling, Errors.WrongBasis());
        _requireArbiter(escrow);
        Tranche storage tranche = Tranches.find(escrow, outcome.milestone);
        tranche.requireOpen();
        _checkSlash(escrow, outcome);

        Bond storage bond = escrow.find(bondId);
        require(bond.staked ? bond.milestone == outcome.milestone : Bonds.isStanding(bond), Errors.BondNotAtStake());
        require(harmed != bond.owner && escrow.parties.contains(harmed), Errors.InvalidHarmedParty());
        uint128 fee = Payouts.slash(escrow, _accounts, tranche, bondId, harm, harmed, BURN_BPS);
        _payFee(escrowId, outcome.milestone, msg.sender, fee);
        emit Events.BondSlashed(escrowId, bondId, harmed, harm);
    }

    /// @inheritdoc IAnpEscrow
    function releaseBond(bytes32 escrowId, bytes32 bondId) public virtual nonReentrant {
        _find(escrowId).release(_accounts, bondId);
        emit Events.BondReleased(escrowId, bondId);
    }

    /// @inheritdoc IAnpEscrow
    function challengeStatus(bytes32 escrowId, bytes32 milestone, bytes32 bondId) public virtual nonReentrant {
        Escrow storage escrow = _find(escrowId);
        Transition storage transition = Tranches.find(escrow, milestone).transition;
        require(transition.kind != TransitionKind.None, Errors.NothingPending());
        require(transition.review == Review.Unchallenged && !_isFinal(escrow, transition), Errors.WindowClosed());
        require(escrow.arbiters.length() > (escrow.arbiters.contains(transition.maker) ? 1 : 0), Errors.NoForum());
        if (!escrow.parties.contains(msg.sender)) escrow.stake(bondId, Role.Watcher, milestone, 1);

        transition.review = Review.Challenged;
        transition.challenger = msg.sender;
        emit Events.StatusChallenged(escrowId, milestone, msg.sender);
    }

    /// @inheritdoc IAnpEscrow
    function resolveStatus(bytes32 escrowId, bytes32 milestone, bool upheld) public virtual nonReentrant {
        Escrow storage escrow = _find(escrowId);
        Tranche storage tranche = Tranches.find(escrow, milestone);
        require(tranche.transition.review == Review.Challenged, Errors.NotChallenged());
        _requireArbiter(escrow);
        require(msg.sender != tranche.transition.maker, Errors.OwnTransition());

        if (upheld) {
            Payouts.slashMaker(escrow, _accounts, tranche, BURN_BPS);
            if (tranche.transition.kind == TransitionKind.Dispute) delete tranche.dispute;
            delete tranche.transition;
        } else {
            tranche.transition.review = Review.Confirmed;
        }
        emit Events.StatusResolved(escrowId, milestone, upheld);
    }

    /// @inheritdoc IAnpEscrow
    function finalizeStatus(bytes32 escrowId, bytes32 milestone) public virtual nonReentrant {
        Escrow storage escrow = _find(escrowId);
        Tranche storage tranche = Tranches.find(escrow, milestone);
        require(tranche.transition.kind == TransitionKind.Settlement, Errors.NothingPending());
        require(_isFinal(escrow, tranche.transition), Errors.NotFinal());
        delete tranche.transition;
        _pay(escrowId, milestone, tranche.pending);
    }

    /// @inheritdoc IAnpEscrow
    function withdraw(IERC20 asset) public virtual nonReentrant {
        _accounts.payOut(asset, msg.sender);
    }

    /// @inheritdoc IAnpEscrow
    function burn(IERC20 asset) public virtual nonReentrant {
        _accounts.payOut(asset, Vault.BURN_ADDRESS);
    }

    /// @notice What `withdraw` would transfer to `account`.
    function owedTo(address account, IERC20 asset) public view returns (uint256) {
        return _accounts.owed[asset][account];
    }

    /// @notice `keccak256(abi.encode(terms))` of an escrow, or zero. Compare it with yours before you deposit.
    function termsDigest(bytes32 escrowId) public view returns (bytes32) {
        return _escrows[escrowId].termsDigest;
    }

    /// @inheritdoc IAnpBooks
    function heldInEscrow(bytes32 escrowId) public view virtual returns (uint256 held) {
        Escrow storage escrow = _escrows[escrowId];
        for (uint256 i = 0; i < escrow.milestones.length; ++i) {
            Tranche storage tranche = escrow.tranches[escrow.milestones[i]];
            if (!tranche.paid) held += tranche.amount;
        }
        held -= escrow.missing;
    }

    /// @inheritdoc IAnpBooks
    function heldInBonds(bytes32 escrowId) public view virtual returns (uint256) {
        return _escrows[escrowId].bonded;
    }

    /// @inheritdoc IAnpBooks
    function deficitOf(address account, IERC20 asset) public view virtual returns (uint256) {
        return _accounts.deficits[asset][account];
    }

    /// @dev Hook: reverts unless the directive's basis holds and the sender may act on it (§6.2.1).
    function _checkBasis(Escrow storage escrow, Directive calldata outcome) internal view virtual;

    /// @dev Hook: reverts unless an arbiter's ruling on an unpaid tranche can be acted on by a slash (§10.3).
    function _checkSlash(Escrow storage escrow, Directive calldata outcome) internal view virtual;

    /// @dev Hook: whether a dispute of an asserted tranche can still be recorded.
    function _isInTimeToDispute(Escrow storage escrow, Tranche storage tranche) internal view virtual returns (bool);

    /// @dev Hook: whether a pending transition has become final (§6.5).
    function _isFinal(Escrow storage escrow, Transition storage transition) internal view virtual returns (bool);

    /// @dev Hook: whether the first arbiter missed its deadline on a disputed tranche that `outcome` settles (§9.4).
    function _isArbiterInDefault(Escrow storage escrow, bytes32 milestone, Directive calldata outcome)
        internal
        view
        virtual
        returns (bool);

    /// @dev Hook: credits all of `fee`, which was collected for a ruling that `sender` acted on (§10.3).
    function _payFee(bytes32 escrowId, bytes32 milestone, address sender, uint128 fee) internal virtual;

    function _checkUncontested(Tranche storage tranche, Directive calldata outcome) internal view {
        require(tranche.isAsserted(), Errors.NotAsserted());
        require(block.timestamp >= tranche.windowEnd(), Errors.WindowOpen());
        require(!tranche.isDisputed() || tranche.dispute.time >= tranche.windowEnd(), Errors.AlreadyDisputed());
        require(keccak256(outcome.basisAnchor) == tranche.assertion.anchor, Errors.WrongAnchor());
        require(Splits.grants(outcome.split, tranche.claim), Errors.WrongSplit());
    }

    function _checkFormula(
        Escrow storage escrow,
        Tranche storage tranche,
        Directive calldata outcome,
        Split storage formula
    ) internal view {
        _requireParty(escrow);
        _requireFinalDispute(escrow, tranche);
        require(keccak256(outcome.basisAnchor) == tranche.dispute.anchor, Errors.WrongAnchor());
        require(Splits.equals(outcome.split, formula), Errors.WrongSplit());
    }

    function _requireFinalDispute(Escrow storage escrow, Tranche storage tranche) internal view {
        require(tranche.isDisputed(), Errors.NotDisputed());
        Transition storage transition = tranche.transition;
        require(transition.kind != TransitionKind.Dispute || _isFinal(escrow, transition), Errors.NotFinal());
    }

    function _find(bytes32 escrowId) internal view returns (Escrow storage escrow) {
        escrow = _escrows[escrowId];
        require(escrow.payer != address(0), Errors.NoSuchEscrow());
    }

    function _findFunded(bytes32 escrowId) internal view returns (Escrow storage escrow) {
        escrow = _find(escrowId);
        require(escrow.missing == 0, Errors.NotFunded());
    }

    function _requireParty(Escrow storage escrow) internal view {
        require(escrow.parties.contains(msg.sender), Errors.NotParty());
    }

    function _requireArbiter(Escrow storage escrow) internal view {
        require(escrow.arbiters.contains(msg.sender), Errors.NotArbiter());
    }

    function _settleTranche(Escrow storage escrow, bytes32 milestone, Directive calldata outcome) private {
        Tranche storage tranche = Tranches.find(escrow, milestone);
        // Nothing else could free a challenged transition if the arbiters stay silent.
        bool replacesChallenged =
            outcome.basis == Basis.MutualSettlement && tranche.transition.review == Review.Challenged;
        if (!replacesChallenged || _isFinal(escrow, tranche.transition)) tranche.requireOpen();

        if (tranche.isDisputed()) Bonds.noteDefault(escrow, tranche, _isArbiterInDefault(escrow, milestone, outcome));
        Payout memory payout = Payout(msg.sender, outcome.basis, outcome.split);
        if (STATUS_WINDOW == UNSET) {
            _pay(outcome.escrowId, milestone, payout);
        } else {
            tranche.pending = payout;
            _startTransition(tranche, TransitionKind.Settlement);
        }
    }

    function _pay(bytes32 escrowId, bytes32 milestone, Payout memory payout) private {
        Escrow storage escrow = _escrows[escrowId];
        uint128 fee = Payouts.pay(escrow, _accounts, escrow.tranches[milestone], payout, BURN_BPS);
        if (payout.basis == Basis.Ruling) _payFee(escrowId, milestone, payout.sender, fee);
        emit Events.TranchePaid(escrowId, milestone);
    }

    function _stake(Escrow storage escrow, bytes32 milestone, bytes32 bondId, Role role) private returns (bytes32) {
        return escrow.stake(bondId, role, milestone, escrow.neededFor(escrow.tranches[milestone].amount));
    }

    function _record(Record storage record, bytes calldata objectHash, bytes32 bondId) private {
        record.by = msg.sender;
        record.time = Time.timestamp();
        record.anchor = keccak256(objectHash);
        record.bondId = bondId;
    }

    function _startTransition(Tranche storage tranche, TransitionKind kind) private {
        tranche.transition = Transition(kind, Review.Unchallenged, msg.sender, Time.timestamp(), address(0), UNSET);
    }
}
