# Functions are static binaries, as provided.al2023 needs. Tests use the same
# setting so that both share one build cache.
export CGO_ENABLED := 0

GO_BUILD  := go build -tags lambda.norpc -ldflags '-s -w'
FUNCTIONS := $(notdir $(wildcard functions/*))

.PHONY: help dev build test lint clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "  make %-10s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

dev: build ## Run the whole system on this machine, with a made-up city
	@exec bin/tiffin dev $(ARGS)

# One go command links every function, and skips those that are up to date.
build: ## Build bin/tiffin and every function
	$(GO_BUILD) -o bin/.link/ ./functions/... ./infra/tiffin
	@ln -f bin/.link/tiffin bin/tiffin
	@for name in $(FUNCTIONS); do \
		mkdir -p bin/functions/$$name && ln -f bin/.link/$$name bin/functions/$$name/bootstrap; \
	done

test: build ## Run all tests
	go test ./...

lint: ## Run go vet and golangci-lint
	go vet ./...
	golangci-lint run

clean: ## Remove build output
	rm -rf bin .aws-sam
