// Tiffin is the command line of the system: it runs it on this machine, and works
// with one that is running.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	_ "time/tzdata"

	"github.com/alecthomas/kong"
	"golang.org/x/term"
)

// commands is the whole command line. Each has a Run method, which may take a
// context that ends on SIGINT or SIGTERM, and the terminal.
type commands struct {
	Dev         devCommand         `cmd:"" help:"Run the whole system on this machine."`
	Token       tokenCommand       `cmd:"" help:"Print a token for a local stack."`
	Regions     regionsCommand     `cmd:"" help:"Store and list regions."`
	Import      importCommand      `cmd:"" help:"Import a file of places, stats or couriers."`
	Places      placesCommand      `cmd:"" help:"List, show and launch places."`
	Leaderboard leaderboardCommand `cmd:"" help:"Rebuild the leaderboards, and see how that stands."`
	DLQ         dlqCommand         `cmd:"" name:"dlq" help:"See dead letters, and send them round again."`
	SAMLocal    samLocalCommand    `cmd:"" name:"sam-local" help:"Run sam local start-api against a local stack. Start it with make sam-local."`
	Console     consoleCmd         `cmd:"" help:"Serve the web console for a deployed API."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	parser := newParser(ctx, &terminal{os.Stdout, os.Stderr, term.IsTerminal(int(os.Stderr.Fd()))})
	command, err := parser.Parse(os.Args[1:])
	parser.FatalIfErrorf(err)
	parser.FatalIfErrorf(command.Run())
}

func newParser(ctx context.Context, out *terminal) *kong.Kong {
	return kong.Must(new(commands),
		kong.Name("tiffin"),
		kong.Description("The supply side of a food-delivery marketplace."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.BindTo(ctx, (*context.Context)(nil)),
		kong.Bind(out),
	)
}
