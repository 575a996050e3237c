# Progress goes to standard error, so that `make render | ...` sees only YAML.
MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := help

export CGO_ENABLED := 0

EXAMPLE  ?= basic
VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
ARCHES   ?= amd64 arm64
DIST     ?= dist
FUZZTIME ?= 2m
CACHE    ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/function-git-access

LDFLAGS  := -ldflags '-s -w -X github.com/function-git-access/function-git-access/fn/internal/serve.version=$(VERSION)'
RENDER   := $(addprefix bin/,function-git-access function-git-access-server crossplane crossplane-core function-go-templating function-auto-ready)
STACK    := $(addprefix bin/,provider-terraform provider-kubernetes external-secrets argocd oci)
SERVERS  := $(CACHE)/servers-$(shell git hash-object test/tools/servers.txt)

.PHONY: help render test test-race golden lint generate verify-generated xpkg push e2e bench bench-stack fuzz servers clean FORCE

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "%-18s %s\n", $$1, $$2}' Makefile

render: $(RENDER) ## Render EXAMPLE (a name in example/, or a directory) with the real Crossplane CLI. STRICT=1 fails if anything waits.
	@go run ./test/cmd/render $(if $(filter-out 0 false no,$(STRICT)),-strict) "$(or $(wildcard example/$(EXAMPLE)),$(EXAMPLE))"

test: $(RENDER) bin/argocd-oracle ## Run the tests, and list those that were skipped.
	@go test -count=1 -json ./... | go run ./test/cmd/summarize

test-race: ## Run the unit tests under the race detector, which needs a C compiler.
	CGO_ENABLED=1 go test -race ./fn/internal/function ./fn/internal/server ./fn/internal/budget ./fn/internal/memo ./fn/internal/wire

golden: $(RENDER) ## Rewrite the examples' expected output.
	go test -count=1 ./test/examples -run TestGolden -update

lint: bin/golangci-lint bin/actionlint ## Run golangci-lint, go vet and actionlint.
	bin/golangci-lint run --build-tags e2e,bench ./...
	for module in argocd oci; do (cd test/tools/$$module && $(CURDIR)/bin/golangci-lint run ./... && go vet ./...) || exit 1; done
	go vet -tags e2e,bench ./...
	bin/actionlint .github/workflows/*.yaml

generate: bin/controller-gen ## Regenerate the input's CRD and reference.
	bin/controller-gen crd paths=./input/... output:crd:dir=package/input
	go run ./test/cmd/reference package/input/*.yaml > docs/input.md

verify-generated: generate ## Fail if generated files or go.mod are not current.
	go mod tidy -diff
	git diff --exit-code -- package/input docs/input.md

xpkg: $(ARCHES:%=$(DIST)/function-git-access-%.xpkg) ## Build a package for each of ARCHES into DIST.

push: xpkg ## Publish the packages as one index: make push PACKAGE=REGISTRY/REPOSITORY:TAG
	@test -n "$(PACKAGE)" || { echo "give PACKAGE=REGISTRY/REPOSITORY:TAG" >&2; exit 1; }
	bin/crossplane xpkg push $(ARCHES:%=-f $(DIST)/function-git-access-%.xpkg) $(PACKAGE)

e2e: $(RENDER) $(STACK) servers ## Test on the real stack. PROVIDER_OPENTOFU=PATH adds that provider.
	PATH="$(SERVERS)/bin:$$PATH" test/isolated go test -tags e2e -count=1 -timeout 40m -parallel 64 -v ./test/e2e $(TESTFLAGS)

bench: bin/function-git-access bin/function-git-access-server bin/benchmark-peer ## Measure this function and function-go-templating.
	test/isolated go test -tags bench -count=1 -timeout 30m -run '^$$' -bench . -benchtime 1x ./test/bench $(TESTFLAGS)

bench-stack: $(RENDER) $(STACK) servers ## Measure what 100 XRs cost the real stack.
	PATH="$(SERVERS)/bin:$$PATH" test/isolated go test -tags e2e,bench -count=1 -timeout 40m -v -run ControlPlane ./test/e2e

fuzz: ## Run each fuzz test for FUZZTIME.
	@for file in $$(grep -rl '^func Fuzz' fn); do for name in $$(grep -o '^func Fuzz[A-Za-z]*' $$file | cut -c6-); do \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x ./$$(dirname $$file) || exit 1; done; done

servers: ## Install the programs of test/tools/servers.txt into CACHE, with micromamba.
	@test -f $(SERVERS)/installed || { \
		command -v micromamba >/dev/null || { echo "install micromamba: https://mamba.readthedocs.io" >&2; exit 1; }; \
		micromamba create --quiet --yes --prefix $(SERVERS) --override-channels --channel conda-forge $$(cat test/tools/servers.txt) && \
		touch $(SERVERS)/installed; }
	@mkdir -p bin && ln -sf $(SERVERS)/bin/tofu bin/tofu

clean: ## Remove build output. CACHE stays.
	rm -rf bin $(DIST)

bin/function-git-access bin/function-git-access-server: FORCE
	@go build $(LDFLAGS) -o $@ ./fn/cmd/$(@F)

bin/%: FORCE
	@test/tools/build $* "$(CACHE)"

$(DIST)/function-git-access-%.xpkg: bin/crossplane bin/oci FORCE
	GOOS=linux GOARCH=$* go build -trimpath -buildvcs=false $(LDFLAGS) -o $(DIST)/$*/function-git-access ./fn/cmd/function-git-access-server
	bin/oci image $(DIST)/$*/function-git-access $* $(DIST)/$*/image.tar
	mkdir -p $(DIST)/examples && cp example/basic/composition.yaml $(DIST)/examples/
	bin/crossplane xpkg build -f package -e $(DIST)/examples --embed-runtime-image-tarball $(DIST)/$*/image.tar -o $@

.PRECIOUS: bin/%
