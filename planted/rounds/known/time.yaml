wire-time-millis:
  description: Times are cut to milliseconds.
  breaks: convention
  edits:
    - file: values/time.ts
      find: const [, minute, second,
      before: |-
        text = text.replace(/(\.\d{3})\d+/, "$1");
  scenario:
    terms: { deadline: "2026-06-02T00:00:00.0004Z", grace: PT0S }
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, at: "2026-06-02T00:00:00Z", counts: false }

wire-time-fraction:
  description: The fraction of a second is dropped.
  breaks: §6.1
  edits:
    - file: values/time.ts
      find: const [, minute, second,
      before: |-
        text = text.replace(/\.\d+/, "");
  scenario:
    terms: { deadline: "2026-06-02T00:00:00.5Z", grace: PT0S }
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, at: "2026-06-02T00:00:00Z", counts: false }

wire-offset-ignored:
  description: A time's offset is read as Z.
  breaks: §6.1
  edits:
    - file: values/time.ts
      find: const [, minute, second,
      before: |-
        text = text.replace(/[+-]\d\d:\d\d$/, "Z");
  scenario:
    terms: { deadline: "2026-06-02T02:00:00+02:00", grace: PT0S }
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, at: "2026-06-02T01:00:00Z" }

wire-offset-flipped:
  description: A time's offset is applied with the wrong sign.
  breaks: §6.1
  edits:
    - file: values/time.ts
      find: const [, minute, second,
      before: |-
        text = text.replace(/[+-](?=\d\d:\d\d$)/, (sign) => (sign === "+" ? "-" : "+"));
  scenario:
    terms: { deadline: "2026-06-02T02:00:00+02:00", grace: PT0S }
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, at: "2026-06-02T01:00:00Z" }

wire-offset-minutes:
  description: The minutes of an offset are dropped.
  breaks: §6.1
  edits:
    - file: values/time.ts
      find: const [, minute, second,
      before: |-
        text = text.replace(/(?<=[+-]\d\d):\d\d$/, ":00");
  scenario:
    terms: { deadline: "2026-06-02T00:30:00+00:30", grace: PT0S }
    steps:
      - play: executed
      - { assert: buyer, claim: non_performance, at: "2026-06-02T00:15:00Z" }

wire-duration-int32:
  description: Durations are held as 32-bit milliseconds, which wrap after 24.8 days.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: seconds * SECOND
      wrong: BigInt.asIntN(32, seconds * 1000n) * 1_000_000n
  scenario:
    terms: { dispute: { challenge_window: P30D } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT1M }

wire-duration-seconds:
  description: A duration's seconds are lost.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: |-
        text = text.replace(/\d+S/, "");
  scenario:
    terms: { dispute: { challenge_window: PT45S } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT30S }

wire-duration-minutes:
  description: A duration's minutes are taken modulo 60.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: |-
        text = text.replace(/\d+(?=M)/, (minutes) => `${Number(minutes) % 60}`);
  scenario:
    terms: { dispute: { challenge_window: PT90M } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT80M }

wire-duration-gap:
  description: Seconds that follow hours with no minutes between are lost.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: |-
        text = text.replace(/H\d+S/, "H");
  scenario:
    terms: { dispute: { challenge_window: PT2H5S } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT2H2S }

wire-duration-day-and-time:
  description: What follows a duration's days is lost.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: |-
        text = text.replace(/DT.*/, "D");
  scenario:
    terms: { dispute: { challenge_window: P1DT12H } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT30H }

wire-duration-days:
  description: A duration's days are read as hours.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: |-
        text = text.replace(/^P(\d+)D$/, "PT$1H");
  scenario:
    terms: { dispute: { challenge_window: P3D } }
    steps:
      - play: asserted
      - { dispute: buyer, after: PT70H }

wire-duration-weeks:
  description: A duration's weeks are read as days.
  breaks: §9.4
  edits:
    - file: values/time.ts
      find: let seconds = 0n;
      before: |-
        text = text.replace("W", "D");
  scenario:
    terms: { dispute: { challenge_window: P2W } }
    steps:
      - play: asserted
      - { dispute: buyer, after: P13D }
