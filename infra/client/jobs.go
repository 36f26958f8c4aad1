package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"

	"tiffin/shared/courier/leaderboard/rebuild"
	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/imports"
)

// StartImport makes an import, uploads size bytes of file to it and starts it.
func (c Client) StartImport(ctx context.Context, options imports.Options, file io.Reader, size int64) (id string, err error) {
	var made struct {
		ID        string `json:"id"`
		UploadURL string `json:"upload_url"`
	}
	if err := c.Call(ctx, http.MethodPost, "/v1/imports", options, &made); err != nil {
		return "", err
	}
	if err := Upload(ctx, made.UploadURL, file, size); err != nil {
		return "", fmt.Errorf("upload: %w", err)
	}
	return made.ID, c.Call(ctx, http.MethodPost, "/v1/imports/"+made.ID+"/start", nil, nil)
}

// Upload puts size bytes of file to a presigned URL.
func Upload(ctx context.Context, target string, file io.Reader, size int64) error {
	if size == 0 {
		file = http.NoBody // or the request is chunked, which S3 refuses
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPut, target, file)
	if err != nil {
		return err
	}
	request.ContentLength = size
	return transfer(request, io.Discard)
}

// Download copies what a presigned URL gives.
func Download(ctx context.Context, from string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, from, nil)
	if err != nil {
		return err
	}
	return transfer(request, to)
}

func transfer(request *http.Request, reply io.Writer) error {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return errors.Unwrap(err) // without the URL, which is a credential
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errors.New("the bucket answered " + response.Status)
	}
	_, err = io.Copy(reply, response.Body)
	return err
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
