version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    # Imports point up the table in docs/architecture.md. Each rule keeps one row from the folders above it. Tests may import anything.
    depguard:
      rules:
        engine:
          files: ["${base-path}/{attributes,cooldowns,internal/limit,internal/suggest,internal/textfile,internal/version}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/internal/engine
        mirrorproto:
          files: ["${base-path}/{attributes,cooldowns,internal/limit,internal/suggest,internal/textfile,internal/version,internal/engine}/**", "${base-path}/gas/*.go", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/mirrorproto
        mirrorproto-knows-no-abilities:
          files: ["${base-path}/mirrorproto/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/attributes
            - pkg: github.com/gasmirror/gasmirror/cooldowns
            - pkg: github.com/gasmirror/gasmirror/internal/engine
        gas:
          files: ["${base-path}/{attributes,cooldowns,internal/limit,internal/suggest,internal/textfile,internal/version,internal/engine,mirrorproto}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/gas
        net:
          files: ["${base-path}/{attributes,cooldowns,internal/limit,internal/suggest,internal/textfile,internal/version,internal/engine,mirrorproto,gas}/**", "!${base-path}/gas/abilitylog/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/internal/net
        logs:
          files: ["${base-path}/{attributes,cooldowns,internal/limit,internal/suggest,internal/textfile,internal/version,internal/engine,mirrorproto,gas,internal/net}/**", "!${base-path}/gas/abilitylog/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/internal/logs
            - pkg: github.com/gasmirror/gasmirror/gas/abilitylog
            - pkg: github.com/gasmirror/gasmirror/internal/cli
            - pkg: github.com/gasmirror/gasmirror/replay
        server:
          files: ["${base-path}/{attributes,cooldowns,internal,mirrorproto,gas,replay,client}/**", "!${base-path}/internal/{gametest,testkit}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/server
        session-and-lobby:
          files: ["${base-path}/server/{auth,internal}/**", "!${base-path}/server/internal/{session,lobby}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/server/internal/session
            - pkg: github.com/gasmirror/gasmirror/server/internal/lobby
        lobby:
          files: ["${base-path}/server/internal/session/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/server/internal/lobby
        replica-and-steer:
          files: ["${base-path}/server/{auth,internal}/**", "!${base-path}/server/internal/component/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/server/internal/replica
            - pkg: github.com/gasmirror/gasmirror/server/internal/steer
            - pkg: github.com/gasmirror/gasmirror/server/internal/component
        server-itself:
          files: ["${base-path}/server/{auth,internal}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/server$
        clients-and-ports:
          files: ["${base-path}/{attributes,cooldowns,internal,mirrorproto,gas,replay,server}/**", "!${base-path}/{internal/gametest,internal/testkit,server/host}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/client
            - pkg: github.com/gasmirror/gasmirror/server/admin
            - pkg: github.com/gasmirror/gasmirror/server/agones
        game-tests:
          files: ["${base-path}/**", "!${base-path}/{cmd,examples,internal/gametest,internal/testkit,server/host,tools}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/internal/gametest
            - pkg: github.com/gasmirror/gasmirror/internal/virtual
        host-and-programs:
          files: ["${base-path}/**", "!${base-path}/{cmd,examples,internal/testkit,tools}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/server/host$
            - pkg: github.com/gasmirror/gasmirror/cmd
            - pkg: github.com/gasmirror/gasmirror/examples
        rigs:
          files: ["${base-path}/**", "!${base-path}/{internal/testkit,mirrorproto/internal/transporttest,tools}/**", "!$test"]
          deny:
            - pkg: github.com/gasmirror/gasmirror/internal/testkit
            - pkg: github.com/gasmirror/gasmirror/tools
            - pkg: github.com/stretchr/testify
            - pkg: testing$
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
