# Pinned schemas that use more of JSON Schema 2020-12 (§7.3). Each row is one member of the
# statement, which its schema accepts in the twin and refuses in the negative case.
format: 1
shared:
  - &dialect https://json-schema.org/draft/2020-12/schema
  - &pinned {/acceptance_criteria/0/schema: $pin:report}
  - &attested
    - attest: notary
      thread: 2
      body: {/statement/<member>: <good>, faulty: {/statement/<member>: <bad>}}
    - play: agreed
  - &met-in-the-twin {criteria: [true], faulty: {criteria: [false]}}

stories:
  - id: criterion/schema/value-<name>
    summary: <summary>
    table:
      - {name: enum, member: grade, good: C, bad: c, summary: "`enum` takes its last value, in that very case."}
      - {name: const-false, member: damaged, good: false, bad: 0, summary: "`const: false` is not met by zero."}
      - {name: const-object, member: box, good: {h: [1, 2], w: 3}, bad: {h: [2, 1], w: 3}, summary: "`const` compares in depth."}
      - {name: not-coerced, member: count, good: 7, bad: "7", summary: Digits in a string are no integer.}
      - {name: integer, member: count, good: 7, bad: 7.5, summary: A fraction is no integer.}
      - {name: minimum, member: count, good: 0, bad: -1, summary: A `minimum` of zero is met by zero and nothing less.}
      - {name: maximum, member: count, good: 40, bad: 41, summary: "`maximum` includes its bound."}
      - {name: exclusive-minimum, member: celsius, good: 2.5, bad: 2, summary: "`exclusiveMinimum` leaves its bound out."}
      - {name: exclusive-maximum, member: celsius, good: 7.5, bad: 8, summary: "`exclusiveMaximum` leaves its bound out."}
      - {name: cents, member: price, good: 19.99, bad: 19.995, summary: "A number is a decimal, so 0.01 goes into 19.99."}
      - {name: max-length, member: mark, good: "𝄞𝄞𝄞", bad: abcd, summary: "`maxLength` counts code points."}
      - {name: min-length, member: mark, good: ab, bad: "𝄞", summary: "`minLength` counts code points."}
      - {name: pattern, member: lot, good: lot AB-12 of May, bad: lot ab-12 of May, summary: "`pattern` matches anywhere, and minds the case."}
    deal: sale
    terms: *pinned
    artifacts:
      report:
        $schema: *dialect
        $id: urn:example:values
        properties:
          grade: {enum: [A, B, C]}
          damaged: {const: false}
          box: {const: {w: 3, h: [1, 2]}}
          count: {type: integer, minimum: 0, maximum: 40}
          celsius: {exclusiveMinimum: 2, exclusiveMaximum: 8}
          price: {multipleOf: 0.01}
          mark: {minLength: 2, maxLength: 3}
          lot: {pattern: "[A-Z]{2}-[0-9]+"}
    steps: *attested
    ends: *met-in-the-twin

  - id: criterion/schema/shape-<name>
    summary: <summary>
    table:
      - {name: required, member: crate, good: {w: 0, h: 0, d: 0}, bad: {w: 1, d: 1}, summary: "Each `required` member is there, if only as zero."}
      - {name: required-host-word, member: maker, good: {constructor: Acme}, bad: {name: Acme}, summary: A member called `constructor` is required like any other.}
      - {name: default, member: seal, good: {intact: true}, bad: {number: 12}, summary: A `default` does not supply a missing member.}
      - {name: additional, member: label, good: {text: a, x-note: b}, bad: {text: a, note: b}, summary: "`additionalProperties` refuses what no name or pattern covers."}
      - {name: dependent, member: pallet, good: {height: 2}, bad: {weight: 2}, summary: "`dependentRequired` asks for a unit only beside a weight."}
      - {name: unevaluated, member: stamp, good: {by: Ann}, bad: {by: Ann, for: Ben}, summary: "`unevaluatedProperties` sees what `allOf` covered."}
      - {name: items, member: readings, good: [1, 2, 3], bad: [1, 20, 3], summary: "`items` holds for the middle one too."}
      - {name: max-items, member: readings, good: [1, 2, 3], bad: [1, 2, 3, 4], summary: "`maxItems` includes its bound."}
      - {name: prefix-items, member: sample, good: [tank, 3, true], bad: [tank, three, true], summary: "`prefixItems` goes by position, and `items` takes the rest."}
      - {name: unique-items, member: seals, good: [1, "1", true], bad: [{n: 1}, {n: 2}, {n: 1}], summary: "`uniqueItems` compares by value, at any distance."}
      - {name: contains, member: checks, good: [pass, fail, pass], bad: [fail, pass, fail], summary: "`minContains` counts the matches."}
    deal: sale
    terms: *pinned
    artifacts:
      report:
        $schema: *dialect
        $id: urn:example:shapes
        properties:
          crate: {required: [w, h, d]}
          maker: {required: [constructor]}
          seal: {required: [intact], properties: {intact: {default: true}}}
          label: {properties: {text: true}, patternProperties: {^x-: true}, additionalProperties: false}
          pallet: {dependentRequired: {weight: [unit]}}
          stamp: {allOf: [{properties: {by: true}}], unevaluatedProperties: false}
          readings: {items: {maximum: 9}, maxItems: 3}
          sample: {prefixItems: [{type: string}, {type: integer}], items: {type: boolean}}
          seals: {uniqueItems: true}
          checks: {contains: {const: pass}, minContains: 2}
    steps: *attested
    ends: *met-in-the-twin

  - id: criterion/schema/logic-<name>
    summary: <summary>
    table:
      - {name: all-of, member: all, good: 12, bad: 9, summary: "`allOf` needs its middle branch too."}
      - {name: any-of, member: any, good: 12, bad: 7, summary: "`anyOf` takes two branches, and not none."}
      - {name: one-of, member: one, good: 9, bad: 6, summary: "`oneOf` refuses what two branches take."}
      - {name: not, member: result, good: passed, bad: failed, summary: "`not` refuses what its schema takes."}
      - {name: then, member: load, good: {frozen: true, celsius: -20}, bad: {frozen: true, celsius: 4}, summary: "`then` applies when `if` holds."}
      - {name: else, member: load, good: {frozen: false, celsius: 4}, bad: {frozen: false, celsius: -20}, summary: "`else` applies when `if` fails."}
      - {name: ref, member: share, good: 100, bad: 101, summary: A reference is followed into the schema's definitions.}
      - {name: beside-a-ref, member: share, good: 100, bad: 49, summary: A keyword beside a reference applies too.}
      - {name: recursion, member: part, good: {id: 1, part: {id: 2, part: {id: 3}}}, bad: {id: 1, part: {id: 2, part: {name: bolt}}}, summary: A definition may refer to itself for a member.}
      - {name: annotations, member: sent, good: last Tuesday, bad: 2, summary: "`format` and an unknown keyword assert nothing."}
    deal: sale
    terms: *pinned
    artifacts:
      report:
        $schema: *dialect
        $id: urn:example:logic
        $defs:
          percent: {maximum: 100}
          part: {required: [id], properties: {part: {$ref: "#/$defs/part"}}}
        properties:
          all: {allOf: [{minimum: 1}, {multipleOf: 2}, {multipleOf: 3}]}
          any: {anyOf: [{multipleOf: 5}, {multipleOf: 2}, {multipleOf: 3}]}
          one: {oneOf: [{multipleOf: 2}, {multipleOf: 5}, {multipleOf: 3}]}
          result: {not: {const: failed}}
          load:
            if: {properties: {frozen: {const: true}}}
            then: {properties: {celsius: {maximum: -18}}}
            else: {properties: {celsius: {minimum: 2}}}
          share: {$ref: "#/$defs/percent", minimum: 50}
          part: {$ref: "#/$defs/part"}
          sent: {type: string, format: date-time, x-source: the waybill}
    steps: *attested
    ends: *met-in-the-twin

  - id: criterion/schema/more-<name>
    summary: <summary>
    table:
      - {name: property-names, member: codes, good: {ab: 1}, bad: {ab: 1, abcd: 2}, summary: "`propertyNames` holds for every name."}
      - {name: max-properties, member: codes, good: {a: 1, b: 2}, bad: {a: 1, b: 2, c: 3}, summary: "`maxProperties` includes its bound."}
      - {name: dependent-schemas, member: drum, good: {litres: 9}, bad: {litres: 9, toxic: true}, summary: "`dependentSchemas` applies beside its member."}
      - {name: unevaluated-items, member: pair, good: [1, 2], bad: [1, 2, 3], summary: "`unevaluatedItems` sees what `prefixItems` covered."}
      - {name: anchor, member: level, good: 3, bad: 4, summary: A reference may name an anchor.}
      - {name: nullable, member: owner, good: [Ann], bad: [null], summary: "`nullable` is no keyword, and lets no null through."}
      - {name: keyword-as-a-name, member: form, good: {id: 1, nullable: 1, format: 1}, bad: {id: 1, nullable: two, format: 1}, summary: A member may be named like a keyword.}
      - {name: false-schema, member: form, good: {id: 1}, bad: {id: 1, void: 1}, summary: The schema `false` accepts nothing.}
    deal: sale
    terms: *pinned
    artifacts:
      report:
        $schema: *dialect
        $id: urn:example:more
        $defs: {low: {$anchor: low, maximum: 3}}
        properties:
          codes: {propertyNames: {maxLength: 3}, maxProperties: 2}
          drum: {dependentSchemas: {toxic: {required: [label]}}}
          pair: {prefixItems: [true, true], unevaluatedItems: false}
          level: {$ref: "#low"}
          owner: {items: {type: string, nullable: true}}
          form: {properties: {id: {type: integer}, nullable: {type: integer}, format: {type: integer}, void: false}}
    steps: *attested
    ends: *met-in-the-twin
