package lambda

import "syscall"

// processAttributes keep Ctrl-C for the stack, and end a function with it however it dies.
func processAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}
