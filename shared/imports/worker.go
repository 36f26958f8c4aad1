package imports

import (
	"context"
	"fmt"
	"slices"
	"time"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/queue"
)

// countedLife outlasts any message, in its queue and then among the dead letters.
const countedLife = 30 * 24 * time.Hour

// Worker stores chunks.
type Worker struct {
	store
	reader queue.Queue
	sinks  map[Kind]Sink
}

// NewWorker returns a worker that tells the reader, through its queue, when a job's last chunk is done.
func NewWorker(db *dynamo.DB, reader queue.Queue, sinks map[Kind]Sink) *Worker {
	return &Worker{newStore(db), reader, sinks}
}

type counted struct {
	Expires int64 `dynamodbav:"expires"`
}

// Do stores a chunk and counts it, once however often it is asked.
func (w *Worker) Do(ctx context.Context, a Assignment) error {
	_, done, err := dynamo.Get[counted](ctx, w.table, countedKey(a.Job, a.Chunk))
	if err != nil {
		return err
	}
	if !done {
		if err := w.work(ctx, a); err != nil {
			return err
		}
	}
	job, err := w.job(ctx, a.Job)
	if err != nil || job.ChunksLeft > 0 || job.Finished != nil {
		return err
	}
	return queue.Send(ctx, w.reader, Nudge{job.ID})
}

func (w *Worker) work(ctx context.Context, a Assignment) error {
	job, err := w.job(ctx, a.Job)
	if err != nil {
		return err
	}
	var result Result
	if job.State == Running {
		if result, err = w.storeRows(ctx, job, a); err != nil {
			return fmt.Errorf("import %s, chunk %d: %w", job.ID, a.Chunk, err)
		}
	}
	if err := w.save(ctx, job.resultKey(a.Chunk), result); err != nil {
		return err
	}
	_, err = w.db.Try(ctx,
		w.table.Put(countedKey(job.ID, a.Chunk), counted{w.db.Now().Add(countedLife).Unix()}).If(dynamo.Absent),
		w.table.Update(jobKey(job.ID), dynamo.Expr("ADD #chunks_left ?, #accepted ?, #unchanged ?, #rejected ?", -1, result.Accepted, result.Unchanged, result.Rejected)),
	)
	return err
}

func (w *Worker) storeRows(ctx context.Context, job Job, a Assignment) (result Result, err error) {
	var rows []Row
	if err := w.load(ctx, job.rowsKey(a.Chunk), &rows); err != nil {
		return result, err
	}
	chunk := Chunk{Job: job, Number: a.Chunk, Cancelled: func(ctx context.Context) (bool, error) { return w.cancelled(ctx, job.ID) }}
	for i, row := range rows {
		switch line, superseded := a.Superseded[i]; {
		case row.Rejected != nil:
			result.Rejected++
			result.Note(row.Line, row.Rejected.Code, row.Rejected.Message)
		case superseded && line < row.Line:
			result.Unchanged++
			result.Note(row.Line, "stale_revision", fmt.Sprintf("Row %d has the same ID and a higher revision, so this one was not used.", line))
		case superseded:
			result.Unchanged++
			result.Note(row.Line, "duplicate_id", fmt.Sprintf("Row %d has the same ID. The later row wins, so this one was not used.", line))
		default:
			for _, doubt := range row.Doubts {
				result.Note(row.Line, doubt.Code, doubt.Message)
			}
			row.job = &job
			chunk.Rows = append(chunk.Rows, row)
		}
	}
	err = w.sinks[job.Kind].Store(ctx, chunk, &result)
	slices.SortStableFunc(result.Problems, func(a, b Problem) int { return a.Row - b.Row })
	return result, err
}
