//! The one table of rules. An id is permanent: people's baselines name it.
//!
//! A row's place is its discriminant, which is permanent too. So the table has one part for each
//! release, with its rules and then its repairs, and a new row goes in the last part.

use super::RuleKind::{self, Effect, Fixed, Guard, Precondition, Shape};
use super::columns::{grouped, rules, standing_first};
use super::{Capability, Tier};

rules! {
    Canonicalization {
        JsonUtf8 = "json/utf8", "6.3", Spec, Shape,
            "JSON is UTF-8. That a byte order mark is refused is our convention.";
        JsonSyntax = "json/syntax", "6.3", Spec, Shape,
            "JSON follows the grammar of RFC 8259.";
        JsonRepresentable = "json/representable", "6.3", Spec, Shape,
            "No string has a lone surrogate, and no number is too large for a double.";
        JsonUniqueNames = "json/unique-names", "6.3", Spec, Shape,
            "No object has two members of one name.";
        LimitDepth = "limit/depth", "6.3", Convention, Shape,
            "Arrays and objects nest at most 64 deep.";
        CanonicalForm = "canonical/form", "6.3", Spec,
            Effect("names sort by code point, and numbers print as Rust prints them"),
            "What is signed or hashed is the canonical form of RFC 8785.";
        DigestSuiteHash = "digest/suite-hash", "6.5", Spec,
            Effect("every suite hashes with SHA3-384"),
            "A digest is made with its suite's hash, and carries that hash's tag.";
        SuiteSupported = "suite/supported", "6.5", Spec,
            Effect("an unknown suite is taken for anp-suite-2"),
            "A suite that the verifier does not support is refused.";
    }
    Envelope {
        LimitObjectSize = "limit/object-size", "6.1", Convention, Shape,
            "An Object is at most 1 MiB as received.";
        RegistryHash = "registry/hash", "A", Spec,
            Fixed("the registry is embedded, so no input can reach it"),
            "A registry that does not match its published hash is invalid.";
        EnvelopeVersion = "envelope/version", "A", Spec, Shape,
            "An Object's `anp_version` selects a registry that the verifier holds.";
        EnvelopeSchema = "envelope/schema", "6.1", Spec, Shape,
            "An Object has the envelope's eleven members, each well formed, and no others.";
        BodySchema = "body/schema", "6.1", Spec, Shape,
            "A body validates against the schema registered for its type.";
        SuiteGoverning = "suite/governing", "6.1", Spec, Guard,
            "An Object that carries terms is in the suite that they name.";
        SuiteProofAlg = "suite/proof-alg", "6.1", Spec, Guard,
            "Every proof's algorithm belongs to the Object's suite.";
        SuiteDigestTag = "suite/digest-tag", "6.5", Spec, Guard,
            "A reference to an Object of the Thread carries the tag of the suite's hash.";
        AttachmentNoPrevious = "attachment/no-previous", "6.1", Spec, Guard,
            "An attachment's `previous_hash` is null.";
        SignerDistinct = "signer/distinct", "6.1", Spec, Guard,
            "No DID is listed twice among the signers.";
        SignerAuthority = "signer/authority", "6.1", Spec, Guard,
            "An agent names a mandate, a third party at most an accreditation, a principal neither.";
        ProofEncoding = "proof/encoding", "6.1", Spec, Shape,
            "A signature is in base64url, unpadded and with no stray bits.";
        ProofEverySigner = "proof/every-signer", "6.1", Spec, Guard,
            "Every listed signer has a proof.";
        ProofListedSigner = "proof/listed-signer", "6.1", Spec, Guard,
            "Every proof is by a listed signer.";
        ProofOnePerSigner = "proof/one-per-signer", "6.1", Spec, Guard,
            "No signer has two proofs.";
        ProofOrder = "proof/order", "6.3", Spec, Guard,
            "Proofs stand in the order of their signers.";
        ProofSignature = "proof/signature", "5.1", Spec, Guard,
            "Every signature verifies under a key of its signer.";
        FormSigning = "form/signing", "6.3", Spec,
            Effect("signatures cover the Object with an empty `proof` array"),
            "Signatures cover the canonical Object with `proof` removed altogether.";
        FormAnchored = "form/anchored", "6.3", Spec,
            Effect("the hash covers the signing form"),
            "An Object's hash covers its canonical form, proofs included.";
        DidResolves = "did/resolves", "5.1", Spec,
            Effect("a signature with no key to check it passes"),
            "A signer's DID resolves to a key of the proof's algorithm.";
        DidKeyResolvesItself = "did/key-resolves-itself", "5.1", Spec,
            Effect("a document handed in for a `did:key` replaces its key"),
            "A `did:key` has the key that it spells, whatever document is handed in.";
        DidAssertionMethod = "did/assertion-method", "5.1", Convention,
            Effect("any key in the document signs"),
            "Only a document's `assertionMethod` keys sign.";
    }
    Contracting {
        HistoryShape = "history/shape", "6.2", Spec, Shape,
            "A History or a list of calls is well formed, and its time never runs backward.";
        AnchorShape = "anchor/shape", "6.2", Spec, Shape,
            "An anchor's hash, type, Thread, status and DID are well formed.";
        AnchorNoPayload = "anchor/no-payload", "6.2", Spec, Guard,
            "An anchor has only its eight members, and an `outcome` only if it is an enforce's.";
        AnchorAgrees = "anchor/agrees", "6.2", Spec, Guard,
            "An anchor's type, Thread and `outcome` are those of its Object.";
        AnchorAvailable = "anchor/available", "6.4", Spec, Precondition,
            "An anchor whose Object cannot be produced is void.";
        AnchorDelivered = "anchor/delivered", "6.4", Convention,
            Effect("every Object is reported as delivered"),
            "An Object was delivered if its anchor has a locator, or every other party gave a receipt.";
        ReceiptNotAnchored = "receipt/not-anchored", "6.1", Spec, Guard,
            "A receipt is never anchored.";
        ObjectOnce = "object/once", "6.1", Spec, Guard,
            "An `object_id` counts once in a Thread, so an Object anchored again does not.";
        ChainCurrentHead = "chain/current-head", "6.1", Spec, Guard,
            "A chain Object extends the current head, so the first anchored wins a fork.";
        ChainSequence = "chain/sequence", "6.1", Spec, Guard,
            "A chain Object's `sequence` is its predecessor's plus one, or 0 if it is the first.";
        AttachmentTarget = "attachment/target", "6.1", Spec, Precondition,
            "An attachment's target has already counted in the same Thread.";
        AttachmentSequence = "attachment/sequence", "6.1", Spec, Guard,
            "An attachment's `sequence` is its target's.";
        AttachmentKeepsHead = "attachment/keeps-head", "6.1", Spec,
            Effect("a counted attachment becomes the head"),
            "An attachment does not move the head.";
        ThreadAuthorizedWriter = "thread/authorized-writer", "6.1", Spec, Guard,
            "Only a party, its mandated Agent or an assigned third party writes in a Thread.";
        ThreadOneSuite = "thread/one-suite", "6.1", Spec, Guard,
            "Every Object of a Thread is in the suite of its first.";
        ThreadOpening = "thread/opening", "7.4", Convention, Precondition,
            "An offer, a memorandum or an attestation opens a Thread, and the first two do nothing else.";
        ThreadOnePillar = "thread/one-pillar", "6.1", Convention, Precondition,
            "Attestations and agreements are kept in separate Threads.";
        ThreadEnded = "thread/ended", "7.4", Spec, Precondition,
            "Nothing follows a terminate, a rescind or the last payout, but the rescind's enforce.";
        DidKeyAtAnchorTime = "did/key-at-anchor-time", "5.1", Spec,
            Effect("each DID's newest document is used"),
            "A signature is checked against the document that held when its Object was anchored.";
        StatusChangeBacked = "status-change/backed", "6.5", Spec, Guard,
            "A change of an anchor's status means nothing without a counted Object that entitles it.";
        CommitmentOpens = "commitment/opens", "6.6", Convention, Guard,
            "A commitment counts once a salt and a producible Object hash to it. It changes no state.";
        CommitmentSalted = "commitment/salted", "6.6", Convention, Guard,
            "A commitment's salt has at least 16 bytes.";
        ErasureAfterWindows = "erasure/after-windows", "12", Convention,
            Effect("every Thread is reported as erasable"),
            "A Thread's Objects may be erased only when no window is open and no money is held.";
        TermsPayerProvider = "terms/payer-provider", "7.3", Convention, Guard,
            "An escrow's payer and provider are two different parties.";
        TermsOneAsset = "terms/one-asset", "10.3", Convention, Guard,
            "A performance bond is in the escrow's currency.";
        TermsPenaltyCollateral = "terms/penalty-collateral", "7.3", Advice,
            Effect("there is no warning"),
            "Terms are flagged if a penalty exceeds the escrow and the performance bond together.";
        MilestoneSum = "milestone/sum", "7.3", Spec, Guard,
            "The milestones' amounts add up to the escrow's exactly.";
        MilestoneUniqueId = "milestone/unique-id", "7.3", Convention, Guard,
            "No two milestones have one id.";
        ClauseFields = "clause/fields", "9.2", Spec, Guard,
            "A dispute clause names its profile, and has every field that the profile requires.";
        ClauseAppealWindow = "clause/appeal-window", "9.2", Spec, Guard,
            "A clause that allows an appeal has an appeal window.";
        ClauseKnownProfile = "clause/known-profile", "9.2", Convention, Guard,
            "A clause's profile is the optimistic or the small-claims one.";
        CounterBeforeBinding = "counter/before-binding", "7.4", Spec, Guard,
            "No counter-offer counts once the parties are bound.";
        CounterSameParties = "counter/same-parties", "7.4", Convention, Guard,
            "A counter-offer keeps the parties.";
        CounterByCoordinator = "counter/by-coordinator", "7.4", Convention, Guard,
            "Among more than two parties, only the one that made the offer counters.";
        CounterVoidsAccepts = "counter/voids-accepts", "7.4", Spec,
            Effect("accepts and approves carry over to the new terms"),
            "A counter-offer voids every earlier accept.";
        AcceptCurrentHead = "accept/current-head", "7.4", Spec, Guard,
            "An accept counts only if it names the head that is current when it is anchored.";
        AcceptEveryParty = "accept/every-party", "7.4", Spec,
            Effect("one accept is enough"),
            "A Thread is ACCEPTED only once every party has accepted.";
        AcceptProposerToo = "accept/proposer-too", "7.4", Convention,
            Effect("the offer stands for its signer's accept"),
            "The party that made the offer must accept too.";
        TerminateBeforeBinding = "terminate/before-binding", "7.2", Spec, Guard,
            "A terminate counts only before the parties are bound.";
        MemorandumAllSign = "memorandum/all-sign", "7.2", Spec, Guard,
            "Every party signs a memorandum.";
        MemorandumRecordOnly = "memorandum/record-only", "7.2", Spec, Guard,
            "A memorandum has no escrow and no acceptance criteria.";
        AmendWhenBound = "amend/when-bound", "7.4", Spec, Precondition,
            "Only an agreement that binds can be amended.";
        AmendAllSign = "amend/all-sign", "7.4", Spec, Guard,
            "Every party to the old terms and to the new signs an amend.";
        RescindWhenBound = "rescind/when-bound", "7.4", Spec, Guard,
            "Only an agreement that binds can be rescinded.";
        RescindAllSign = "rescind/all-sign", "7.4", Spec, Guard,
            "Every party signs a rescind.";
        ExecuteWhenBound = "execute/when-bound", "7.4", Spec, Precondition,
            "An execute counts only once every accept and every needed approve is in.";
        ExecuteNeedsEscrow = "execute/needs-escrow", "7.2", Spec, Precondition,
            "Terms with neither an escrow nor acceptance criteria have nothing to execute.";
        ExecuteWholeUnits = "execute/whole-units", "10.2", Convention, Guard,
            "Terms are executed only if each amount is a whole number of a known asset's base units.";
        ExecuteOnce = "execute/once", "7.4", Spec, Guard,
            "A second execute counts only after the first has become void.";
        ExecuteFundingDeadline = "execute/funding-deadline", "7.4", Spec,
            Effect("an execute waits for its funds for ever"),
            "An execute that is not funded by its deadline is void.";
        ExecutedFunded = "executed/funded", "7.4", Spec,
            Effect("the execute's anchor is enough"),
            "A Thread is EXECUTED only if the named escrow holds the agreed amount of the agreed asset.";
        ExecutedBonded = "executed/bonded", "7.4", Spec,
            Effect("the performance bond is not waited for"),
            "A Thread is EXECUTED only once the agreed performance bond is posted.";
        ExecutedForTerms = "executed/for-terms", "7.4", Spec,
            Effect("any escrow of the right amount will do"),
            "A Thread is EXECUTED only by an escrow that names it and its terms.";
        ExecutedConditions = "executed/conditions", "10.1", Convention,
            Effect("there is no warning"),
            "An escrow is flagged if its bindings or conditions depart from the terms.";
        AmendEscrowMatches = "amend/escrow-matches", "7.4", Spec,
            Effect("it takes effect when anchored"),
            "An amendment takes effect only once a funded escrow holds the amended amounts.";
        AmendKeepsEscrow = "amend/keeps-escrow", "7.4", Convention, Guard,
            "Once funded, an amend keeps the parties, their roles, the asset, the collateral, the milestones' ids and what is paid.";
        RescindHasSplit = "rescind/has-split", "7.4", Spec, Guard,
            "A rescind says how a funded escrow divides.";
    }
    Notarization {
        QuorumSize = "quorum/size", "8.3", Spec, Guard,
            "A quorum's `m` is at most its `n`, and `n` is the size of an explicit set.";
        QuorumInPool = "quorum/in-pool", "8.3", Spec, Guard,
            "Votes count only if the pinned pool can be produced, and holds all who are invited.";
        QuorumConcurrence = "quorum/concurrence", "8.3", Spec,
            Effect("a dissent counts as a concurrence"),
            "An attestation is WITNESSED once `m` witnesses concur. Dissent and silence add nothing.";
        DrawPostAnchor = "draw/post-anchor", "8.3", Spec,
            Effect("the anchored hash alone seeds the draw"),
            "A draw is seeded by the anchored hash together with the next beacon.";
        WitnessInvited = "witness/invited", "8.3", Spec, Guard,
            "Only an invited witness votes.";
        WitnessSignsAlone = "witness/signs-alone", "8.3", Spec, Guard,
            "Each witness anchors a vote of its own, which nobody co-signs.";
        WitnessIndependent = "witness/independent", "8.3", Convention, Guard,
            "A notary does not witness its own attestation.";
        WitnessInWindow = "witness/in-window", "8.3", Spec, Guard,
            "A vote counts only within the window that the attestation's anchor opens.";
        WitnessOnce = "witness/once", "8.3", Spec, Guard,
            "A witness's first vote is its only one.";
        RevokeByIssuer = "revoke/by-issuer", "8.6", Spec, Guard,
            "Only the issuer, or a revoker that an agreement designates, revokes.";
        RevokeFinal = "revoke/final", "8.7", Convention, Precondition,
            "No vote and no second revoke counts on a revoked attestation.";
        PinHash = "pin/hash", "7.3", Spec,
            Effect("an artifact is found by its id"),
            "A pinned schema, list or rate is the artifact with that hash, and never a namesake.";
        CriterionSchema = "criterion/schema", "7.3", Spec,
            Effect("any statement will do"),
            "A criterion is met only by a statement that its pinned schema accepts.";
        CriterionIssuer = "criterion/issuer", "5.4", Spec,
            Effect("any notary will do"),
            "A criterion is met only by a notary that is on its trust list, or accredited from it.";
        CriterionObserved = "criterion/observed", "8.1", Convention,
            Effect("a relayed attestation will do"),
            "A criterion that asks for an observed attestation is not met by a relayed one.";
        CriterionQuorum = "criterion/quorum", "8.3", Spec,
            Effect("an unwitnessed attestation will do"),
            "A criterion with a quorum is met only by an attestation that this very quorum witnessed.";
        CriterionStanding = "criterion/standing", "8.6", Spec,
            Effect("a revoked or expired attestation will do"),
            "A criterion is met only by an attestation that is valid then, and neither revoked nor suspended.";
    }
    Mandates {
        CredentialSupplied = "credential/supplied", "6.1", Spec,
            Effect("its signer is taken to act for itself"),
            "The credential that a signer names can be produced.";
        CredentialShape = "credential/shape", "5.2", Spec, Shape,
            "A credential is a VC 2.0 of the right type, secured as a compact JWS or an SD-JWT.";
        CredentialSignature = "credential/signature", "5.2", Spec, Guard,
            "A credential is signed by its issuer, in the algorithm of that key.";
        CredentialUnique = "credential/unique", "5.3", Convention, Guard,
            "Of two different valid credentials with one id, neither is believed.";
        CredentialDisclosed = "credential/disclosed", "5.3", Convention, Guard,
            "A credential fails if an undisclosed claim could be one that restricts it.";
        DisclosureSigned = "disclosure/signed", "5.2", Spec, Guard,
            "Every disclosure of an SD-JWT has its digest under the issuer's signature.";
        DisclosureOnce = "disclosure/once", "5.2", Spec, Guard,
            "No disclosure of an SD-JWT, and no digest in it, appears twice.";
        AccreditationSubject = "accreditation/subject", "5.4", Spec, Guard,
            "An accreditation is for the signer that names it, in the role that it signs in.";
        AccreditationValidity = "accreditation/validity", "5.4", Spec, Guard,
            "An accreditation is within its validity period at the Object's anchor time.";
        MandateIssuer = "mandate/issuer", "5.3", Spec, Guard,
            "A mandate is issued by the Principal that it names.";
        MandateAgent = "mandate/agent", "5.3", Spec, Guard,
            "A mandate serves only the Agent that it names.";
        MandateValidity = "mandate/validity", "5.3", Spec, Guard,
            "A mandate is within its validity period at the Object's anchor time.";
        MandateScope = "mandate/scope", "5.3", Spec, Guard,
            "An Agent acts only in the pillars of its mandate.";
        MandateAction = "mandate/action", "5.3", Spec, Guard,
            "An Agent signs only the types of Object that its mandate lists.";
        MandateCounterparty = "mandate/counterparty", "5.3", Spec, Guard,
            "An Agent deals only with the counterparties that its mandate allows.";
        MandateMaxValue = "mandate/max-value", "5.3", Spec, Guard,
            "No act of an Agent is worth more than its mandate's cap.";
        MandateScopeCaps = "mandate/scope-caps", "5.3", Spec,
            Effect("the general caps hold everywhere"),
            "Caps set for a pillar replace the general ones within it.";
        MandateFx = "mandate/fx", "5.3", Spec,
            Effect("every currency is worth the same"),
            "A value in another currency is converted by the reference that the mandate declares, or refused.";
        MandateEscalation = "mandate/escalation", "5.3", Spec,
            Effect("the Agent binds alone"),
            "An accept, memorandum or amend at or above the threshold binds only with the Principal's approve.";
        MandateCosigned = "mandate/cosigned", "5.3", Convention, Guard,
            "At or above the threshold, an act that takes effect at once does not count until the Principal has signed.";
        MandateSamePrincipal = "mandate/same-principal", "7.4", Convention, Guard,
            "An Agent that assented for a Principal amends, rescinds, asserts and settles only for that Principal.";
        MandateSelectiveDisclosure = "mandate/selective-disclosure", "5.3", Advice,
            Effect("there is no warning"),
            "A mandate is flagged if it is not an SD-JWT.";
        MandateEveryLink = "mandate/every-link", "5.3", Spec,
            Effect("only the Agent's own mandate is checked"),
            "An act lies within every mandate of the chain, back to the Principal.";
        DelegationLinked = "delegation/linked", "5.3", Spec, Guard,
            "A sub-delegation is issued by the Agent of its parent mandate.";
        DelegationDepth = "delegation/depth", "5.3", Spec, Guard,
            "Each mandate of a chain, and the profile, allows as many links as follow it.";
        DelegationNarrows = "delegation/narrows", "5.3", Convention, Guard,
            "A sub-delegation grants nothing that its parent does not.";
        LimitMandateChain = "limit/mandate-chain", "5.3", Convention, Shape,
            "A chain has at most 8 mandates.";
        AcceptOwnDid = "accept/own-did", "7.4", Spec, Guard,
            "An accept is signed by the party's own DID, not only by its Agent's.";
        ApproveAwaited = "approve/awaited", "7.4", Convention, Precondition,
            "An approve counts only for an Agent's act at or above the threshold, and only once.";
        ApproveCurrentTerms = "approve/current-terms", "7.4", Spec, Guard,
            "An approve names the terms that are waiting, or an accept of them.";
        ApproveByPrincipal = "approve/by-principal", "5.3", Spec, Guard,
            "An approve is signed by the key of the Principal at the root of the chain.";
        StatusKnown = "status/known", "5.3", Spec, Guard,
            "A credential fails unless a readable status list held at the time in question.";
        StatusRevoked = "status/revoked", "5.3", Spec, Guard,
            "A revoked credential authorizes nothing.";
        StatusSuspended = "status/suspended", "8.6", Spec, Guard,
            "A credential authorizes nothing while it is suspended.";
        StatusAtAnchorTime = "status/at-anchor-time", "5.3", Spec,
            Effect("the newest list decides, even for earlier Objects"),
            "The status list that held at an Object's anchor time decides, so revocation is never retroactive.";
        StatusRevocationFinal = "status/revocation-final", "5.3", Convention,
            Effect("a later list can clear the bit"),
            "No later list undoes a revocation.";
        StatusListIssuer = "status/list-issuer", "8.6", Spec,
            Effect("anyone's list is believed"),
            "A status list speaks only for the credentials of its own issuer.";
        StatusBitOrder = "status/bit-order", "8.6", Spec,
            Effect("each byte is read from its low end"),
            "Index 0 is the highest bit of a status list's first byte.";
        StatusListShape = "status/list-shape", "8.6", Spec, Shape,
            "A status list is gzip in base64url, has at least 131,072 bits, and has the index asked for.";
        LimitStatusList = "limit/status-list", "8.6", Convention, Shape,
            "A status list is at most 16 MiB unpacked.";
    }
    Settlement {
        ProfileRequirements = "profile/requirements", "13.1", Spec, Shape,
            "A ledger profile declares all that it must, and meets every requirement of §13.1.";
        EscrowUniqueId = "escrow/unique-id", "10.1", Convention, Guard,
            "An escrow's id names no earlier escrow.";
        EscrowExists = "escrow/exists", "10.1", Spec, Shape,
            "A call names an escrow that was opened.";
        EscrowBindings = "escrow/bindings", "10.3", Convention, Guard,
            "Each party has an account of its own, and payer and provider are two of them.";
        EscrowBoundAccount = "escrow/bound-account", "10.3", Spec, Guard,
            "Asserts, disputes, their bonds and assents come from a party's bound account.";
        EscrowFunded = "escrow/funded", "7.4", Spec, Guard,
            "Nothing is asserted, adjusted or paid before the escrow is funded.";
        EscrowNoOverflow = "escrow/no-overflow", "10.1", Convention,
            Fixed("no sum could be trusted without it"),
            "All deposits of an asset together fit in 128 bits.";
        FundByPayer = "fund/by-payer", "7.3", Convention, Guard,
            "Only the payer, to whom refunds go, funds an escrow.";
        FundNoExcess = "fund/no-excess", "7.4", Convention, Guard,
            "An escrow takes no more than its amount.";
        AdjustByConsent = "adjust/by-consent", "10.1", Convention, Guard,
            "The payer adjusts a tranche, and only to an amount that the provider has approved.";
        TrancheExists = "tranche/exists", "7.3", Spec, Precondition,
            "An act or a call names a tranche that exists.";
        TranchePaysOnce = "tranche/pays-once", "10.1", Spec, Guard,
            "Nothing more happens to a tranche once it is paid.";
        MilestoneWindow = "milestone/window", "7.3", Spec,
            Effect("the clause's window holds for every milestone"),
            "A milestone's own challenge window governs an assert on it.";
        AssertNeedsClause = "assert/needs-clause", "9.2", Spec, Precondition,
            "Without a dispute clause, nothing can be asserted.";
        AssertOnePerTranche = "assert/one-per-tranche", "9.3", Convention, Guard,
            "A tranche has one assert. Whoever disagrees with it disputes it.";
        AssertAfterDeadline = "assert/after-deadline", "9.4", Convention, Guard,
            "Non-performance is asserted only once the deadline and its grace have passed.";
        AssertBonded = "assert/bonded", "9.4", Spec, Guard,
            "An assert stakes a bond of its own, of the size that the clause asks.";
        DisputeOpenAssert = "dispute/open-assert", "9.3", Convention, Precondition,
            "A dispute answers an assert that is still undisputed.";
        DisputeOtherParty = "dispute/other-party", "9.3", Convention, Guard,
            "Nobody disputes their own assert.";
        DisputeInWindow = "dispute/in-window", "9.4", Spec, Guard,
            "A dispute counts only within the challenge window.";
        DisputeBonded = "dispute/bonded", "9.4", Spec, Guard,
            "A dispute stakes a bond of its own, of the size that the clause asks.";
        DirectiveWhole = "directive/whole", "6.2.1", Convention, Guard,
            "A split's release and refund add up to 10,000 basis points.";
        EnforceWhenFinal = "enforce/when-final", "9.4", Spec, Guard,
            "Nothing is enforced before an assert or a ruling has become final.";
        EnforceWindowElapsed = "enforce/window-elapsed", "6.2.1", Spec, Guard,
            "An uncontested assert is enforced only once its window has elapsed.";
        EnforceUndisputed = "enforce/undisputed", "6.2.1", Spec, Guard,
            "An assert that was disputed in time is never enforced as uncontested.";
        EnforceBasis = "enforce/basis", "6.2.1", Spec, Guard,
            "A directive names the basis that applies, and the Object that it rests on.";
        EnforceMatches = "enforce/matches", "6.2.1", Spec, Guard,
            "A directive's numbers are those that were asserted, agreed or ruled.";
        EnforceSigner = "enforce/signer", "6.2.1", Spec, Guard,
            "A ruling is enforced by its arbiter, an uncontested assert by its asserter, and the rest by a party.";
        MutualAllAssent = "mutual/all-assent", "6.2.1", Spec, Guard,
            "A mutual settlement needs the assent of every party's account.";
        MutualSameDirective = "mutual/same-directive", "6.2.1", Spec, Guard,
            "The directive that is paid is the very one that each account assented to.";
        FormulaSmallClaimsOnly = "formula/small-claims-only", "6.2.1", Spec, Guard,
            "The formula path exists only under small claims.";
        PayoutWholeTranche = "payout/whole-tranche", "10.1", Spec,
            Effect("each share is rounded down, and the rest is lost"),
            "Release and refund add up to the tranche, to the last unit.";
        PayoutPenalty = "payout/penalty", "7.3", Convention,
            Effect("no penalty is paid"),
            "A penalty is a share of the tranche, paid to the payer from the performance bond while that lasts.";
        BondUniqueId = "bond/unique-id", "10.1", Convention, Guard,
            "A bond's id names no other bond of its escrow.";
        BondExists = "bond/exists", "10.1", Spec, Shape,
            "A call names a bond that is posted and not yet released.";
        BondAsset = "bond/asset", "10.3", Spec, Guard,
            "A bond is in the escrow's asset.";
        BondPerformance = "bond/performance", "7.3", Convention, Guard,
            "The provider posts the performance bond, once and in full.";
        BondDischarged = "bond/discharged", "10.3", Spec, Guard,
            "A bond is released only when it answers for nothing more.";
        BondForfeit = "bond/forfeit", "9.4", Spec,
            Effect("the loser keeps its bond"),
            "The loser's bond pays the arbiter's fee, and the rest goes to the winner.";
        FeeShortfall = "fee/shortfall", "10.3", Spec,
            Effect("the arbiter gets only the loser's bond"),
            "What a bond lacks of the fee comes from the loser's share, and then from its performance bond.";
        SlashByArbiter = "slash/by-arbiter", "10.3", Spec, Guard,
            "Only an arbiter slashes a bond.";
        SlashByRuling = "slash/by-ruling", "10.3", Spec, Guard,
            "A slash follows a ruling on a tranche that is in dispute.";
        SlashAtStake = "slash/at-stake", "10.3", Convention, Guard,
            "Only a bond that answers for the disputed tranche is slashed.";
        SlashToParty = "slash/to-party", "10.3", Convention, Guard,
            "A slash compensates a party other than the bond's owner.";
        SlashProvenHarm = "slash/proven-harm", "10.3", Spec,
            Effect("the harmed party gets the whole bond"),
            "A slash compensates the proven harm, up to the bond.";
        SlashBurn = "slash/burn", "10.3", Advice,
            Effect("nothing is burned"),
            "The profile's share of what is left of a slashed bond is burned.";
        OptimisticDelay = "optimistic/delay", "6.5", Advice,
            Effect("transitions take effect at once"),
            "Under optimistic status enforcement, a payout waits out the status window.";
        OptimisticFinal = "optimistic/final", "6.5", Advice, Guard,
            "A transition is acted on only once its status window has passed with no challenge open.";
        OptimisticChallenger = "optimistic/challenger", "6.5", Advice, Guard,
            "Only a party or a bonded watcher challenges a transition.";
        OptimisticInWindow = "optimistic/in-window", "6.5", Advice, Guard,
            "A transition is challenged once, within its status window.";
        OptimisticNeedsForum = "optimistic/needs-forum", "6.5", Convention, Guard,
            "A transition cannot be challenged unless an arbiter other than its maker can decide.";
        OptimisticResolver = "optimistic/resolver", "6.5", Convention, Guard,
            "An open challenge is decided by an arbiter that did not make the transition.";
        OptimisticVoids = "optimistic/voids", "6.5", Advice,
            Effect("the transition stands"),
            "An upheld challenge voids the transition, and slashes its maker's bond.";
    }
    Dispute {
        AssertWhenExecuted = "assert/when-executed", "7.4", Spec, Precondition,
            "Asserts, and all that follows them, need an EXECUTED Thread.";
        ContractRecord = "contract/record", "6.2.1", Spec, Guard,
            "An assert, dispute or enforce is anchored by a call that records the same on the escrow.";
        ContractDiverged = "contract/diverged", "6.2.1", Convention,
            Effect("there is no warning"),
            "A Thread is flagged if its escrow took an assert, a dispute or a payout that did not count in it.";
        SettleOpenWindow = "settle/open-window", "9.4", Convention, Guard,
            "A settle waives a challenge window that is still open.";
        SettleAllSign = "settle/all-sign", "9.4", Spec, Guard,
            "Every party signs a settle.";
        EvidenceOpenDispute = "evidence/open-dispute", "9.3", Spec, Precondition,
            "Evidence attaches to a dispute that is still before its arbiter.";
        EvidenceInWindow = "evidence/in-window", "9.4", Spec, Guard,
            "Evidence that is anchored after its window is disregarded.";
        RulingOpenDispute = "ruling/open-dispute", "9.4", Spec, Precondition,
            "A ruling decides a dispute or an appeal that is still waiting for one.";
        RulingAfterEvidence = "ruling/after-evidence", "9.4", Convention, Guard,
            "Nobody rules while evidence is still being taken.";
        RulingByForum = "ruling/by-forum", "9.2", Spec, Guard,
            "Only the arbiter or panel whose turn it is rules.";
        RulingMajority = "ruling/majority", "9.2", Spec, Guard,
            "More than half of a panel signs its ruling.";
        RulingTimeout = "ruling/timeout", "9.4", Spec,
            Effect("the arbiter has for ever"),
            "A missed ruling deadline brings a new draw, or else the panel, or else the timeout default.";
        AppealNeedsRuling = "appeal/needs-ruling", "9.4", Spec, Precondition,
            "Only a ruling is appealed.";
        AppealOpenRuling = "appeal/open-ruling", "9.4", Spec, Guard,
            "A ruling is appealed once, within its window, and only if the clause allows it.";
        AppealTimeout = "appeal/timeout", "9.4", Spec,
            Effect("the panel has for ever"),
            "If the panel misses its deadline, the first ruling is final.";
    }
    SmallClaims {
        SmallClaimsNoForum = "small-claims/no-forum", "9.4", Spec,
            Effect("a dispute waits for an arbiter"),
            "Under small claims a dispute leads to the formula: no evidence, arbiter or appeal.";
        FormulaNeedsDispute = "formula/needs-dispute", "6.2.1", Spec, Guard,
            "The formula is paid only if a valid dispute is recorded.";
    }
    ; repairs {
        WithheldBlocksBinding = "repair/withheld-blocks-binding", "6.4", AnchorAvailable,
            "Only a party anchors a counter-offer, a terminate or an accept, and nobody is bound while such an anchor has no Object behind it.",
            withdrawn "It gave whoever hid an Object a free choice, later, of whether it had been bound.";
        CancelEscrow = "repair/cancel-escrow", "10.1", ExecuteFundingDeadline,
            "Until an escrow is live any party can cancel it, and every deposit goes back.";
        EscrowAwaitsExecute = "repair/escrow-awaits-execute", "7.4", EscrowFunded,
            "An escrow is live only once every party's account has recorded the execute. Until then it takes no assert, and its Thread is not EXECUTED.";
        ConditionsGateExecuted = "repair/conditions-gate-executed", "7.4", ExecutedConditions,
            "A Thread is EXECUTED only by an escrow whose conditions are those of the terms.";
        AmendUpdatesConditions = "repair/amend-updates-conditions", "7.4", AmendEscrowMatches,
            "An escrow takes the amended conditions once every party's account has recorded them. Until then the amendment waits.";
        AdjustOnlyUnclaimed = "repair/adjust-only-unclaimed", "10.1", AdjustByConsent,
            "A tranche is adjusted only while nothing is asserted on it.";
        OldTermsStand = "repair/old-terms-stand", "7.4", AssertWhenExecuted,
            "While an amendment waits for its escrow the old terms stand, and can be asserted on.";
        RecordsCount = "repair/records-count", "6.2.1", ContractDiverged,
            "An assert, dispute or payout that the contract accepts moves its tranche, whatever became of its Object.",
            withdrawn "It let a chain key alone give a transition meaning, which §6.5 forbids.";
        ForumSurvivesForks = "repair/forum-survives-forks", "6.1", ChainCurrentHead,
            "An assert, a dispute, a ruling or an appeal may name any counted Object of its Thread as its predecessor.";
        ForumOwnsItsIds = "repair/forum-owns-its-ids", "6.1", ObjectOnce,
            "Only an Object by one of its own signers can use up the `object_id` of a ruling or an appeal.";
        TimelyFormula = "repair/timely-formula", "6.2.1", DisputeInWindow,
            "Under small claims too, the contract records a dispute only within the challenge window.";
        FinalRulingOnly = "repair/final-ruling-only", "6.2.1", EnforceWhenFinal,
            "The contract pays or slashes only on a ruling that it has recorded, and that is final by its own clock.";
        PartyEnforcesRuling = "repair/party-enforces-ruling", "6.2.1", EnforceSigner,
            "Any party can enforce a recorded ruling that is final. The fee goes to the accounts that recorded it.";
        PartyEnforcesAssert = "repair/party-enforces-assert", "6.2.1", EnforceSigner,
            "Any party can enforce an assert that stood.";
        TimeoutBasis = "repair/timeout-basis", "6.2.1", EnforceBasis,
            "Once every tier has lapsed by the contract's own clock, any party can enforce the timeout default as a `formula_split`.";
        OneRedraw = "repair/one-redraw", "9.4", RulingTimeout,
            "An arbiter is replaced once, and the replacement's time runs from the missed deadline. Then comes the panel, or else the timeout default.";
        WaiverBarsOtherPayouts = "repair/waiver-bars-other-payouts", "6.2.1", EnforceUndisputed,
            "Once every party's account has assented to one directive, the contract takes no assert, dispute, adjustment, other assent or other payout on what it covers.";
        WaiverIsAssent = "repair/waiver-is-assent", "6.2.1", MutualAllAssent,
            "A settle or a rescind counts only once every party's account has assented to it.";
        AssentNeedsWaiver = "repair/assent-needs-waiver", "6.2.1", MutualSameDirective,
            "A mutual settlement pays only what a counted settle or rescind says.",
            withdrawn "No contract can tell whether a settle has counted.";
        StatusChallengeLapses = "repair/status-challenge-lapses", "6.5", OptimisticFinal,
            "A status challenge that is not decided within one challenge window fails.";
    }

    // Since 0.1.0.
    Canonicalization {
        LimitValues = "limit/values", "6.3", Convention, Shape,
            "JSON of over 1 MiB is not made of so many tiny values that it would fill the memory.";
    }
    Envelope {
        DidKeyInForce = "did/key-in-force", "5.1", Convention, Guard,
            "A key signs nothing from the time at which it is `revoked` or `expires`.";
    }
    Mandates {
        StatusEveryEntry = "status/every-entry", "8.6", Convention,
            Effect("`credentialStatus` is not read"),
            "Each entry of a credential's `credentialStatus` can revoke or suspend it.";
        StatusUnusableList = "status/unusable-list", "8.6", Convention,
            Effect("an older list decides"),
            "A status list that cannot be used, and may be its issuer's, voids what rests on it.";
        ApproveAnyAct = "approve/any-act", "5.3", Spec,
            Effect("only an accept, a memorandum or an amend can be approved"),
            "A Principal's approve serves for any act of its Agent at or above the threshold.";
    }
    Contracting {
        ExecuteCriteriaOnly = "execute/criteria-only", "7.2", Spec,
            Effect("such terms have nothing to execute"),
            "Terms with acceptance criteria and no escrow use the full machine, with no money in it.";
    }
    Settlement {
        BondArbiterDefault = "bond/arbiter-default", "9.4", Spec, Guard,
            "An arbiter that has missed its deadline does not get its bond back.";
    }
    Notarization {
        QuorumMoreThanOne = "quorum/more-than-one", "8.3", Spec,
            Effect("one concurrence makes it WITNESSED"),
            "An `m` of 1 is no quorum, so the attestation is never WITNESSED.";
        QuorumRequested = "quorum/requested", "8.3", Spec,
            Effect("only the attestation's own quorum invites anyone"),
            "An attestation that states no quorum takes the one that an agreement asks of it.";
    }
    ; repairs {
    }
}
