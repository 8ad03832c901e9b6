// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

import "../src/Errors.sol" as Errors;
import {Amendment, Forum} from "../src/IAnpRepairedEscrow.sol";
import {Basis, Claim, Directive, Milestone, NO_ID, Role, Terms, UNSET} from "../src/Types.sol";
import {RepairedDeal} from "./support/RepairedDeal.sol";
import {PlainToken} from "./support/Tokens.sol";
import {VM} from "./support/Vm.sol";

contract GoingLiveTest is RepairedDeal {
    function setUp() external {
        _deploy(new PlainToken(), UNSET, 0);
        _openAndFund(_terms(1000), _forum());
    }

    function testALapsedRecordDoesNotCount() external {
        _execute(BUYER);
        _wait(WINDOW);
        _execute(SELLER);
        VM.expectRevert(Errors.NotLive.selector);
        VM.prank(SELLER);
        repaired.recordAssert(ID, NO_ID, ASSERT, Claim.Completion, NO_ID);

        _execute(BUYER);
        assert(repaired.isLive(ID));
    }

    function testALiveEscrowCannotBeCancelled() external {
        _execute(BUYER);
        _execute(SELLER);
        VM.expectRevert(Errors.AlreadyLive.selector);
        VM.prank(BUYER);
        repaired.cancel(ID);
    }

    function testAFloodOfBondsCannotPriceOutACancel() external {
        _post(SELLER, "performance", Role.Performance, 100);
        for (uint256 i = 1; i <= 1000; ++i) {
            _post(STRANGER, bytes32(i), Role.Notary, 1);
        }
        VM.prank(BUYER);
        repaired.cancel{gas: 200_000}(ID);
        repaired.reclaimBond{gas: 200_000}(ID, "performance");
        VM.assertEq(_withdraw(BUYER), 1000);
        VM.assertEq(_withdraw(SELLER), 100);
    }

    function testAFreedBondOutlivesTheReuseOfItsId() external {
        _post(SELLER, "bond", Role.Performance, 100);
        VM.prank(BUYER);
        repaired.cancel(ID);
        _post(STRANGER, "bond", Role.Notary, 1);
        VM.assertEq(_withdraw(SELLER), 100);

        VM.expectRevert(Errors.BondNotFreed.selector);
        repaired.reclaimBond(ID, "bond");
        _release("bond");
        VM.assertEq(_withdraw(STRANGER), 1);
    }

    function testTheDigestCoversTheForum() external view {
        bytes32 terms = keccak256(abi.encode(_terms(1000)));
        assert(repaired.termsDigest(ID) == keccak256(abi.encode(terms, keccak256(abi.encode(_forum())))));
    }
}

contract ForumTest is RepairedDeal {
    function setUp() external {
        _deploy(new PlainToken(), UNSET, 0);
        Terms memory terms = _terms(1000);
        terms.conditions.arbiterFee = 41;
        terms.conditions.rulingWindow = EVIDENCE_WINDOW + RULING_DEADLINE;
        Forum memory forum = _forum();
        forum.panel = new address[](2);
        forum.panel[0] = PANEL;
        forum.panel[1] = STRANGER;
        _goLive(terms, forum);
        _post(ARBITER, "arbiter", Role.Arbiter, 500);
        _sellerAsserts(100);
        _buyerDisputes(100);
        _wait(EVIDENCE_WINDOW);
    }

    function testARulingWaitsOutItsAppealWindow() external {
        _vote(ARBITER, 7000);
        _wait(APPEAL_WINDOW - 1);
        VM.expectRevert(Errors.NoFinalRuling.selector);
        _settle(ARBITER, _directive(Basis.Ruling, 7000, 0));

        _wait(1);
        VM.expectRevert(Errors.WrongSplit.selector);
        _settle(ARBITER, _directive(Basis.Ruling, 7001, 0));
        _settle(BUYER, _directive(Basis.Ruling, 7000, 0));
        VM.assertEq(_withdraw(ARBITER), 41);
    }

    function testThePanelSharesTheFeeOfAnAppeal() external {
        _vote(ARBITER, 7000);
        VM.prank(BUYER);
        repaired.recordAppeal(ID, NO_ID, "appeal");
        _vote(STRANGER, 0);
        _vote(PANEL, 0);
        _settle(BUYER, _directive(Basis.Ruling, 0, 0));
        VM.assertEq(_withdraw(ARBITER), 0);
        VM.assertEq(_withdraw(STRANGER), 20);
        VM.assertEq(_withdraw(PANEL), 21);
    }

    function testAnArbiterThatRuledInTimeKeepsItsBondHoweverLateThePayment() external {
        _vote(ARBITER, 7000);
        _wait(30 days);
        _settle(SELLER, _directive(Basis.Ruling, 7000, 0));
        _release("arbiter");
        VM.assertEq(_withdraw(ARBITER), 541);
    }

    function testASilentForumTimesOutAndTheArbiterForfeits() external {
        _wait(2 * RULING_DEADLINE - 1);
        VM.expectRevert(Errors.NotTimedOut.selector);
        _settle(SELLER, _directive(Basis.FormulaSplit, 5000, 0));

        _wait(1);
        _settle(SELLER, _directive(Basis.FormulaSplit, 5000, 0));
        VM.assertEq(_withdraw(BUYER), 500);
        VM.expectRevert(Errors.ReadsNoAnchor.selector);
        repaired.recordRuling(THREAD, RULING);
        VM.expectRevert(Errors.BondForfeit.selector);
        _release("arbiter");
    }

    function testAWaiverOutranksARulingAndCannotBeTakenBack() external {
        _vote(ARBITER, 7000);
        _wait(APPEAL_WINDOW);
        Directive memory waiver = _directive(Basis.MutualSettlement, 2000, 0);
        VM.prank(BUYER);
        repaired.approveSettlement(ID, waiver);
        VM.prank(SELLER);
        repaired.approveSettlement(ID, waiver);

        VM.expectRevert(Errors.Waived.selector);
        _settle(SELLER, _directive(Basis.Ruling, 7000, 0));
        VM.expectRevert(Errors.Waived.selector);
        VM.prank(SELLER);
        repaired.approveSettlement(ID, _directive(Basis.MutualSettlement, 9000, 0));
        _settle(BUYER, waiver);
        VM.assertEq(_withdraw(BUYER), 800);
    }
}

contract AmendingTest is RepairedDeal {
    function setUp() external {
        _deploy(new PlainToken(), UNSET, 0);
    }

    function testAnAmendWaitsForTheAdjustment() external {
        _goLive(_terms(1000), _forum());
        bytes32 before = repaired.termsDigest(ID);
        _amend(_terms(1500), _forum());
        assert(repaired.termsDigest(ID) == before);

        VM.prank(SELLER);
        repaired.approveAdjustment(ID, NO_ID, 1500);
        VM.prank(BUYER);
        repaired.adjust(ID, NO_ID, 1500);
        assert(repaired.termsDigest(ID) != before);
    }

    function testARunningWindowKeepsItsEnd() external {
        Terms memory terms = _terms(1000);
        _goLive(terms, _forum());
        _sellerAsserts(0);
        terms.conditions.challengeWindow = 2 * WINDOW;
        _amend(terms, _forum());
        _wait(WINDOW);
        _settle(BUYER, _directive(Basis.UncontestedAssertion, 10_000, 0));
        VM.assertEq(_withdraw(SELLER), 1000);
    }

    function testThePartiesCannotAmendAwayTheFeeOrTheForumOfACase() external {
        Terms memory terms = _terms(1000);
        terms.conditions.arbiterFee = 40;
        Forum memory forum = _forum();
        _goLive(terms, forum);
        _sellerAsserts(100);
        _buyerDisputes(100);
        terms.conditions.arbiterFee = 0;
        _amend(terms, forum);
        forum.arbiter = STRANGER;
        _amend(terms, forum);

        _wait(EVIDENCE_WINDOW);
        _vote(ARBITER, 7000);
        _wait(APPEAL_WINDOW);
        _settle(BUYER, _directive(Basis.Ruling, 7000, 0));
        VM.assertEq(_withdraw(ARBITER), 40);
    }

    function testMilestonesMayBeReorderedButNotRenamed() external {
        Terms memory terms = _terms(1000);
        Milestone[] memory milestones = new Milestone[](2);
        terms.conditions.milestones = milestones;
        milestones[0] = Milestone("a", 400, UNSET, UNSET);
        milestones[1] = Milestone("b", 600, UNSET, UNSET);
        _goLive(terms, _forum());
        (milestones[0], milestones[1]) = (milestones[1], milestones[0]);
        _amend(terms, _forum());

        milestones[0].id = "c";
        VM.expectRevert(Errors.NotAmendable.selector);
        VM.prank(BUYER);
        repaired.recordAmend(ID, Amendment("amend", 1000, terms.conditions, _forum()));
    }

    function _amend(Terms memory terms, Forum memory forum) private {
        Amendment memory amendment = Amendment("amend", terms.amount, terms.conditions, forum);
        VM.prank(BUYER);
        repaired.recordAmend(ID, amendment);
        VM.prank(SELLER);
        repaired.recordAmend(ID, amendment);
    }
}

contract StatusChallengeTest is RepairedDeal {
    function testAnUndecidedChallengeFails() external {
        _deploy(new PlainToken(), 1 hours, 0);
        _goLive(_terms(1000), _forum());
        _agree(_directive(Basis.MutualSettlement, 10_000, 0));
        VM.prank(BUYER);
        repaired.challengeStatus(ID, NO_ID, NO_ID);
        _wait(WINDOW - 1);
        VM.expectRevert(Errors.NotFinal.selector);
        repaired.finalizeStatus(ID, NO_ID);

        _wait(1);
        VM.expectRevert(Errors.WindowClosed.selector);
        VM.prank(ARBITER);
        repaired.resolveStatus(ID, NO_ID, true);
        repaired.finalizeStatus(ID, NO_ID);
        VM.assertEq(_withdraw(SELLER), 1000);
    }

    function testAMutualSettlementReplacesAChallengedOneOnlyUntilTheChallengeFails() external {
        _deploy(new PlainToken(), 1 hours, 0);
        _goLive(_terms(1000), _forum());
        _agree(_directive(Basis.MutualSettlement, 10_000, 0));
        VM.prank(BUYER);
        repaired.challengeStatus(ID, NO_ID, NO_ID);
        _wait(WINDOW - 1);
        _agree(_directive(Basis.MutualSettlement, 7000, 0));

        Directive memory late = _directive(Basis.MutualSettlement, 5000, 0);
        VM.prank(BUYER);
        repaired.challengeStatus(ID, NO_ID, NO_ID);
        VM.prank(BUYER);
        repaired.approveSettlement(ID, late);
        VM.prank(SELLER);
        repaired.approveSettlement(ID, late);
        _wait(WINDOW);
        VM.expectRevert(Errors.SettlementPending.selector);
        VM.prank(SELLER);
        repaired.settle(ID, late);

        repaired.finalizeStatus(ID, NO_ID);
        VM.assertEq(_withdraw(SELLER), 700);
    }
}
