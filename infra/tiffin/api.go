package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"

	"tiffin/infra/client"
	"tiffin/infra/local/cloud"
)

// apiFlags is how a command finds a deployment.
type apiFlags struct {
	API string `default:"http://127.0.0.1:8080" env:"TIFFIN_API" placeholder:"URL" help:"Base URL of the API. The token is in TIFFIN_TOKEN; a local stack needs none."`
}

// connect returns a client with the user's token, or else an operator's from a local stack.
func (f apiFlags) connect(ctx context.Context) (client.Client, error) {
	c := client.Client{URL: f.API, Token: os.Getenv("TIFFIN_TOKEN")}
	local, err := f.isLocal()
	switch {
	case err != nil || c.Token != "":
		return c, err
	case !local:
		return c, errors.New("set TIFFIN_TOKEN to a token from your identity provider")
	}
	c.Token, err = f.localToken(ctx, "operator", "operator", "")
	return c, err
}

func (f apiFlags) isLocal() (bool, error) {
	base, err := url.Parse(f.API)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return false, fmt.Errorf("--api must be a URL such as http://127.0.0.1:8080, not %q", f.API)
	}
	return cloud.IsLoopback(base.Hostname()), nil
}

func (f apiFlags) localToken(ctx context.Context, subject, scope, unit string) (string, error) {
	token, err := client.Client{URL: f.API}.LocalToken(ctx, subject, scope, unit)
	if err != nil {
		return "", fmt.Errorf("no token from %s; is `tiffin dev` running there? %w", f.API, err)
	}
	return token, nil
}

type tokenCommand struct {
	apiFlags
	Subject string `arg:"" optional:"" help:"The sub claim: a courier's external ID, or a partner. By default the scope."`
	Scope   string `default:"operator" help:"Scopes, separated by spaces: courier, partner, operator, service or a narrow one."`
	Unit    string `default:"eats" help:"A courier's business unit."`
}

func (c *tokenCommand) Run(ctx context.Context, out *terminal) error {
	if local, err := c.isLocal(); !local {
		return cmp.Or(err, errors.New("only a local stack makes tokens; a deployed one takes those of your identity provider"))
	}
	token, err := c.localToken(ctx, cmp.Or(c.Subject, c.Scope), c.Scope, c.Unit)
	if err == nil {
		out.line("%s", token)
	}
	return err
}
