- id: subport-lint
  name: subport lint
  description: Stop agent files that will not load, cannot start or get more access than they ask for.
  entry: subport lint --allow-empty
  language: node
  files: '(^|/)\.?(sub)?agents?/|\.agent\.md$|(^|/)\.codex/'
  # The default is regular files alone, and a link is one of the faults.
  types: []
  require_serial: true

- id: subport-install-check
  name: subport install --check
  description: Stop a commit in which installed agents are out of step with their sources.
  entry: subport install --check
  language: node
  always_run: true
  pass_filenames: false
