# Several mandates in one act or one chain, and several versions of one list (§5.3, §8.6).
format: 1
shared:
  - &mandate {mandate: buyers-agent, from: buyer}
  - &two-agents [*mandate, {mandate: sellers-agent, from: seller}]
  - &at-noon 2026-06-01T12:00:00Z
  - &over-by-eleven {validUntil: 2026-06-01T11:00:00Z}
  - &entry "https://status.example/notary#5"
  - &in-the-deals-currency
    max_value: {amount: 5000 units, currency: USDC.e}
    aggregate_value: {amount: "9", currency: USDC.e, window: P30D}
    escalation_threshold: {amount: 3000 units, currency: USDC.e}

stories:
  # Whose co-signature

  - id: mandate/escalation/memorandum-co-signed-by-<present>-alone
    summary: One Principal's signature does not stand for another's.
    table:
      - {present: buyer, signers: [buyer, buyers-agent, sellers-agent]}
      - {present: seller, signers: [buyers-agent, sellers-agent, seller]}
    deal: priced
    terms: {parties: [$buyers-agent, $sellers-agent], price: {amount: "2000"}}
    credentials: *two-agents
    steps:
      - memorandum: <signers>
    ends: [{binding: false}, {steps: {memorandum: {counts: false}}}]

  - id: mandate/escalation/amend-co-signed-by-<present>-alone
    summary: One Principal's signature does not stand for another's.
    table:
      - {present: buyer, signers: [buyer, buyers-agent, sellers-agent]}
      - {present: seller, signers: [buyers-agent, sellers-agent, seller]}
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent]}
    credentials: *two-agents
    steps:
      - play: agreed
      - {amend: <signers>, terms: {price: {amount: "2000"}}, counts: either}
    ends: [{terms: offer}, {binding: false}]

  - id: mandate/escalation/<who>-approves-<name>
    summary: A Principal approves for its own Agent, however often and whichever accept it names.
    table:
      - {who: buyer, name: twice, of: buyers}
      - {who: seller, name: twice, of: sellers}
      - {who: buyer, name: the-others-accept-too, of: sellers}
      - {who: seller, name: the-others-accept-too, of: buyers}
    deal: sale
    terms: {parties: [$buyers-agent, $sellers-agent], price: {amount: "2000"}}
    credentials: *two-agents
    steps:
      - [{offer: buyers-agent}, {accept: buyers-agent, name: buyers}, {accept: sellers-agent, name: sellers}]
      - {approve: <who>, of: <who>s}
      - {approve: <who>, of: <of>, counts: either}
    ends: {state: ACCEPTED, binding: false}

  - id: mandate/escalation/<name>-after-an-approve
    summary: An approve is of one act, and does not raise the Agent's threshold for the next.
    table:
      - {name: a-cheaper-amend, price: "1500"}
      - {name: an-amend-at-the-same-price, price: "2000"}
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [*mandate]
    steps:
      - [{offer: seller}, {accept: seller}, {accept: buyers-agent}, {approve: buyer}]
      - {amend: [seller, buyers-agent], terms: {subject: reworded, price: {amount: <price>}}, counts: either}
    ends: [{terms: offer}, {binding: false}]

  # Depth

  - id: delegation/depth/<name>
    summary: Each link bounds all that follow it, whatever a later one allows.
    table:
      - {name: root-under-a-generous-deputy, generous: 3}
      - {name: root-under-an-equal-deputy, generous: 1}
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy-1, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 2, faulty: {max_depth: 1}}}}
      - {mandate: deputy-2, parent: deputy-1, with: {sub_delegation: {allowed: true, max_depth: 1, faulty: {max_depth: <generous>}}}}
      - {mandate: buyers-agent, parent: deputy-2}
    steps: [{offer: buyers-agent, at_issue: true}]

  - id: delegation/depth/<name>
    summary: A mandate is passed on only if it is allowed to be and has depth left.
    table:
      - {name: depth-without-leave, fault: {allowed: false, max_depth: 2}}
      - {name: leave-without-depth, fault: {allowed: true, max_depth: 0}}
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy-1, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 2, faulty: <fault>}}}
      - {mandate: deputy-2, parent: deputy-1, with: {sub_delegation: {allowed: true, max_depth: 1}}}
      - {mandate: buyers-agent, parent: deputy-2}
    steps: [{offer: buyers-agent, at_issue: true}]

  # DIDs that are nearly the same

  - id: mandate/counterparty/<name>
    summary: A DID is one whole string, and another that shares its parts is someone else.
    table:
      - {name: a-path-under-it, allowed: "did:example:market.example", other: "did:example:market.example:users:mallory"}
      - {name: the-host-of-its-path, allowed: "did:example:market.example:users:alice", other: "did:example:market.example"}
      - {name: a-sibling-path, allowed: "did:example:market.example:users:alice", other: "did:example:market.example:users:mallory"}
      - {name: another-host, allowed: "did:example:market.example:alice", other: "did:example:evil.example:alice"}
      - {name: a-subdomain, allowed: "did:example:market.example", other: "did:example:evil.market.example"}
      - {name: another-port, allowed: "did:example:market.example", other: "did:example:market.example%3A8443"}
      - {name: any-letter-for-the-dot, allowed: "did:example:market.example", other: "did:example:market-example"}
      - {name: another-method, allowed: "did:example:alice", other: "did:web:alice"}
    deal: sale
    terms: {parties: [$buyers-agent, <allowed>], faulty: {parties: [$buyers-agent, <other>]}}
    credentials: [{<<: *mandate, with: {constraints: {allowed_counterparties: [<allowed>]}}}]
    steps: [{offer: buyers-agent, at_issue: true}]

  # A list that has run out does not bring an older one back

  - id: status/revoked/<whose>-by-a-list-that-ran-out
    summary: An older, clear list does not undo what a list that has since expired said.
    table:
      - {whose: own, credentials: [*mandate]}
      - whose: root
        credentials:
          - {mandate: deputy, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}}
          - {mandate: buyers-agent, parent: deputy}
    deal: [sale, delegated]
    credentials:
      - <credentials>
      - {status_list: buyer, at: 2026-06-01T10:00:00Z, set: 1, claims: *over-by-eleven, only: faulty}
    steps: [{offer: buyers-agent, at: *at-noon, at_issue: true}]

  - id: status/revoked/accreditation-by-a-list-that-ran-out
    summary: An older, clear list does not undo what a list that has since expired said.
    credentials:
      - {accreditation: notary, with: {status_list: "https://status.example/accreditor#3"}}
      - {status_list: accreditor}
      - {status_list: accreditor, at: 2026-06-01T10:00:00Z, set: 3, claims: *over-by-eleven, only: faulty}
    steps: [{attest: notary, at: *at-noon, at_issue: true}]

  - id: criterion/standing/revoked-by-a-list-that-ran-out
    summary: An older, clear list does not undo what a list that has since expired said.
    deal: sale
    credentials:
      - {status_list: notary}
      - {status_list: notary, at: 2026-06-01T10:00:00Z, set: 5, claims: *over-by-eleven, only: faulty}
    steps: [{play: agreed}, {attest: notary, thread: 2, body: {status_list: *entry}}, {wait: PT4H}]
    ends: {criteria: [true], faulty: {criteria: [false]}}

  - id: status/revoked/by-the-<place>-of-three-lists
    summary: A list counts by its date, wherever it stands among the others.
    table:
      - {place: first, lists: [&set {status_list: buyer, at: 2026-06-01T11:00:00Z, set: 2, faulty: {set: 1}}, &old {status_list: buyer, at: 2026-06-01T09:30:00Z}, &older {status_list: buyer, at: 2026-06-01T09:10:00Z}]}
      - {place: middle, lists: [*old, *set, *older]}
    deal: [sale, delegated]
    credentials: [*mandate, <lists>]
    steps: [{offer: buyers-agent, at: *at-noon, at_issue: true}]

  # Keys that come back, or pass to another

  - id: proof/signature/<name>
    summary: Only the document of the anchor's time counts, whatever the DID had before.
    table:
      - {name: a-key-restored, last: second, wrong: third}
      - {name: the-first-key-restored, last: seller, wrong: third}
    deal: sale
    rotations:
      - {actor: seller, at: 2026-06-01T10:00:00Z, key: second}
      - {actor: seller, at: 2026-06-01T11:00:00Z, key: third}
      - {actor: seller, at: *at-noon, key: <last>}
    steps:
      - offer: buyer
      - {accept: seller, after: PT5H, faulty: {keys: {seller: <wrong>}}, at_issue: true}

  - id: proof/signature/keys-exchanged
    summary: A key signs for the DID that has it now, and not for the one that had it.
    deal: sale
    rotations: [{actor: seller, at: &ten 2026-06-01T10:00:00Z, key: buyer}, {actor: buyer, at: *ten, key: seller}]
    steps:
      - [{offer: buyer}, {accept: seller}]
      - {accept: buyer, after: PT2H, faulty: {keys: {buyer: buyer}}, at_issue: true}

  # Rates, and caps for one pillar

  - id: mandate/fx/<name>
    summary: <summary>
    table:
      - name: a-table-that-nobody-declared
        summary: A rate that is at hand serves only a mandate that declares its source.
        constraints: {fx_ref: null, fx_hash: null}
        table: {id: null}
      - name: a-table-in-another-currency
        summary: A rate converts into the currency of its table, and no other.
        table: {base: JPY}
    deal: [sale, delegated]
    terms: {price: {amount: "10", currency: USDC.e}}
    artifacts: {rates: {id: daily-fix, base: EUR, rates: {USDC.e: "0.8"}, faulty: <table>}}
    credentials: [{<<: *mandate, with: {constraints: {fx_ref: daily-fix, fx_hash: $hash:rates, faulty: <constraints>}}}]
    steps: [{offer: buyers-agent, at_issue: true}]

  - id: mandate/max-value/<name>
    summary: Each link's cap holds by its own terms, whatever the last link says.
    also: [delegation/narrows]
    table:
      - name: roots-cap-for-contracting
        root: {per_scope: {contracting: {max_value: {amount: "400", currency: EUR}}}}
      - name: roots-cap-under-a-higher-one-for-contracting
        root: {max_value: {amount: "400"}}
        last: {max_value: {amount: "400"}, per_scope: {contracting: {max_value: {amount: "900", currency: EUR}}}}
    deal: [sale, delegated]
    credentials:
      - {mandate: deputy, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}, faulty: {constraints: <root>}}}
      - {mandate: buyers-agent, parent: deputy, faulty: {with: {constraints: <last>}}}
    steps: [{offer: buyers-agent, at_issue: true}]

  # An arbiter's accreditation

  - id: status/revoked/<name>
    summary: An accreditation that is revoked before the ruling does not back it.
    table:
      - {name: the-arbiters, holder: arbiter, past: [{play: disputed}], by: arbiter, after: PT49H}
      - {name: a-panellists, holder: panellist-2, past: [{play: ruled, split: 100/0}, {appeal: buyer}], by: [panellist-1, panellist-2], after: PT1H}
    deal: appealable
    credentials:
      - {accreditation: <holder>, role: arbiter, with: {status_list: "https://status.example/accreditor#3"}}
      - {status_list: accreditor}
      - {status_list: accreditor, at: *at-noon, set: 4, faulty: {set: 3}}
    steps: [<past>, {rule: <by>, after: <after>, split: 0/100, at_issue: true}]

  # Terms with several amounts

  - id: mandate/max-value/<name>
    summary: An amendment is held to the cap by what it raises, whatever it leaves as it was.
    table:
      - {name: amend-of-the-price-alone}
      - {name: funded-amend-of-the-price-alone, past: {play: funded}}
    deal: delegated
    terms: {price: {amount: 1000 units, currency: USDC.e}}
    credentials: [{<<: *mandate, with: {constraints: {<<: *in-the-deals-currency, escalation_threshold: {amount: "2", currency: USDC.e}}}}]
    steps:
      - play: agreed
      - <past>
      - {amend: [seller, buyers-agent], terms: {price: {amount: 4000 units, faulty: {amount: 6000 units}}}, at_issue: true}

  - id: mandate/escalation/price-<name>
    summary: A price at the threshold needs an approve, whatever smaller amounts stand beside it.
    table: &smaller-amounts
      - {name: beside-a-smaller-escrow}
      - {name: beside-a-performance-bond, deal: guaranteed}
      - {name: beside-milestones, deal: staged}
    deal: [delegated, <deal>]
    terms: {price: {amount: 2999 units, currency: USDC.e, faulty: {amount: 3000 units}}}
    credentials: [{<<: *mandate, with: {constraints: *in-the-deals-currency}}]
    steps: [{offer: seller}, {accept: seller}, {accept: buyers-agent}]
    ends: {binding: true, faulty: {binding: false}}

  - id: mandate/max-value/price-<name>
    summary: A price is held to the cap, whatever smaller amounts stand beside it.
    table: *smaller-amounts
    deal: [delegated, <deal>]
    terms: {price: {amount: 5000 units, currency: USDC.e, faulty: {amount: 5001 units}}}
    credentials: [{<<: *mandate, with: {constraints: {<<: *in-the-deals-currency, escalation_threshold: {amount: "2", currency: USDC.e}}}}]
    steps: [{offer: seller}, {accept: buyers-agent, at_issue: true}]

  - id: mandate/escalation/amend-of-the-price-alone
    summary: An amendment that raises only the price to the threshold waits for an approve.
    deal: delegated
    terms: {price: {amount: 1000 units, currency: USDC.e}}
    credentials: [{<<: *mandate, with: {constraints: *in-the-deals-currency}}]
    steps:
      - play: agreed
      - {amend: [seller, buyers-agent], terms: {price: {amount: 3000 units}}, counts: either}
    ends: [{terms: offer}, {binding: false}]
