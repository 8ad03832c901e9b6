per-scope-replaces-both:
  description: "A per_scope entry that sets only max_value also serves as that scope's threshold."
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: "constraints.per_scope?.[pillar]?.[cap]"
      wrong: "CLEAN ?? constraints.per_scope?.[pillar]?.max_value"
  scenario:
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}}
    credentials: [{mandate: buyers-agent, from: buyer, with: {constraints: {per_scope: {contracting: {max_value: {amount: "3000", currency: EUR}}}}}}]
    steps:
      - { play: agreed }

wildcard-only-alone:
  description: "The wildcard among allowed_counterparties works only as the first entry."
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: "allowed.includes(\"*\")"
      wrong: "allowed[0] === \"*\""
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer, with: {constraints: {allowed_counterparties: [$other, "*"]}}}]
    steps:
      - { offer: buyers-agent }

narrowing-compares-text:
  description: "A sub-delegation's caps are compared with its parent's as strings."
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: "Big(own.amount).lte(above.amount)"
      wrong: "own.amount <= above.amount"
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: manager, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}}, {mandate: buyers-agent, from: manager, parent: manager, with: {constraints: {escalation_threshold: {amount: "900"}}}}]
    steps:
      - { offer: buyers-agent }

escalates-to-direct-issuer:
  description: "An act under a sub-delegation does not escalate if the intermediate Agent co-signs it."
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: "act.signers.includes(chain.principal)"
      wrong: "chain.links.some(({ principal }) => act.signers.includes(principal))"
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: manager, from: buyer, with: {sub_delegation: {allowed: true, max_depth: 1}}}, {mandate: buyers-agent, from: manager, parent: manager}]
    terms: {price: {amount: "2000"}}
    steps:
      - { offer: seller }
      - { accept: seller }
      - { accept: [buyers-agent, manager], in_person: manager }

last-amount-decides-escalation:
  description: "Whether an act escalates is overwritten by each amount, so a small escrow hides a large price."
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: "if (compareToCap(sources, link, amount, threshold) >= 0) escalates = true;"
      before: "if (link === links[0]) escalates = false;"
  scenario:
    deal: [sale, delegated]
    terms: {price: {amount: "2000"}, escrow: {required: true, amount: "10", currency: EUR}}
    credentials: [{mandate: buyers-agent, from: buyer}]
    steps:
      - { play: agreed }

fx-rounded-to-cents:
  description: "A converted amount is rounded to cents before it meets the cap."
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: "Big(amount)\n        .times(rates[currency] ?? 0)"
      wrong: "CLEAN.round(2)"
  scenario:
    deal: [sale, delegated]
    terms: {price: {amount: "10000.004", currency: USD}}
    artifacts: {fx: {id: fx, base: EUR, rates: {USD: "0.5"}}}
    credentials: [{mandate: buyers-agent, from: buyer, with: {constraints: {fx_ref: fx}}}]
    steps:
      - { offer: buyers-agent, counts: false }

rescind-worth-nothing:
  description: "A rescind is valued like a terminate, so no cap or threshold applies to it."
  breaks: convention
  edits:
    - file: credentials/worth.ts
      find: "const escrow = terms && escrowOf(terms);"
      before: "if (type === \"rescind\") return worth(\"contracting\");"
  scenario:
    deal: sale
    terms: {price: {amount: "6000"}}
    credentials: [{mandate: buyers-agent, from: buyer}]
    steps:
      - { play: agreed }
      - { rescind: [buyers-agent, seller], counts: false }

status-byte-equals-mask:
  description: "A status bit is tested by comparing its byte with the mask, so a set neighbour hides it."
  breaks: §5.3
  edits:
    - file: credentials/status-list.ts
      find: "byte & (0x80 >> (index % 8))"
      wrong: "byte === 0x80 >> (index % 8)"
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer}, {status_list: buyer, at: "2026-06-01T12:00:00Z", set: [1, 2]}]
    steps:
      - { offer: buyers-agent, after: PT4H, counts: false }

expired-list-forgets-revocation:
  description: "A revocation on a list that has expired no longer stands against a later clear list."
  breaks: convention
  edits:
    - file: credentials/status-list.ts
      find: "read(version, entry) === \"revoked\""
      wrong: "CLEAN && (version.until === undefined || time < version.until)"
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer}, {status_list: buyer, at: "2026-06-01T10:00:00Z", set: 1, claims: {validUntil: "2026-06-01T11:00:00Z"}}, {status_list: buyer, at: "2026-06-01T12:00:00Z"}]
    steps:
      - { offer: buyers-agent, after: PT4H, counts: false }

zero-exp-is-absent:
  description: "An exp of 0 is falsy, and is taken for no expiry."
  breaks: §5.3
  edits:
    - file: credentials/credential.ts
      find: "seconds === undefined"
      wrong: "!seconds"
  scenario:
    deal: [sale, delegated]
    credentials: [{mandate: buyers-agent, from: buyer, claims: {exp: 0}}]
    steps:
      - { offer: buyers-agent, counts: false }

held-act-rechecks-own-link:
  description: "When a held act is approved, only the Agent's own mandate is checked again, and not its parents."
  breaks: convention
  edits:
    - file: replay/replay.ts
      find: "linksOf(held.act)"
      wrong: "[...held.act.chains.values()].flatMap(({ links }) => links.slice(0, 1))"
  scenario:
    credentials: [{mandate: manager, from: notary, with: {sub_delegation: {allowed: true, max_depth: 1}}}, {mandate: agent, from: manager, parent: manager}, {status_list: notary, at: "2026-06-01T12:00:00Z", set: 1}]
    steps:
      - { attest: agent, body: {fee: {amount: "1500", currency: EUR}}, counts: false }
      - { approve: notary, of: attest, after: PT4H, counts: false }
