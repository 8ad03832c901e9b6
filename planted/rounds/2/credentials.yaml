status-cached-without-index:
  description: A status is remembered by list, issuer and time, so two mandates on one list share it within a block.
  breaks: §5.3
  edits:
    - file: credentials/status-lists.ts
      find: return statusAt([...good, ...damaged], entry, time);
      before: |-
        const known = MEMORY(() => new Map<string, Status>());
        const key = `${entry.list} ${entry.purpose} ${issuer} ${time}`;
        if (!known.has(key)) known.set(key, statusAt([...good, ...damaged], entry, time));
        return known.get(key)!;
  scenario:
    deal: sale
    credentials:
      - { mandate: buyers-agent, from: buyer }
      - { mandate: other-agent, from: buyer, list: false, with: { status_list: "https://status.example/buyer#2" } }
      - { status_list: buyer, at: "2026-06-01T08:00:00Z", set: 2 }
    steps:
      - offer: buyers-agent
      - { offer: other-agent, thread: 2, after: PT0S, counts: false }

delegator-cosigns-for-principal:
  description: The signature of any issuer in a chain lifts an escalation, and not only the Principal's.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: act.signers.includes(chain.principal)
      wrong: chain.links.some((link) => act.signers.includes(link.principal))
  scenario:
    deal: priced
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - mandate: sub-agent
        from: buyers-agent
        parent: buyers-agent
        with: { constraints: { escalation_threshold: { amount: "400" } } }
    terms: { parties: [$sub-agent, $seller] }
    steps:
      - memorandum: [sub-agent, buyers-agent, seller]
    ends: { binding: false }

converted-amount-rounded:
  description: A converted amount is rounded to cents before it is held against the cap.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: |-
        Big(amount)
                .times(rates[currency] ?? 0)
                .cmp(cap.amount)
      wrong: Big(amount).times(rates[currency] ?? 0).round(2).cmp(cap.amount)
  scenario:
    deal: [sale, delegated]
    terms: { price: { amount: "5434.785", currency: USDC.e } }
    artifacts: { rates: { id: daily, base: EUR, rates: { USDC.e: "0.92" } } }
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { fx_ref: daily, fx_hash: "$hash:rates" } } }
    steps:
      - { offer: buyers-agent, counts: false }

dispute-worth-its-price:
  description: An act in a dispute is worth the price where the terms have one, and not the escrow.
  breaks: §5.3
  edits:
    - file: credentials/worth.ts
      find: worth("dispute", escrow)
      wrong: worth("dispute", terms?.price ?? escrow)
  scenario:
    terms: { price: { amount: "1", currency: USDC.e }, escrow: { amount: "6" } }
    credentials:
      - mandate: buyers-agent
        from: buyer
        with:
          constraints:
            max_value: { amount: "5", currency: USDC.e }
            escalation_threshold: { amount: "5", currency: USDC.e }
    steps:
      - play: disputed
      - { evidence: buyers-agent, counts: false }

cosigners-are-no-counterparties:
  description: Whoever signs the same Object is not checked against the allowed counterparties.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: checkCover(sources, did, chain, act, terms)
      wrong: "checkCover(sources, did, chain, act, terms && { ...terms, parties: terms.parties.filter((party) => !act.speaksFor.has(party)), escrow: terms.escrow?.required ? { ...MODULE(\"contracting/terms\").escrowOf(terms)!, required: true } : { required: false } })"
  scenario:
    deal: [priced, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { constraints: { allowed_counterparties: [$carrier] } } }
    steps:
      - { memorandum: [buyers-agent, seller], counts: false }

last-list-handed-in-decides:
  description: Of the lists dated up to a time, the last one handed in is taken for the newest.
  breaks: §5.3
  edits:
    - file: credentials/status-list.ts
      find: latest(past.map(({ date }) => date))
      wrong: past.at(-1)?.date
  scenario:
    deal: [sale, delegated]
    credentials:
      - { mandate: buyers-agent, from: buyer, list: false }
      - { status_list: buyer, at: "2026-06-01T08:00:00Z", purpose: suspension, set: 1 }
      - { status_list: buyer, at: "2026-06-01T07:00:00Z", purpose: suspension }
    steps:
      - { offer: buyers-agent, counts: false }

accreditation-checked-once:
  description: An accreditation that held for a signer is remembered, and not judged again at later anchors.
  breaks: §5.3
  edits:
    - file: credentials/authority.ts
      find: sources.credentials.accreditor(accreditation, signer, time)
      wrong: |-
        ((known, key) => known.get(key) ?? known.set(key, CLEAN).get(key)!)(
          MEMORY(() => new Map<string, string>()),
          `${accreditation} ${did} ${signer.role}`,
        )
  scenario:
    credentials:
      - { accreditation: notary, from: accreditor, role: notary }
    steps:
      - attest: notary
      - { attest: notary, after: P11D, counts: false }

delegation-dates-as-text:
  description: A sub-delegation's expiry is compared with its parent's as text, which fails when the offsets differ.
  breaks: §5.3
  edits:
    - file: credentials/mandate.ts
      find: endOf(child) <= endOf(parent)
      wrong: child.expires <= parent.expires
  scenario:
    deal: sale
    credentials:
      - { mandate: buyers-agent, from: buyer, with: { sub_delegation: { allowed: true, max_depth: 1 } } }
      - { mandate: sub-agent, from: buyers-agent, parent: buyers-agent, with: { expires: "2026-07-01T10:00:00+02:00" } }
    steps:
      - offer: sub-agent
