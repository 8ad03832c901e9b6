# What a pinned schema's standards say, and the schemas that have no one answer (§7.3).
format: 1
shared:
  criterion: &criterion {acceptance_criteria: [{kind: attestation, schema: "$pin:schema"}]}
stories:
  - id: criterion/schema/<name>
    summary: <summary>
    tier: convention
    deal: sale
    terms: *criterion
    table:
      - {name: ascii-digits, summary: 'In a pattern, \d is an ASCII digit.', rule: {pattern: '^\d$'}, good: "3", bad: "٣"}
      - {name: final-newline, summary: "In a pattern, the end does not come before a final newline.", rule: {pattern: '^a$'}, good: a, bad: "a\n"}
      - {name: unanchored, summary: A pattern may match anywhere., rule: {pattern: b}, good: abc, bad: ac}
    artifacts:
      schema: {$id: "urn:example:schema", required: [lot], properties: {lot: <rule>}}
    steps:
      - {attest: notary, thread: 2, body: {statement: {lot: <good>}}, faulty: {body: {statement: {lot: <bad>}}}}
      - play: agreed
    ends: {criteria: [true], faulty: {criteria: [false]}}

  - id: criterion/schema/<name>
    summary: <summary>
    tier: convention
    deal: sale
    terms: *criterion
    table:
      - {name: decimal-multiple, summary: "`multipleOf` divides decimals exactly.", good: {$id: "urn:example:schema", properties: {price: {multipleOf: 0.01}}}, bad: {$id: "urn:example:schema", properties: {price: {multipleOf: 0.02}}}}
      - {name: circle, summary: A schema whose references go round in a circle accepts nothing., good: {$id: "urn:example:schema", properties: {inner: {$ref: "#"}}}, bad: {$id: "urn:example:schema", $ref: "#"}}
    artifacts:
      schema: <good>
      faulty: {schema: <bad>}
    steps:
      - {attest: notary, thread: 2, body: {statement: {price: 19.99}}}
      - play: agreed
    ends: {criteria: [true], faulty: {criteria: [false]}}

  - id: criterion/schema/each-its-own
    summary: Each criterion is put to every attestation, also to one that lacks a member which the schema only constrains.
    deal: sale
    artifacts:
      second: {$id: "urn:example:second", required: [order], properties: {order: {const: 2}}}
      third: {$id: "urn:example:third", required: [order], properties: {order: {const: 3}}}
      optional: {$id: "urn:example:optional", properties: {order: {const: 4}}}
    terms:
      acceptance_criteria:
        - {kind: attestation, schema: "$pin:second"}
        - {kind: attestation, schema: "$pin:third"}
        - {kind: attestation, schema: "$pin:optional"}
    steps:
      - {attest: notary, thread: 2, body: {statement: {order: 1}}}
      - {attest: notary, thread: 3, body: {statement: {order: 2}}}
      - {attest: notary, thread: 4}
      - play: agreed
    ends: {criteria: [true, false, true]}
