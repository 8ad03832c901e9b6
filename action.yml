name: anp-conform
description: Certify an implementation of ANP v0.3, and fuzz it against the reference.

inputs:
  command:
    description: The shell command that starts the adapter. Give this or `url`.
  url:
    description: The endpoint of an adapter that is already listening.
  baseline:
    description: A TOML file of known failures.
  require:
    description: minimal or full, to fail the job below that level.
  strict:
    description: Whether advice and convention cases fail the job too.
    default: "false"
  shard:
    description: I/N, to do only that part of the suite and of the fuzzing.
  fuzz-seconds:
    description: How long to fuzz after the suite. 0 skips it.
    default: "60"
  fuzz-seed:
    description: The fuzzer's seed. Every shard of a run needs the same.
    default: "0"
  out:
    description: The folder for report.json, .xml, .md and .html, and for findings/.
    default: anp-conform
  install-only:
    description: Whether only to put anp-conform on the path, for instance for `merge`.
    default: "false"

outputs:
  level:
    description: none, minimal or full. A shard earns none.
    value: ${{ steps.run.outputs.level }}

runs:
  using: composite
  steps:
    - id: download
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/download"'
      env:
        # A composite action sees this only in `env`.
        REPOSITORY: ${{ github.action_repository }}
    - id: cache
      if: steps.download.outputs.prebuilt != 'true'
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/anp-conform
        key: anp-conform-${{ runner.os }}-${{ runner.arch }}-${{ steps.download.outputs.digest }}
    - if: steps.download.outputs.prebuilt != 'true' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/build"'
    - shell: bash
      run: echo "$RUNNER_TEMP/anp-conform/bin" >> "$GITHUB_PATH"
    - id: run
      shell: bash
      run: '"$GITHUB_ACTION_PATH/action/run"'
      # Through the environment, so that no input is read as part of a script.
      env:
        COMMAND: ${{ inputs.command }}
        URL: ${{ inputs.url }}
        BASELINE: ${{ inputs.baseline }}
        REQUIRE: ${{ inputs.require }}
        STRICT: ${{ inputs.strict }}
        SHARD: ${{ inputs.shard }}
        FUZZ_SECONDS: ${{ inputs.fuzz-seconds }}
        FUZZ_SEED: ${{ inputs.fuzz-seed }}
        OUT: ${{ inputs.out }}
        INSTALL_ONLY: ${{ inputs.install-only }}
