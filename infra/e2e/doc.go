// Package e2e holds the tests that take each flow through the whole system, as
// the template declares it and with the binaries that `make build` made.
package e2e
