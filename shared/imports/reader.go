package imports

import (
	"cmp"
	"context"
	"errors"

	"tiffin/shared/imports/table"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/queue"
)

const (
	chunkBytes   = 4 << 20
	parallelPuts = 4
)

// Nudge asks the [Reader] to do whatever a job needs next.
type Nudge struct {
	Job ident.ID `json:"job"`
}

// Assignment asks a [Worker] to store a chunk.
type Assignment struct {
	Job   ident.ID `json:"job"`
	Chunk int      `json:"chunk"`
	// Superseded maps the index of a row in the chunk to the line of the row that stands for its
	// key: a later one, or an earlier one with a higher revision.
	Superseded map[int]int `json:"superseded,omitempty"`
}

// plan is one reading of a file.
type plan struct {
	Chunks   []Assignment    `json:"chunks"`
	Warnings []table.Problem `json:"warnings"`
}

// Reader begins and ends jobs.
type Reader struct {
	store
	workers    map[Kind]queue.Queue
	committers map[Kind]Committer
}

// NewReader returns a reader that sends each kind's chunks to its queue.
func NewReader(db *dynamo.DB, workers map[Kind]queue.Queue, committers map[Kind]Committer) *Reader {
	return &Reader{newStore(db), workers, committers}
}

// Advance reads a job's file and hands out its chunks, or ends the job if they are done.
func (r *Reader) Advance(ctx context.Context, nudge Nudge) error {
	job, err := r.job(ctx, nudge.Job)
	if err != nil || job.Finished != nil {
		return err
	}
	if job.Reading == nil && job.State == Running {
		if err := r.read(ctx, job); err != nil && !errors.Is(err, errCancelled) {
			if refusal := problem.From(err); !refusal.Kind.Retryable() {
				return r.fail(ctx, job, refusal)
			}
			return err
		}
		// A second try at this message may have read the file too, and one reading stands.
		if job, err = r.job(ctx, job.ID); err != nil {
			return err
		}
	}
	if job.Reading == nil {
		return nil
	}
	var p plan
	if err := r.load(ctx, job.planKey(), &p); err != nil {
		return err
	}
	if job.ChunksLeft == 0 {
		return r.finish(ctx, job, p)
	}
	// All at once: a chain of messages, each sending the next, would be cut at 16.
	return queue.Send(ctx, r.workers[job.Kind], p.Chunks...)
}

var errCancelled = errors.New("the import was cancelled")

// read cuts the file into chunks. Its error is not retryable if the file is at fault.
func (r *Reader) read(ctx context.Context, job Job) error {
	file, object, err := r.bucket.Open(ctx, job.File)
	if errors.Is(err, blob.ErrNotFound) {
		return problem.New(problem.Invalid, "no_file", "The file is no longer there.")
	} else if err != nil {
		return err
	}
	defer file.Close()
	if err := table.CheckSize(object.Size); err != nil {
		return err
	}
	records, err := table.Open(file, schemas[job.Kind], job.table())
	if err != nil {
		return err
	}
	defer records.Close()

	job.Reading = new(ident.New())
	c := cutter{store: r.store, job: &job, layout: layouts[job.Kind], lastWith: map[ident.ID]position{}}
	c.puts.SetLimit(parallelPuts)
	if err := cmp.Or(c.cut(ctx, records), c.puts.Wait()); err != nil {
		return err
	}
	if err := r.save(ctx, job.planKey(), plan{c.chunks, records.Warnings()}); err != nil {
		return err
	}
	stand := dynamo.Expr("SET #reading = ?, #total = ?, #chunks_left = ?", *job.Reading, c.total, len(c.chunks))
	_, err = r.db.Try(ctx, r.table.Update(jobKey(job.ID), stand).If(dynamo.Expr("#state = ? AND attribute_not_exists(#reading)", Running)))
	return err
}
