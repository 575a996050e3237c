version: "2"
run:
  timeout: 20m
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/function-git-access/function-git-access]
linters:
  default: standard
  enable:
  - bodyclose
  - copyloopvar
  - depguard
  - dupl
  - errname
  - errorlint
  - forbidigo
  - funlen
  - gocognit
  - gocritic
  - misspell
  - modernize
  - nilerr
  - nolintlint
  - revive
  - thelper
  - unconvert
  - unparam
  - usetesting
  - wastedassign
  settings:
    funlen: {lines: 60, statements: 45}
    gocognit: {min-complexity: 25}
    forbidigo:
      forbid:
      - {pattern: '^any$', msg: use a type}
    thelper:
      test: {begin: false}
    # Imports point one way, down the layers in docs/development.md.
    depguard:
      rules:
        server:
          files: ["**/fn/internal/server/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access, desc: the server knows nothing of the function}
        product:
          files: ["**/fn/**/*.go", "**/input/**/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/test, desc: test code stays out of the product}
        internal:
          files: ["**/fn/internal/**/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/server, desc: only the command imports it}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/function, desc: only the command imports it}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/verify, desc: only the command imports it}
        planners:
          files: ["**/fn/internal/**/*.go", "!$test", "!**/function/*.go", "!**/verify/*.go"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/terraform, desc: no planner uses another}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/argocd, desc: no planner uses another}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/htpasswd, desc: no planner uses another}
          - {pkg: os/exec, desc: the function does no I/O}
        resolver:
          files: ["**/fn/internal/**/*.go", "!$test", "!**/function/*.go", "!**/terraform/*.go", "!**/argocd/*.go", "!**/htpasswd/*.go"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/credential, desc: only planners use the resolver}
        pure:
          files: ["**/{gitconfig,giturl,memo,modsource,names,ref,secret,sshkey,tfcode,wire}/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/compose, desc: these know nothing of a run}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/tfapi, desc: these know nothing of a run}
          - {pkg: github.com/function-git-access/function-git-access/input, desc: these know nothing of the input}
        input:
          files: ["**/input/**/*.go"]
          deny:
          - {pkg: github.com/function-git-access, desc: the input's types import nothing of ours}
  exclusions:
    rules:
    # gRPC's codec and handler interfaces have no type for a message.
    - {path: 'fn/internal/server/(codec|service)\.go', linters: [forbidigo]}
    # As a type parameter's constraint, any loses no type.
    - {source: '\[V any\]', linters: [forbidigo]}
    # A table of cases is long, and not complex.
    - {path: '_test\.go', linters: [funlen]}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
