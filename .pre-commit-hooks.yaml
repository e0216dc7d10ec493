- id: ard-lint
  name: Stale commands in the docs
  description: Finds commands in the docs, the agents' files and CI that name what the project no longer has.
  entry: ard lint --strict
  # It needs the toolkit installed, as the editors' mounts do.
  language: system
  # Removing a task breaks docs that the commit does not touch.
  pass_filenames: false
  always_run: true
