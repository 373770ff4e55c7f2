version: "2"

run:
  build-tags: [parity]
  allow-serial-runners: true

linters:
  # Beside the defaults: errcheck, govet, ineffassign, staticcheck and unused.
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    # Errors of Close and of printing need no check.
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
