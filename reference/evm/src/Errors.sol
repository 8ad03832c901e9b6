// SPDX-License-Identifier: MIT
pragma solidity ^0.8.28;

// Terms
error IdInUse();
error InvalidBindings();
error InvalidMilestones();
error InvalidBps();

// Names
error NoSuchEscrow();
error NoSuchTranche();
error NoSuchBond();
error OutcomeForAnotherEscrow();

// Senders
error NotPayer();
error NotProvider();
error NotParty();
error NotArbiter();
error NotAsserter();
error OwnAssert();
error OwnTransition();

// Deposits
error NotFunded();
error ExceedsAmount();
error DepositsOverflow();
error DepositArrivedShort();
error WrongAsset();
error AdjustmentNotApproved();

// Phases of a tranche
error AlreadyPaid();
error AlreadyAsserted();
error AlreadyDisputed();
error NotAsserted();
error NotDisputed();
error NoDisputeClause();
error NotYetDue();
error WindowOpen();
error WindowClosed();

// Directives
error WrongBasis();
error WrongAnchor();
error WrongSplit();
error AssentMissing(address party);

// Bonds
error BondTooSmall();
error PerformanceBondMissing();
error PerformanceBondPosted();
error BondNotAtStake();
error BondStillAnswers();
error BondForfeit();
error InvalidHarmedParty();

// Optimistic status enforcement
error SettlementPending();
error NothingPending();
error NotFinal();
error NotChallenged();
error NoForum();

// The repaired protocol: going live
error NotLive();
error AlreadyLive();
error RecordLapsed();
error TransitionPending();
error BondFreed();
error BondNotFreed();

// The repaired protocol: amends and waivers
error NotAmendable();
error Waived();

// The repaired protocol: the forum
error ReadsNoAnchor();
error NoBenchSitting();
error NotOnBench();
error NotAppealable();
error NoFinalRuling();
error NotTimedOut();
