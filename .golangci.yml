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
  - lll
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
    lll: {line-length: 120}
    gocognit: {min-complexity: 25}
    forbidigo:
      forbid:
      - {pattern: '^any$', msg: use a type}
    thelper:
      test: {begin: false}
    # Imports point one way, down the stages in docs/development.md.
    depguard:
      rules:
        server:
          files: ["**/fn/internal/server/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access, desc: the server knows nothing of the function}
        product:
          files: ["**/fn/**/*.go", "**/input/**/*.go", "!$test", "!**/fixture/*.go"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/test, desc: test code stays out of the product}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/fixture, desc: test code stays out of the product}
        internal:
          files: ["**/fn/internal/**/*.go", "!$test", "!**/{fixture,serve}/*.go"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/server, desc: only the command imports it}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/function, desc: only the command imports it}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/verify, desc: only the command imports it}
        stages:
          files: ["**/fn/internal/**/*.go", "!$test", "!**/{function,fixture,verify}/*.go"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/consumer, desc: only function runs a consumer}
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/policy, desc: only function asks the policy}
          - {pkg: os/exec, desc: the function does no I/O}
        typed:
          files: ["**/fn/internal/{credential,consumer/*,deliver,policy,plan}/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/wire, desc: use the views of api}
        resolve:
          files: ["**/fn/internal/{api,spec,credential}/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/plan, desc: that stage comes later}
        expand:
          files: ["**/fn/internal/{api,spec}/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/credential, desc: that stage comes later}
        decode:
          files: ["**/fn/internal/api/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/spec, desc: that stage comes later}
        pure:
          files: ["**/{budget,forge,gitconfig,giturl,memo,modsource,names,problem,ref,secret,sorted,sshkey,tfcode,wire}/*.go", "!$test"]
          deny:
          - {pkg: github.com/function-git-access/function-git-access/fn/internal/api, desc: these know nothing of a call}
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
    - {source: '[[ ]V any\]', linters: [forbidigo]}
    # A table of cases is long, and not complex.
    - {path: '_test\.go', linters: [funlen]}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
