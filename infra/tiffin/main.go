// Tiffin is the command line of the system: it runs it on this machine, and works
// with one that is running.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

// commands is the whole command line. Each has a Run method, which may take a
// context that ends on SIGINT or SIGTERM.
type commands struct {
	Dev devCommand `cmd:"" help:"Run the whole system on this machine."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	command := kong.Parse(new(commands),
		kong.Name("tiffin"),
		kong.Description("The supply side of a food-delivery marketplace."),
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	command.FatalIfErrorf(command.Run())
}
