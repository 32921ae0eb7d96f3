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
        xiangqi-and-tetris-need-only-the-standard-library:
          list-mode: strict
          files: ["**/xiangqi/*.go", "**/tetris/*.go", "**/internal/xiangqi/board/*.go", "!**/e2e/**", "!$test"]
          allow: [$gostd, github.com/duel/duel/internal/xiangqi/board$]
        rules-and-matches-are-pure:
          list-mode: lax
          files: ["**/xiangqi/*.go", "**/tetris/*.go", "**/internal/xiangqi/board/*.go", "**/internal/xiangqi/table/*.go", "**/internal/tetris/battle/*.go", "!**/e2e/**", "!$test"]
          deny:
            - { pkg: os, desc: no I/O }
            - { pkg: net, desc: no I/O }
            - { pkg: crypto/rand, desc: seeds are arguments }
            - { pkg: math/rand, desc: seeds are arguments }
        foundations:
          list-mode: lax
          files:
            - "**/internal/i18n/**"
            - "**/internal/plain/**"
            - "**/internal/progress/**"
            - "**/internal/build/**"
            - "**/internal/child/**"
            - "**/internal/guard/**"
            - "**/internal/command/**"
            - "**/internal/limit/**"
            - "**/internal/qr/**"
            - "**/internal/profile/**"
            - "**/internal/tui/**"
            - "**/internal/web/**"
            - "!$test"
          allow:
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
            - github.com/duel/duel/internal/tui
            - github.com/duel/duel/internal/guard
            - github.com/duel/duel/internal/build
          deny: &everything-else-of-ours
            - { pkg: github.com/duel/duel, desc: imports point downwards only }
        notation-and-records:
          list-mode: lax
          files:
            - "**/xiangqi/notation/*.go"
            - "**/xiangqi/record/*.go"
            - "!$test"
          allow:
            - github.com/duel/duel/xiangqi
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/xiangqi/halfwidth
            - github.com/duel/duel/internal/xiangqi/recordlimit
          deny: *everything-else-of-ours
        the-link-knows-no-game:
          list-mode: lax
          files:
            - "**/internal/link/**"
            - "**/internal/invitation/**"
            - "**/internal/lan/**"
            - "**/internal/lobby/**"
            - "**/internal/netsim/**"
            - "**/internal/portmap/**"
            - "!$test"
          allow:
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
            - github.com/duel/duel/internal/guard
            - github.com/duel/duel/internal/link
            - github.com/duel/duel/internal/limit
            - github.com/duel/duel/internal/lobby
          deny: *everything-else-of-ours
        matches:
          list-mode: lax
          files:
            - "**/internal/xiangqi/table/**"
            - "**/internal/tetris/battle/**"
            - "!$test"
          allow:
            - github.com/duel/duel/xiangqi
            - github.com/duel/duel/tetris
            - github.com/duel/duel/internal/plain
          deny: *everything-else-of-ours
        loops-files-and-programs:
          list-mode: lax
          files:
            - "**/internal/xiangqi/seat/**"
            - "**/internal/xiangqi/journal/**"
            - "**/internal/xiangqi/words/**"
            - "**/internal/xiangqi/convert/**"
            - "**/internal/tetris/runner/**"
            - "**/internal/tetris/replay/**"
            - "**/internal/tetris/fumen/**"
            - "**/internal/tetris/bot/**"
            - "**/internal/tetris/tbp/**"
            - "**/internal/xiangqi/eval/**"
            - "**/internal/xiangqi/engine/**"
            - "**/internal/xiangqi/uci/**"
            - "!$test"
          allow:
            - github.com/duel/duel/xiangqi
            - github.com/duel/duel/tetris
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
            - github.com/duel/duel/internal/link
            - github.com/duel/duel/internal/lan
            - github.com/duel/duel/internal/lobby
            - github.com/duel/duel/internal/guard
            - github.com/duel/duel/internal/progress
            - github.com/duel/duel/internal/xiangqi/table
            - github.com/duel/duel/internal/tetris/battle
            - github.com/duel/duel/internal/xiangqi/seat
            - github.com/duel/duel/internal/xiangqi/journal
            - github.com/duel/duel/internal/xiangqi/words
            - github.com/duel/duel/internal/xiangqi/convert
            - github.com/duel/duel/internal/xiangqi/recordlimit
            - github.com/duel/duel/internal/tetris/runner
            - github.com/duel/duel/internal/tetris/replay
            - github.com/duel/duel/internal/tetris/fumen
            - github.com/duel/duel/internal/tetris/bot
            - github.com/duel/duel/internal/tetris/tbp
            - github.com/duel/duel/internal/child
            - github.com/duel/duel/internal/xiangqi/board$
            - github.com/duel/duel/internal/xiangqi/eval
            - github.com/duel/duel/internal/xiangqi/engine
            - github.com/duel/duel/internal/xiangqi/uci
          deny: *everything-else-of-ours
        studying:
          list-mode: lax
          files:
            - "**/internal/xiangqi/analyze/**"
            - "**/internal/xiangqi/study/**"
            - "**/internal/xiangqi/coach/**"
            - "**/internal/xiangqi/diagram/**"
            - "!$test"
          allow:
            - github.com/duel/duel/xiangqi
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
            - github.com/duel/duel/internal/guard
            - github.com/duel/duel/internal/progress
            - github.com/duel/duel/internal/web
            - github.com/duel/duel/internal/xiangqi/study
            - github.com/duel/duel/internal/xiangqi/coach
            - github.com/duel/duel/internal/xiangqi/diagram
            - github.com/duel/duel/internal/xiangqi/engine
            - github.com/duel/duel/internal/xiangqi/uci
            - github.com/duel/duel/internal/xiangqi/journal
            - github.com/duel/duel/internal/xiangqi/seat
            - github.com/duel/duel/internal/xiangqi/words
            - github.com/duel/duel/internal/xiangqi/halfwidth
          deny: *everything-else-of-ours
        xiangqi-front-ends:
          list-mode: lax
          files:
            - "**/internal/xiangqi/webui/**"
            - "**/internal/xiangqi/boardtui/**"
            - "**/internal/xiangqi/boardline/**"
            - "!$test"
          allow:
            - github.com/duel/duel/xiangqi
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
            - github.com/duel/duel/internal/link
            - github.com/duel/duel/internal/qr
            - github.com/duel/duel/internal/lobby
            - github.com/duel/duel/internal/tui
            - github.com/duel/duel/internal/web
            - github.com/duel/duel/internal/xiangqi/study
            - github.com/duel/duel/internal/xiangqi/coach
            - github.com/duel/duel/internal/xiangqi/seat
            - github.com/duel/duel/internal/xiangqi/words
          deny: *everything-else-of-ours
        tetris-front-ends:
          list-mode: lax
          files:
            - "**/internal/tetris/welltui/**"
            - "**/internal/tetris/wellline/**"
            - "**/internal/tetris/handling/**"
            - "**/internal/tetris/prefs/**"
            - "!$test"
          allow:
            - github.com/duel/duel/tetris
            - github.com/duel/duel/internal/i18n
            - github.com/duel/duel/internal/plain
            - github.com/duel/duel/internal/profile
            - github.com/duel/duel/internal/link
            - github.com/duel/duel/internal/lobby
            - github.com/duel/duel/internal/tui
            - github.com/duel/duel/internal/tetris/
          deny: *everything-else-of-ours
        the-hub-stands-apart:
          list-mode: lax
          files: ["**/internal/**", "**/cmd/duel/**", "!**/internal/hub/**", "!$test"]
          deny:
            - { pkg: github.com/duel/duel/internal/hub, desc: duel links nothing of the hub }
        only-commands-import-the-top:
          list-mode: lax
          files: ["!**/cmd/**", "!**/internal/cli/**", "!**/tools/manual/**", "!$test"]
          deny:
            - { pkg: github.com/duel/duel/internal/cli, desc: imports point downwards only }
            - { pkg: github.com/duel/duel/internal/menu, desc: imports point downwards only }

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/duel/duel]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
