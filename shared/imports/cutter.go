package imports

import (
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/imports/table"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
)

// cutter cuts a file into chunks. It holds a few at a time, and some 50 bytes for each key.
type cutter struct {
	store
	job *Job
	layout
	puts errgroup.Group

	rows     []Row
	size     int
	total    int
	chunks   []Assignment
	lastWith map[ident.ID]position
}

// position is where the row that stands for a key is.
type position struct {
	chunk, index int32
	line         int
	revision     int64 // the highest that the key has had
}

func (c *cutter) cut(ctx context.Context, records *table.Reader) error {
	for {
		record, err := records.Next()
		if errors.Is(err, io.EOF) {
			return c.flush(ctx)
		}
		if err != nil {
			return err
		}
		if c.total++; c.total > c.maxRows {
			return problem.New(problem.TooLarge, "too_many_rows", "A file of %s may have up to %d rows. Split it.", c.job.Kind, c.maxRows)
		}
		c.add(newRow(c.job, record))
		if len(c.rows) == c.chunkRows || c.size >= chunkBytes {
			if err := c.flush(ctx); err != nil {
				return err
			}
		}
	}
}

func (c *cutter) add(row Row) {
	if len(c.rows) == 0 {
		c.chunks = append(c.chunks, Assignment{Job: c.job.ID, Chunk: len(c.chunks), Superseded: map[int]int{}})
	}
	c.rows, c.size = append(c.rows, row), c.size+len(row.Raw)
	for _, cell := range row.Cells {
		c.size += len(cell)
	}
	if c.key == nil || row.Rejected != nil {
		return
	}
	key := ident.Derive(c.key(row)...)
	chunk, index := len(c.chunks)-1, len(c.rows)-1
	revision, err := strconv.ParseInt(row.Cell("revision"), 10, 64)
	earlier, repeated := c.lastWith[key]
	switch {
	case !repeated:
	case err == nil && revision < earlier.revision:
		c.chunks[chunk].Superseded[index] = earlier.line
		return
	default:
		c.chunks[earlier.chunk].Superseded[int(earlier.index)] = row.Line
	}
	c.lastWith[key] = position{int32(chunk), int32(index), row.Line, max(revision, earlier.revision)}
}

func (c *cutter) flush(ctx context.Context) error {
	if len(c.rows) == 0 {
		return nil
	}
	rows, n := c.rows, len(c.chunks)-1
	c.rows, c.size = nil, 0
	c.puts.Go(func() error { return c.save(ctx, c.job.rowsKey(n), rows) })
	const chunksBetweenLooks = 20
	if n%chunksBetweenLooks == chunksBetweenLooks-1 {
		if stop, err := c.cancelled(ctx, c.job.ID); stop || err != nil {
			return cmp.Or(err, errCancelled)
		}
	}
	return nil
}
