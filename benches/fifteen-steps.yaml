format: 1
summary: Two milestones, of which one is fought over in both instances.
deal: [staged, appealable]
steps:
  - offer: seller
  - counter_offer: buyer
  - accept: seller
  - accept: buyer
  - play: funded
  - {assert: seller, milestone: draft}
  - {enforce: seller, milestone: draft, after: PT25H}
  - {assert: seller, milestone: final}
  - {dispute: buyer, milestone: final}
  - {evidence: buyer}
  - {evidence: seller}
  - {rule: arbiter, milestone: final, split: 70/30, after: PT49H}
  - {appeal: buyer, milestone: final}
  - {rule: [panellist-1, panellist-2], milestone: final, split: 50/50}
  - {enforce: [panellist-1, panellist-2], milestone: final}
ends: {state: SETTLED}
