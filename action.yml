name: concise-git
description: Judge the commits, the added lines and the description of a change
inputs:
  args:
    description: More arguments for `concise-git check --ci`, parted by spaces
    default: ""
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        digest=$(find Cargo.* build hooks policy src -type f | LC_ALL=C sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "digest=$digest" >> "$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/concise-git
        key: concise-git-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.digest }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        rustup toolchain install 1.95.0 --profile minimal --no-self-update
        cargo +1.95.0 install --locked --path "$GITHUB_ACTION_PATH" --root "$RUNNER_TEMP/concise-git"
    - shell: bash
      env:
        CONCISE_GIT_ARGS: ${{ inputs.args }}
      run: |
        read -ra arguments <<< "$CONCISE_GIT_ARGS"
        "$RUNNER_TEMP/concise-git/bin/concise-git" check --ci --format github "${arguments[@]}"
