version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [gocognit]
    paths: [node_modules]
  settings:
    gocognit:
      min-complexity: 30
    depguard:
      # The layers of docs/architecture.md.
      rules:
        nothing-imports-the-top:
          list-mode: lax
          files: ["!**/cmd/**", "!**/internal/cli/**", "!$test"]
          deny:
            - { pkg: github.com/duel/duel/internal/cli, desc: only a command imports cli }
            - { pkg: github.com/duel/duel/internal/menu, desc: only cli imports the menu }
        board-needs-only-the-standard-library:
          list-mode: strict
          files: ["**/internal/xiangqi/board/*.go", "!$test"]
          allow: [$gostd]
        foundations:
          list-mode: lax
          files: ["**/internal/i18n/*.go", "**/internal/plain/*.go", "**/internal/profile/*.go", "**/internal/tui/*.go", "**/internal/web/*.go", "!$test"]
          allow:
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
          deny:
            - { pkg: github.com/duel/duel, desc: imports point downwards only }
        link-knows-no-game:
          list-mode: lax
          files: ["**/internal/link/*.go", "**/internal/netsim/*.go", "**/internal/link/**", "!$test"]
          allow:
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/link
          deny:
            - { pkg: github.com/duel/duel, desc: imports point downwards only }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/duel/duel]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
