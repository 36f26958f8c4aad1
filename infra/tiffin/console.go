package main

import (
	"context"
	"errors"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"tiffin/infra/console"
)

// mapFlags choose what the console draws under zones.
type mapFlags struct {
	TileURL         string `name:"tile-url" env:"TIFFIN_TILE_URL" placeholder:"URL" help:"Map tiles for the console, as in https://tiles.example.com/{z}/{x}/{y}.png."`
	TileAttribution string `env:"TIFFIN_TILE_ATTRIBUTION" placeholder:"TEXT" help:"The credit to show on those tiles."`
}

// consoleOptions returns the options of the console that is installed under root.
func (f mapFlags) consoleOptions(root string) console.Options {
	return console.Options{Dir: filepath.Join(root, "bin", "console"), TileURL: f.TileURL, TileAttribution: f.TileAttribution}
}

type consoleCommand struct {
	API  string   `required:"" env:"TIFFIN_API" placeholder:"URL" help:"The deployed API. Your token for it is read from TIFFIN_TOKEN."`
	Port int      `default:"8081" help:"Port of the console, on loopback. 0 picks a free one."`
	Map  mapFlags `embed:""`
}

func (c *consoleCommand) Run(ctx context.Context, out *terminal) error {
	token := os.Getenv("TIFFIN_TOKEN")
	if token == "" {
		return errors.New("set TIFFIN_TOKEN to your token for that API")
	}
	root, err := installRoot()
	if err != nil {
		return err
	}
	options := c.Map.consoleOptions(root)
	if options.Remote, err = console.NewRemote(c.API, token); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(c.Port)))
	if err != nil {
		return err
	}
	server := &http.Server{Handler: console.Handler(options), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	out.line("The console is serving at http://%s. Ctrl-C stops it.", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
