# Functions are static binaries, as provided.al2023 needs. Tests use the same
# setting so that both share one build cache.
export CGO_ENABLED := 0

GO_BUILD  := go build -tags lambda.norpc -ldflags '-s -w'
FUNCTIONS := $(notdir $(wildcard functions/*))

.PHONY: help dev build console test lint clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

# The API needs no console, so a machine without npm, or without a network, goes on.
dev: build ## Run the whole system on this machine, with a made-up city
	@if command -v npm >/dev/null; then $(MAKE) -s console || echo "The console was not built."; fi
	@exec bin/tiffin dev $(ARGS)

# One go command links every function, and skips those that are up to date.
build: ## Build bin/tiffin and every function
	$(GO_BUILD) -o bin/.link/ ./functions/... ./infra/tiffin
	@ln -f bin/.link/tiffin bin/tiffin
	@for name in $(FUNCTIONS); do \
		mkdir -p bin/functions/$$name && ln -f bin/.link/$$name bin/functions/$$name/bootstrap; \
	done

console: infra/console/node_modules/.package-lock.json ## Build the web console; needs npm
	cd infra/console && npm run --silent build

infra/console/node_modules/.package-lock.json: infra/console/package-lock.json
	cd infra/console && npm ci --no-audit --no-fund --loglevel=error

test: build ## Run all tests
	go test ./...

lint: ## Run go vet and golangci-lint
	go vet ./...
	golangci-lint run

clean: ## Remove build output
	rm -rf bin .aws-sam
