version: "2"

linters:
  default: standard
  enable:
    - containedctx
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      rules:
        unsafe:
          deny:
            - pkg: unsafe
              desc: it stays in internal/value/unsafe.go
        # Values and limits know nothing else.
        values:
          files:
            - "**/internal/source/**"
            - "**/internal/meter/**"
            - "**/internal/dialect/**"
            - "**/internal/files/**"
            - "**/internal/value/**"
            - "**/internal/fault/**"
            - "**/internal/native/**"
            - "**/internal/syntax/**"
            - "**/internal/core/**"
            - "**/internal/inspect/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/files
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/fault
            - github.com/shido-scheme/shido/internal/core
        # What is done with data knows no program.
        data:
          files:
            - "**/internal/number/**"
            - "**/internal/table/**"
            - "**/internal/printer/**"
            - "**/internal/pretty/**"
            - "**/internal/pattern/**"
            - "**/internal/port/**"
            - "**/internal/format/**"
            - "**/internal/tally/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/plural
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/files
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/fault
            - github.com/shido-scheme/shido/internal/native
            - github.com/shido-scheme/shido/internal/number
            - github.com/shido-scheme/shido/internal/table
            - github.com/shido-scheme/shido/internal/printer
            - github.com/shido-scheme/shido/internal/charset
            - github.com/shido-scheme/shido/internal/port
        # Reading knows nothing of meaning.
        reading:
          files:
            - "**/internal/charset/**"
            - "**/internal/token/**"
            - "**/internal/wxme/**"
            - "**/internal/brackets/**"
            - "**/lexer/**"
            - "**/parser/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/files
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/fault
            - github.com/shido-scheme/shido/internal/native
            - github.com/shido-scheme/shido/internal/number
            - github.com/shido-scheme/shido/internal/table
            - github.com/shido-scheme/shido/internal/printer
            - github.com/shido-scheme/shido/internal/charset
            - github.com/shido-scheme/shido/internal/token
            - github.com/shido-scheme/shido/internal/wxme
            - github.com/shido-scheme/shido/internal/brackets
            - github.com/shido-scheme/shido/internal/pattern
            - github.com/shido-scheme/shido/internal/syntax
            - github.com/shido-scheme/shido/lexer
        # Expanding knows nothing of running.
        expanding:
          files:
            - "**/prelude/**"
            - "**/internal/catalog/**"
            - "**/internal/expand/**"
            - "**/internal/macros/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/plural
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/table
            - github.com/shido-scheme/shido/internal/printer
            - github.com/shido-scheme/shido/internal/syntax
            - github.com/shido-scheme/shido/internal/core
            - github.com/shido-scheme/shido/internal/catalog
            - github.com/shido-scheme/shido/internal/expand
            - github.com/shido-scheme/shido/parser
            - github.com/shido-scheme/shido/prelude
            - github.com/shido-scheme/shido/internal/prelude
        # The machine takes the core tree, and knows no text and no library.
        machine:
          files:
            - "**/eval/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/files
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/fault
            - github.com/shido-scheme/shido/internal/native
            - github.com/shido-scheme/shido/internal/number
            - github.com/shido-scheme/shido/internal/table
            - github.com/shido-scheme/shido/internal/printer
            - github.com/shido-scheme/shido/internal/core
            - github.com/shido-scheme/shido/internal/inspect
        # Primitives know nothing of the machine's insides.
        primitives:
          files:
            - "**/builtins/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/files
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/fault
            - github.com/shido-scheme/shido/internal/native
            - github.com/shido-scheme/shido/internal/number
            - github.com/shido-scheme/shido/internal/table
            - github.com/shido-scheme/shido/internal/printer
            - github.com/shido-scheme/shido/internal/pretty
            - github.com/shido-scheme/shido/internal/pattern
            - github.com/shido-scheme/shido/internal/port
            - github.com/shido-scheme/shido/internal/format
            - github.com/shido-scheme/shido/internal/tally
            - github.com/shido-scheme/shido/parser
        # The root package uses reports, so they cannot use an interpreter.
        reports:
          files:
            - "**/internal/survey/**"
            - "**/internal/phrase/**"
            - "**/internal/hint/**"
            - "**/internal/report/**"
            - "**/internal/check/**"
            - "!$test"
          deny:
            - { pkg: github.com/shido-scheme/shido/internal/engine, desc: imports follow the flow of data; see docs/architecture.md }
            - { pkg: github.com/shido-scheme/shido/eval, desc: imports follow the flow of data; see docs/architecture.md }
        # The engine knows none of the tools that use it.
        engine:
          files:
            - "**/internal/engine/**"
            - "**/internal/library/**"
            - "!$test"
          list-mode: lax
          deny:
            - { pkg: github.com/shido-scheme/shido, desc: imports follow the flow of data; see docs/architecture.md }
          allow:
            - github.com/shido-scheme/shido/internal/source
            - github.com/shido-scheme/shido/internal/meter
            - github.com/shido-scheme/shido/internal/dialect
            - github.com/shido-scheme/shido/internal/files
            - github.com/shido-scheme/shido/internal/value
            - github.com/shido-scheme/shido/internal/fault
            - github.com/shido-scheme/shido/internal/native
            - github.com/shido-scheme/shido/internal/number
            - github.com/shido-scheme/shido/internal/table
            - github.com/shido-scheme/shido/internal/printer
            - github.com/shido-scheme/shido/internal/port
            - github.com/shido-scheme/shido/internal/syntax
            - github.com/shido-scheme/shido/internal/core
            - github.com/shido-scheme/shido/internal/inspect
            - github.com/shido-scheme/shido/lexer
            - github.com/shido-scheme/shido/parser
            - github.com/shido-scheme/shido/internal/prelude
            - github.com/shido-scheme/shido/internal/expand
            - github.com/shido-scheme/shido/internal/macros
            - github.com/shido-scheme/shido/eval
            - github.com/shido-scheme/shido/builtins
            - github.com/shido-scheme/shido/internal/library
            - github.com/shido-scheme/shido/internal/survey
  exclusions:
    presets: [std-error-handling]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable: [gofmt]
