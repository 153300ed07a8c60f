# The ids that end in -system use an installed concise-git. The others build it with cargo.

- id: concise-git
  name: concise-git (added lines)
  description: Judges the comments and prose that a change adds.
  entry: concise-git hook --framework pre-commit
  language: rust
  stages: [pre-commit, manual]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: concise-git-system
  name: concise-git (added lines)
  description: Judges the comments and prose that a change adds.
  entry: concise-git hook --framework pre-commit
  language: system
  stages: [pre-commit, manual]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: concise-git-commit-msg
  name: concise-git (commit message)
  description: Judges the commit message.
  entry: concise-git hook --framework commit-msg
  language: rust
  stages: [commit-msg]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: concise-git-commit-msg-system
  name: concise-git (commit message)
  description: Judges the commit message.
  entry: concise-git hook --framework commit-msg
  language: system
  stages: [commit-msg]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: concise-git-pre-push
  name: concise-git (pushed commits)
  description: Judges the pushed commits, their added lines and the branch's draft.
  entry: concise-git hook --framework pre-push
  language: rust
  stages: [pre-push]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"

- id: concise-git-pre-push-system
  name: concise-git (pushed commits)
  description: Judges the pushed commits, their added lines and the branch's draft.
  entry: concise-git hook --framework pre-push
  language: system
  stages: [pre-push]
  always_run: true
  require_serial: true
  verbose: true
  minimum_pre_commit_version: "3.2.0"
