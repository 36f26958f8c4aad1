package imports

import (
	"context"
	"path"
	"strings"
	"time"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// dropPrefix is where a warehouse leaves stats files, with no call to the API.
const dropPrefix = "drop/stats/"

// Take starts an import of each dropped file that has had none, and returns the imports
// that have yet to end. A file that is written again is a new file.
func (d *Desk) Take(ctx context.Context) (unfinished []ident.ID, err error) {
	var jobs []Job
	var ids []ident.ID
	for object, err := range d.bucket.List(ctx, dropPrefix) {
		if err != nil {
			return nil, err
		}
		// Warehouses leave folders, checksums and markers such as _SUCCESS beside their data.
		if name := path.Base(object.Key); object.Size == 0 || strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") {
			continue
		}
		// S3 keeps whole seconds, so files of one second count in the order of their names.
		written := object.Modified.UTC().Add(time.Duration(min(len(jobs), 999)) * time.Millisecond)
		id := ident.Derive(object.Key, object.ETag, dynamo.Stamp(object.Modified))
		jobs, ids = append(jobs, Job{
			ID: id, Options: Options{Kind: Stats, Source: object.Key}, By: "warehouse", File: object.Key,
			State: Running, Created: d.db.Now().UTC(), Started: written,
		}), append(ids, id)
	}
	known, err := dynamo.GetAll[Job](ctx, d.table, ids, jobKey)
	if err != nil {
		return nil, err
	}
	for _, job := range jobs {
		if earlier, taken := known[job.ID]; taken {
			job = earlier
		} else if err := d.nudge(ctx, job.ID, d.insert(job)...); err != nil {
			return nil, err
		}
		if job.State == Running {
			unfinished = append(unfinished, job.ID)
		}
	}
	return unfinished, nil
}

// Ended reports whether none of the jobs is running.
func (d *Desk) Ended(ctx context.Context, ids []ident.ID) (bool, error) {
	jobs, err := dynamo.GetAll[Job](ctx, d.table, ids, jobKey)
	for _, job := range jobs {
		if job.State == Running {
			return false, err
		}
	}
	return err == nil, err
}
