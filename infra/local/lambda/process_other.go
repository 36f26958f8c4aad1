//go:build !linux

package lambda

import "syscall"

// processAttributes cannot tie a function's life to the stack's here. One that is
// orphaned exits when it next finds the Runtime API gone.
func processAttributes() *syscall.SysProcAttr { return nil }
