GO ?= go
FUZZTIME ?= 10s
BENCH ?= .
PACKAGES ?= ./...
PLATFORMS ?= linux/amd64 linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
COMMIT ?= $(shell git rev-parse HEAD 2>/dev/null)

STAMP := github.com/gasmirror/gasmirror/internal/version

LINT_VERSION := 2.12.2
LINT_HOME := .tools/golangci-lint-$(LINT_VERSION)
LINTER ?= $(or $(shell command -v golangci-lint),$(LINT_HOME)/bin/golangci-lint)

.PHONY: build test test-go test-race test-plain test-unity test-web metas lint lint-go lint-web fuzz bench microbench dist

build:
	$(GO) build ./cmd/gasmirror

dist:
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; file=dist/gasmirror-$$os-$$arch; \
		[ $$os != windows ] || file=$$file.exe; \
		echo $$file; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch $(GO) build -trimpath -o $$file \
			-ldflags "-s -w -X $(STAMP).release=$(VERSION) -X $(STAMP).commit=$(COMMIT)" ./cmd/gasmirror; \
	done

# With PACKAGES given, only their Go tests run.
test: test-go $(if $(filter ./...,$(PACKAGES)),test-unity test-web)

test-go: test-race test-plain

# These run on one goroutine, where the race detector is five times slower and has little to find.
# NO_RACE=none runs it on them too.
NO_RACE ?= attributes client/bot/internal/.* cooldowns examples/(arena|classic|dungeon|moba) gas(/.*)? mirrorproto(/behaviour|/transform)? replay(/.*)? \
	tools/(metas|parity) internal/(cli|gametest|engine/.*|net/.*|logs/(explain|playback|record|viewer)|testkit/(release|scenario|sim(/.*)?))
no_race = $(foreach package,$(NO_RACE),-e 'gasmirror/$(package)$$')

# The linter runs go vet, which would add a minute here.
test-race:
	@set -e; all=$$($(GO) list $(PACKAGES)); chosen=$$(echo "$$all" | grep -Ev $(no_race) || true); \
	[ -z "$$chosen" ] || $(GO) test -vet=off -race $$chosen

test-plain:
	@set -e; all=$$($(GO) list $(PACKAGES)); chosen=$$(echo "$$all" | grep -E $(no_race) || true); \
	[ -z "$$chosen" ] || $(GO) test -vet=off $$chosen

test-unity:
	GO="$(GO)" unity-adapter/Tests~/run

test-web:
	GO="$(GO)" internal/logs/viewer/webtest/run test

metas:
	$(GO) run ./tools/metas unity-adapter

lint: lint-go $(if $(filter ./...,$(PACKAGES)),lint-web)

lint-web:
	internal/logs/viewer/webtest/run lint

# The linter caches findings by content but with absolute paths, and looks for nolint comments at those
# paths. A cache shared with another checkout gives false findings once that one has changed or gone.
lint-go: $(filter $(LINT_HOME)/%,$(LINTER))
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/lint-cache" "$(LINTER)" run --allow-parallel-runners $(PACKAGES)

$(LINT_HOME)/bin/golangci-lint:
	@command -v micromamba >/dev/null || { \
		echo "Install golangci-lint $(LINT_VERSION) or later, or micromamba for make to install it with." >&2; exit 1; }
	micromamba create --yes --quiet --prefix "$(CURDIR)/$(LINT_HOME)" --override-channels -c conda-forge golangci-lint=$(LINT_VERSION)

# Go fuzzes one target at a time. A bare "context deadline exceeded" as the time ends, with no failing
# input, is a race in Go 1.26 (golang/go#75804) and no finding.
fuzz:
	@set -e; packages=$$($(GO) list $(PACKAGES)); for package in $$packages; do \
		list=$$($(GO) test -list '^Fuzz' $$package) || { echo "$$list"; exit 1; }; \
		for target in $$(echo "$$list" | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			$(GO) test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 10x $$package; \
		done; \
	done

bench:
	$(GO) run ./tools/load $(BENCHFLAGS)

microbench:
	$(GO) test -run '^$$' -bench '$(BENCH)' -benchmem $(PACKAGES)
