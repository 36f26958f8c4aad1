package client

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"

	"tiffin/shared/courier/leaderboard/rebuild"
	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/imports"
)

// StartImport makes an import, uploads size bytes of file to it and starts it.
func (c Client) StartImport(ctx context.Context, options imports.Options, file io.ReaderAt, size int64) (id string, err error) {
	if id, err = c.send(ctx, "/v1/imports", options, file, size); err != nil {
		return "", err
	}
	return id, c.Call(ctx, http.MethodPost, "/v1/imports/"+id+"/start", nil, nil)
}

// AwaitImport shows each status of an import to watch, and returns the one that it ends with.
func (c Client) AwaitImport(ctx context.Context, id string, watch func(imports.Status)) (status imports.Status, err error) {
	err = Poll(ctx, func() (bool, error) {
		status = imports.Status{}
		if err := c.Call(ctx, http.MethodGet, "/v1/imports/"+url.PathEscape(id), nil, &status); err != nil {
			return false, err
		}
		watch(status)
		// A cancelled import is still counting if its file had been read.
		return status.FinishedAt != nil || status.State != imports.Running && status.Total == nil, nil
	})
	return status, err
}

// Rebuild asks for a rebuild of a week, or of all that are due if w is empty. It shows each
// status to watch, and returns how the runs ended.
func (c Client) Rebuild(ctx context.Context, w week.Week, watch func(rebuild.Status)) (runs []rebuild.Run, err error) {
	request := map[string]week.Week{}
	if w != "" {
		request["week"] = w
	}
	var asked struct{ Weeks []week.Week }
	if err := c.Call(ctx, http.MethodPost, "/v1/leaderboards/rebuilds", request, &asked); err != nil {
		return nil, err
	}
	err = Poll(ctx, func() (bool, error) {
		var status rebuild.Status
		if err := c.Call(ctx, http.MethodGet, "/v1/leaderboards/rebuilds", nil, &status); err != nil {
			return false, err
		}
		watch(status)
		runs = slices.DeleteFunc(status.Runs, func(run rebuild.Run) bool { return !slices.Contains(asked.Weeks, run.Week) })
		return !slices.ContainsFunc(asked.Weeks, func(w week.Week) bool { return slices.Contains(status.Queued, w) }), nil
	})
	return runs, err
}
