version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets:
      - std-error-handling
    rules:
      # The doc-comment rule is for the supported API; internal names are commented where they need it.
      - path: (^|/)internal/
        linters: [revive]
        text: "^exported:"
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
