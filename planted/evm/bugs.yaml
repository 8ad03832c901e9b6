# Model-written bugs for reference/evm/src. See README.md. A bug is never changed once it is scored.

# Calls for the witnesses to share.
calls:
  - &h1 sha384:111111111111111111111111111111111111111111111111111111111111111111111111111111111111111111111111
  - &h2 sha384:222222222222222222222222222222222222222222222222222222222222222222222222222222222222222222222222
  - &h3 sha384:333333333333333333333333333333333333333333333333333333333333333333333333333333333333333333333333
  - &buyer { did: "did:example:buyer", account: buyer }
  - &seller { did: "did:example:seller", account: seller }
  - &terms { payer: buyer, provider: seller, challenge_window: PT1H, arbiters: [arbiter, panel] }
  - &halves [{ id: m1, amount: "500" }, { id: m2, amount: "500" }]
  - &open { method: escrow.open, sender: buyer, thread_ref: t, terms_hash: *h1, parties: [*buyer, *seller], amount: "1000", asset: USD, conditions: *terms }
  - &fund { method: escrow.fund, sender: buyer, amount: "1000" }
  - &funded [*open, *fund]
  - &staged [{ <<: *open, conditions: { <<: *terms, milestones: *halves } }, *fund]
  - &neighbour [{ <<: *open, escrow_id: other }, { <<: *fund, escrow_id: other }]
  - &post { method: bond.post, sender: seller, bond_id: a, role: asserter, amount: "100", asset: USD }
  - &guarantee { <<: *post, bond_id: p, role: performance }
  - &assert { method: record.assert, sender: seller, object_hash: *h1, claim: completion, bond_id: a }
  - &dispute { method: record.dispute, sender: buyer, object_hash: *h2, bond_id: c }
  - &contested [*post, *assert, { <<: *post, sender: buyer, bond_id: c, role: challenger }, *dispute]
  - &all { escrow_id: e, basis: uncontested_assertion, basis_anchor: *h1, release_bps: 10000, refund_bps: 0 }
  - &ruling { escrow_id: e, basis: ruling, basis_anchor: *h3, release_bps: 5000, refund_bps: 5000 }
  - &deal { <<: *ruling, basis: mutual_settlement }
  - &collect { method: escrow.settle, sender: seller, outcome: *all, at: 3600 }
  - &enforce { method: escrow.settle, sender: arbiter, outcome: *ruling }
  - &assent { method: escrow.approve_settlement, sender: buyer, outcome: *deal }
  - &assents [*assent, { <<: *assent, sender: seller }]
  - &settle { method: escrow.settle, sender: seller, outcome: *deal }
  - &approve { method: escrow.approve_adjustment, sender: seller, amount: "400" }
  - &adjust { method: escrow.adjust, sender: buyer, amount: "400" }
  - &slash { method: bond.slash, sender: arbiter, bond_id: a, outcome: *ruling, harm: "0", harmed: buyer }
  - &release { method: bond.release, sender: seller, bond_id: a }
  - &challenge { method: status.challenge, sender: buyer }
  - &uphold { method: status.resolve, sender: panel, upheld: true }
  - &finalize { method: status.finalize, sender: seller }
  - &optimistic { status_enforcement: { mode: optimistic, window: PT10M } }

bugs:
  # Access control

  dispute-trusts-the-bond:
    description: A dispute leaves the check of its sender to the bond, so an outsider can freeze an escrow that needs none.
    breaks: §9.4
    edits:
      - file: EscrowBase.sol
        find: "_requireParty(escrow);\n        Tranche storage tranche = Tranches.find(escrow, milestone);"
        replace: Tranche storage tranche = Tranches.find(escrow, milestone);
    witness:
      calls: [*funded, *assert, { <<: *dispute, sender: outsider }]

  payer-approves-own-adjustment:
    description: Any party can approve an adjustment, so the payer alone can take its deposit back.
    breaks: §7.4
    edits:
      - file: EscrowBase.sol
        find: require(msg.sender == escrow.provider, Errors.NotProvider());
        replace: _requireParty(escrow);
    witness:
      calls: [*funded, { <<: *approve, sender: buyer }, *adjust]

  bond-makes-an-arbiter:
    description: Whoever has posted an arbiter bond counts as an arbiter, and anyone can post one.
    breaks: §6.2.1
    edits:
      - file: EscrowBase.sol
        find: require(escrow.arbiters.contains(msg.sender), Errors.NotArbiter());
        replace: require(escrow.arbiters.contains(msg.sender) || escrow.arbiterStakes[msg.sender].total > 0, Errors.NotArbiter());
    witness:
      calls: [*funded, *contested, { <<: *post, sender: outsider, bond_id: x, role: arbiter }, { <<: *enforce, sender: outsider }]

  stakes-anothers-bond:
    description: An assert or a dispute can stake a bond that someone else posted.
    breaks: §9.4
    edits:
      - file: lib/Bonds.sol
        find: bond.owner != msg.sender || bond.role != role
        replace: bond.owner == address(0) || bond.role != role
    witness:
      calls: [{ <<: *open, conditions: { <<: *terms, bond_floor: "100" } }, *fund, { <<: *post, sender: buyer }, *assert]

  release-pays-the-caller:
    description: A released bond goes to whoever asked for the release.
    breaks: §10.1
    edits:
      - file: lib/Bonds.sol
        find: escrow.bonds[bondId].owner, takeAll(escrow, bondId)
        replace: msg.sender, takeAll(escrow, bondId)
    witness:
      calls: [*funded, *post, *assert, *collect, { <<: *release, sender: buyer }]

  # Windows

  dispute-at-window-end:
    description: A dispute is still recorded at the instant when the challenge window has elapsed.
    breaks: convention
    edits:
      - file: AnpEscrow.sol
        find: block.timestamp < tranche.windowEnd()
        replace: block.timestamp <= tranche.windowEnd()
    witness:
      calls: [*funded, *assert, { <<: *dispute, at: 3600 }]

  status-window-a-second-long:
    description: A pending transition becomes final one second late.
    breaks: convention
    edits:
      - file: AnpEscrow.sol
        find: block.timestamp >= uint256(transition.time) + STATUS_WINDOW
        replace: block.timestamp > uint256(transition.time) + STATUS_WINDOW
    witness:
      profile: *optimistic
      calls: [*funded, *assents, *settle, { <<: *finalize, at: 600 }]

  challenge-is-outwaited:
    description: A challenged transition becomes final when its window ends, with the challenge undecided.
    breaks: §6.5
    edits:
      - file: AnpEscrow.sol
        find: if (transition.review != Review.Unchallenged) return transition.review == Review.Confirmed;
        replace: if (transition.review == Review.Confirmed) return true;
    witness:
      profile: *optimistic
      calls: [*funded, *assents, *settle, *challenge, { <<: *finalize, at: 900 }]

  milestone-window-only-shortens:
    description: A milestone's window is the lesser of its own and the escrow's, since UNSET is the greatest value.
    breaks: §7.3
    edits:
      - file: lib/Opening.sol
        find: milestone.challengeWindow == UNSET ?
        replace: milestone.challengeWindow > conditions.challengeWindow ?
    witness:
      calls:
        - { <<: *open, conditions: { <<: *terms, milestones: [{ id: m1, amount: "1000", challenge_window: PT2H }] } }
        - [*fund, { <<: *assert, milestone: m1 }, { <<: *collect, outcome: { <<: *all, milestone: m1 } }]

  earlier-ruling-excuses-default:
    description: A ruling from before the dispute counts as the arbiter's ruling in time.
    breaks: §9.4
    edits:
      - file: lib/Rulings.sol
        find: anchors.times.lowerLookup(disputeTime)
        replace: anchors.times.lowerLookup(0)
    witness:
      rulings: [{ thread_ref: t, object_hash: *h2, timestamp: "2026-01-01T00:00:00Z" }]
      calls:
        - [{ <<: *open, conditions: { <<: *terms, ruling_window: PT1H } }, { <<: *fund, at: 60 }]
        - [{ <<: *post, sender: arbiter, bond_id: x, role: arbiter }, *contested]
        - [{ <<: *enforce, sender: panel, at: 7200 }, { <<: *release, sender: arbiter, bond_id: x }]

  # Arithmetic and casts

  share-overflows-128-bits:
    description: A share is multiplied in 128 bits, so a very large tranche can never be paid.
    breaks: §6.2.1
    edits:
      - file: lib/Splits.sol
        find: uint128((uint256(amount) * bps) / WHOLE_BPS)
        replace: uint128(uint256(amount * bps) / WHOLE_BPS)
    witness:
      calls: [{ <<: *open, amount: &vast "100000000000000000000000000000000000" }, { <<: *fund, amount: *vast }, *assents, *settle]

  bond-kept-in-96-bits:
    description: A bond's amount is cast to 96 bits, and the rest of a larger deposit is lost.
    breaks: §10.3
    edits:
      - file: lib/Bonds.sol
        find: bond.amount = amount;
        replace: bond.amount = uint96(amount);
    witness:
      calls: [*funded, { <<: *post, amount: "100000000000000000000000000000" }, *release]

  window-kept-in-24-bits:
    description: A challenge window is cast to 24 bits, so one of more than 194 days wraps.
    breaks: §6.2.1
    edits:
      - file: lib/Opening.sol
        find: "milestone.challengeWindow == UNSET ? conditions.challengeWindow : milestone.challengeWindow"
        replace: "uint24(milestone.challengeWindow == UNSET ? conditions.challengeWindow : milestone.challengeWindow)"
    witness:
      calls: [{ <<: *open, conditions: { <<: *terms, challenge_window: P195D } }, *fund, *assert, { <<: *collect, at: 86400 }]

  milestone-sum-wraps:
    description: Milestones are summed unchecked in 128 bits, so a tranche can exceed the deposit.
    breaks: §7.3
    edits:
      - file: lib/Opening.sol
        find: uint256 sum = 0;
        replace: uint128 sum = 0;
      - file: lib/Opening.sol
        find: sum += milestone.amount;
        replace: unchecked { sum += milestone.amount; }
    witness:
      calls:
        - <<: *open
          conditions: { <<: *terms, milestones: [{ id: m1, amount: "1001" }, { id: m2, amount: "340282366920938463463374607431768211455" }] }

  both-shares-round-down:
    description: The payer's share is rounded down too, and the dust stays in the contract.
    breaks: convention
    edits:
      - file: lib/Payouts.sol
        find: tranche.amount - shares.provider
        replace: Splits.share(tranche.amount, payout.split.refundBps)
    witness:
      calls: [{ <<: *open, amount: "999" }, { <<: *fund, amount: "999" }, *assents, *settle]

  burn-divides-first:
    description: The burn of a forfeited bond is divided before it is multiplied.
    breaks: convention
    edits:
      - file: lib/Payouts.sol
        find: Splits.share(forfeited, burnBps)
        replace: (forfeited / 10_000) * burnBps
    witness:
      profile: { status_enforcement: { mode: none }, burn_bps: 5000 }
      calls: [*funded, *contested, *enforce]

  seller-covers-buyers-fee:
    description: What a losing payer lacks of the fee is taken from the provider's performance bond.
    breaks: §10.3
    edits:
      - file: lib/Payouts.sol
        find: "    lacking -= escrow.take(escrow.performanceBondId, lacking);\n        }"
        replace: "}\n        lacking -= escrow.take(escrow.performanceBondId, lacking);"
    witness:
      calls:
        - [{ <<: *open, conditions: { <<: *terms, arbiter_fee: "150" } }, *fund, *guarantee, *contested]
        - { <<: *enforce, outcome: { <<: *all, basis: ruling } }

  # Stale state and wrong keys

  fee-paid-is-overwritten:
    description: A second slash overwrites the record of the fee paid, so the fee is charged again.
    breaks: convention
    edits:
      - file: lib/Payouts.sol
        find: tranche.feeDue -= fee;
        replace: tranche.feeDue = escrow.arbiterFee - fee;
    witness:
      calls: [{ <<: *open, conditions: { <<: *terms, arbiter_fee: "30" } }, *fund, *contested, *slash, *slash, *enforce]

  voided-dispute-lingers:
    description: A dispute that a status challenge voids stays on record, and still freezes its tranche.
    breaks: §6.5
    edits:
      - file: EscrowBase.sol
        find: delete tranche.dispute;
        replace: delete tranche.dispute.bondId;
    witness:
      profile: *optimistic
      calls: [*funded, *contested, { <<: *challenge, sender: seller }, *uphold, *collect]

  finalizer-takes-the-fee:
    description: The fee for a pending ruling goes to whoever finalizes it.
    breaks: §10.3
    edits:
      - file: EscrowBase.sol
        find: _pay(escrowId, milestone, tranche.pending);
        replace: _pay(escrowId, milestone, Payout(msg.sender, tranche.pending.basis, tranche.pending.split));
    witness:
      profile: *optimistic
      calls:
        - [{ <<: *open, conditions: { <<: *terms, arbiter_fee: "30" } }, *fund, *contested]
        - [{ <<: *enforce, at: 600 }, { <<: *finalize, at: 1200 }]

  directive-pays-another-escrow:
    description: A settlement is checked against the escrow in the call, and paid from the one in the directive.
    breaks: §6.2.1
    edits:
      - file: EscrowBase.sol
        find: "require(outcome.escrowId == escrowId, Errors.OutcomeForAnotherEscrow());\n        require(Splits.isValid"
        replace: require(Splits.isValid
    witness:
      calls: [*funded, *neighbour, *assert, { <<: *collect, outcome: { <<: *all, escrow_id: other } }]

  bond-in-any-token:
    description: A bond is taken in the token that its sender names, and paid back in the escrow's.
    breaks: §10.3
    edits:
      - file: EscrowBase.sol
        find: require(address(asset) == address(escrow.asset), Errors.WrongAsset());
        replace: require(address(asset) != address(0), Errors.WrongAsset());
    witness:
      calls: [*funded, { <<: *post, asset: JUNK }, *release]

  unfunded-id-is-reopened:
    description: An escrow's id counts as free until it is funded, so others can open over it.
    breaks: convention
    edits:
      - file: lib/Opening.sol
        find: require(escrow.payer == address(0), IdInUse());
        replace: require(escrow.payer == address(0) || escrow.missing > 0, IdInUse());
    witness:
      calls:
        - *open
        - <<: *open
          parties: [{ did: "did:example:x", account: x }, { did: "did:example:y", account: y }]
          conditions: { payer: x, provider: y }

  # Milestones

  one-bond-backs-two-milestones:
    description: A bond that is staked on one milestone can be staked again on another.
    breaks: §9.4
    edits:
      - file: lib/Bonds.sol
        find: bond.role != role || bond.staked)
        replace: bond.role != role || (bond.staked && bond.milestone == milestone))
    witness:
      calls:
        - [{ <<: *open, conditions: { <<: *terms, milestones: *halves, bond_floor: "100" } }, *fund, *post]
        - [{ <<: *assert, milestone: m1 }, { <<: *assert, milestone: m2 }]

  merged-milestone-pays-again:
    description: A milestone can still be settled by name after an assert of the whole has merged it.
    breaks: §7.3
    edits:
      - file: lib/Tranches.sol
        find: part.exists = false;
        replace: ""
    witness:
      calls: [*staged, *assert, { <<: *assert, milestone: m1 }, { <<: *collect, outcome: { <<: *all, milestone: m1 } }]

  first-payout-frees-standing-bonds:
    description: A performance or arbiter bond can be taken back once any one milestone is paid.
    breaks: §10.3
    edits:
      - file: lib/Bonds.sol
        find: (!isStanding(bond) || escrow.missing > 0)
        replace: (!isStanding(bond) || escrow.missing > 0 || escrow.unpaidTranches < escrow.milestones.length)
    witness:
      calls:
        - [*staged, *guarantee, { <<: *assert, milestone: m1 }]
        - [{ <<: *collect, outcome: { <<: *all, milestone: m1 } }, { <<: *release, bond_id: p }]

  slash-crosses-milestones:
    description: A ruling on one milestone can slash a bond that is staked on another.
    breaks: convention
    edits:
      - file: EscrowBase.sol
        find: "bond.staked ? bond.milestone == outcome.milestone : Bonds.isStanding(bond)"
        replace: bond.staked || Bonds.isStanding(bond)
    witness:
      calls:
        - [*staged, *post, { <<: *assert, milestone: m2 }, { <<: *assert, milestone: m1 }, { <<: *dispute, milestone: m1 }]
        - { <<: *slash, harm: "50", outcome: { <<: *ruling, milestone: m1 } }

  # Assents

  assent-omits-the-penalty:
    description: The digest of an assent leaves out the penalty, so the sender can add one.
    breaks: §6.2.1
    edits:
      - file: lib/Assents.sol
        find: abi.encode(escrow.assentRound[outcome.milestone], outcome)
        replace: abi.encode(escrow.assentRound[outcome.milestone], outcome.basis, outcome.split.releaseBps, outcome.split.refundBps, outcome.basisAnchor)
    witness:
      calls: [*funded, *guarantee, *assents, { <<: *settle, sender: buyer, outcome: { <<: *deal, penalty_bps: 1000 } }]

  two-assents-are-enough:
    description: A mutual settlement needs only the payer's and the provider's assent.
    breaks: §6.2.1
    edits:
      - file: lib/Assents.sol
        find: address party = escrow.parties.at(i);
        replace: "address party = i == 0 ? escrow.payer : escrow.provider;"
    witness:
      calls: [{ <<: *open, parties: [*buyer, *seller, { did: "did:example:x", account: x }] }, *fund, *assents, *settle]

  voided-assents-are-replayed:
    description: A settlement does not use up its assents, so one that is voided can be sent again.
    breaks: convention
    edits:
      - file: EscrowBase.sol
        find: Assents.spend(escrow, outcome.milestone);
        replace: ""
    witness:
      profile: *optimistic
      calls: [*funded, *assents, *settle, *challenge, *uphold, *settle]

  whole-assent-outlives-adjustment:
    description: Adjusting a milestone leaves standing the assents that name no milestone.
    breaks: convention
    edits:
      - file: lib/Assents.sol
        find: ++escrow.assentRound[NO_ID];
        replace: ""
    witness:
      calls: [*staged, *assents, { <<: *approve, milestone: m1 }, { <<: *adjust, milestone: m1 }, *settle]

  # Hostile tokens and strangers

  short-deposit-counts-in-full:
    description: A deposit is credited in full if anything at all arrives.
    breaks: advice
    edits:
      - file: lib/Vault.sol
        find: ">= before + amount"
        replace: "> before"
    witness:
      token: { fee_bps: 100 }
      calls: *funded

  withdrawal-is-reentered:
    description: A withdrawal has no guard, and clears what is owed only after the transfer.
    breaks: advice
    edits:
      - file: EscrowBase.sol
        find: function withdraw(IERC20 asset) public virtual nonReentrant
        replace: function withdraw(IERC20 asset) public virtual
      - file: lib/Vault.sol
        find: accounts.owed[asset][account] = 0;
        replace: ""
      - file: lib/Vault.sol
        find: asset.safeTransfer(account, amount);
        replace: asset.safeTransfer(account, amount); accounts.owed[asset][account] = 0;
    witness:
      token: { calls_back: true }
      calls: [*funded, *neighbour, *assert, *collect]

  bond-refund-is-reentered:
    description: A bond's release has no guard, and sends the tokens before it deletes the bond.
    breaks: advice
    edits:
      - file: EscrowBase.sol
        find: function releaseBond(bytes32 escrowId, bytes32 bondId) public virtual nonReentrant
        replace: function releaseBond(bytes32 escrowId, bytes32 bondId) public virtual
      - file: lib/Bonds.sol
        find: accounts.credit(escrow.asset, escrow.bonds[bondId].owner, takeAll(escrow, bondId));
        replace: |-
          Bond storage bond = escrow.bonds[bondId];
          accounts.credit(escrow.asset, bond.owner, worth(escrow, bond));
          accounts.payOut(escrow.asset, bond.owner);
          takeAll(escrow, bondId);
    witness:
      token: { calls_back: true }
      calls: [*funded, *post, *release]

  blocked-provider-stops-refund:
    description: The provider's share is sent during the settlement, so a blocked provider holds up the payer's too.
    breaks: advice
    edits:
      - file: lib/Payouts.sol
        find: accounts.credit(escrow.asset, escrow.payer, shares.payer + penalty);
        replace: accounts.credit(escrow.asset, escrow.payer, shares.payer + penalty); accounts.payOut(escrow.asset, escrow.provider);
    witness:
      token: { blocks: seller }
      calls: [*funded, *assents, *settle]

  blocked-arbiter-stops-ruling:
    description: The arbiter's fee is sent during the settlement, so a blocked arbiter cannot enforce its ruling.
    breaks: advice
    edits:
      - file: EscrowBase.sol
        find: emit Events.TranchePaid(escrowId, milestone);
        replace: if (payout.basis == Basis.Ruling) _accounts.payOut(escrow.asset, payout.sender); emit Events.TranchePaid(escrowId, milestone);
    witness:
      token: { blocks: arbiter }
      calls: [{ <<: *open, conditions: { <<: *terms, arbiter_fee: "30" } }, *fund, *contested, *enforce]

  anyone-redirects-a-credit:
    description: A function that moves a blocked account's credit to a new address does not check its sender.
    breaks: advice
    edits:
      - file: EscrowBase.sol
        find: /// @notice What `withdraw` would transfer to `account`.
        replace: |-
          function moveCredit(IERC20 asset, address from, address to) public nonReentrant {
              uint256 amount = _accounts.owed[asset][from];
              _accounts.owed[asset][from] = 0;
              _accounts.owed[asset][to] += amount;
          }
    witness:
      sweep: true
      calls: [*funded, *assert, *collect]

  dust-sweep-takes-bonds:
    description: A function that clears a finished escrow's dust also takes the bonds that are not yet released.
    breaks: advice
    edits:
      - file: EscrowBase.sol
        find: /// @notice What `withdraw` would transfer to `account`.
        replace: |-
          function sweepDust(bytes32 escrowId) public nonReentrant {
              Escrow storage escrow = _find(escrowId);
              require(escrow.unpaidTranches == 0, Errors.NotFinal());
              _accounts.credit(escrow.asset, msg.sender, escrow.bonded);
              escrow.bonded = 0;
          }
    witness:
      sweep: true
      calls: [*funded, *post, *assert, *collect]
