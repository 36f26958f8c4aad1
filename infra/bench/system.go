package main

import (
	"context"
	_ "embed"
	"errors"
	"log/slog"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"tiffin/infra/client"
	"tiffin/infra/local"
	"tiffin/infra/local/policy"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
)

//go:embed yardsticks.yaml
var yardsticks string

// install links what `make build` made into root, and adds the yardsticks.
func install(ctx context.Context, root string) error {
	template, err := os.ReadFile("template.yaml")
	if err != nil {
		return err
	}
	template = []byte(strings.Replace(string(template), "\nResources:\n", "\nResources:\n"+yardsticks, 1))
	// A fresh copy of a binary starts more slowly while it is being written to disk.
	built, _ := filepath.Glob("bin/functions/*") // the pattern is well formed
	for _, folder := range append(built, "infra/statemachines") {
		link := filepath.Join(root, folder)
		original, err := filepath.Abs(folder)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(link), 0o750), os.Symlink(original, link)); err != nil {
			return err
		}
	}
	//nolint:gosec // root is our own temporary folder
	build := exec.CommandContext(ctx, "go", "build", "-tags", "lambda.norpc", "-ldflags", "-s -w", "-o", local.Binary(root, minimal), "./infra/bench/minimal")
	build.Stderr = os.Stderr
	return errors.Join(build.Run(), os.WriteFile(filepath.Join(root, "template.yaml"), template, 0o600)) //nolint:gosec // likewise
}

type fields = map[string]any

// system is a stack of its own for one measurement, with the made-up region "city".
type system struct {
	*local.Stack
	ctx   context.Context
	staff client.Client
	// db reaches the tables from this process, to set scenes faster than the API could. It is metered.
	db *dynamo.DB
}

func (b *bench) start(ctx context.Context, params map[string]string) *system {
	s := &system{Stack: must(local.Start(ctx, local.Options{Root: b.root, Params: params, Log: os.Stderr})), ctx: ctx}
	variables := map[string]string{"BASELINE_TABLE": s.Cloud.Template.Refs["BaselineTable"]}
	for _, function := range s.Cloud.Template.Functions {
		maps.Copy(variables, function.Variables)
	}
	s.db = dynamo.New(boot.Env{
		AWS:    s.Cloud.Config(s.Cloud.Front.Admit("bench", policy.Everything)),
		Lookup: func(name string) (string, bool) { return variables[name], true },
		Log:    slog.New(slog.DiscardHandler), Now: time.Now,
	})
	s.staff = s.as("bench", "operator")
	s.call(s.staff, "PUT", "/v1/regions/city", region("City", fields{"type": "Polygon", "coordinates": [][][2]int{{{24, 60}, {25, 60}, {25, 61}, {24, 61}, {24, 60}}}}))
	return s
}

func (s *system) as(subject, scope string) client.Client {
	return client.Client{URL: s.URL, Token: must(s.Token(local.Identity{Subject: subject, Scope: scope, Unit: unit}))}
}

// call returns the id of the reply, if it has one.
func (s *system) call(as client.Client, method, path string, body any) string {
	var reply struct{ ID string }
	check(as.Call(s.ctx, method, path, body, &reply))
	return reply.ID
}
