package imports

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"strings"
	"time"

	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/problem"
)

// OutboxKind is the kind of intent whose effect sends a [Nudge] to the reader's queue.
const OutboxKind = "import"

// Desk makes, starts and cancels jobs, and reports on them.
type Desk struct {
	store
	outbox *outbox.Outbox
}

// NewDesk returns a desk. box should have an effect for [OutboxKind].
func NewDesk(db *dynamo.DB, box *outbox.Outbox) *Desk { return &Desk{newStore(db), box} }

// Create makes a job with checked options, and returns the URL to PUT its file to.
func (d *Desk) Create(ctx context.Context, options Options, by string) (id ident.ID, uploadURL string, err error) {
	id = ident.New()
	if options.Kind == Places {
		options.Source = cmp.Or(strings.TrimSpace(options.Source), usualSource)
	}
	job := Job{ID: id, Options: options, By: by, File: uploadKey(id), State: Waiting, Created: d.db.Now().UTC()}
	if _, err := d.db.Try(ctx, d.insert(job)...); err != nil {
		return id, "", err
	}
	uploadURL, err = d.bucket.UploadURL(ctx, job.File)
	return id, uploadURL, err
}

type listed struct {
	Position string   `dynamodbav:"sk"`
	ID       ident.ID `dynamodbav:"id"`
}

func (d *Desk) insert(job Job) []dynamo.Write {
	return []dynamo.Write{d.table.Put(jobKey(job.ID), job).If(dynamo.Absent), d.table.Put(job.listKey(), listed{ID: job.ID})}
}

// Get returns a job.
func (d *Desk) Get(ctx context.Context, id ident.ID) (Job, error) { return d.job(ctx, id) }

// Start starts a job whose file is there. Starting one again changes nothing.
func (d *Desk) Start(ctx context.Context, job Job) error {
	if job.State == Cancelled {
		return problem.New(problem.Conflict, "wrong_state", "This import was cancelled. Make a new one.")
	}
	if job.State != Waiting {
		return nil
	}
	if _, err := d.bucket.Stat(ctx, job.File); errors.Is(err, blob.ErrNotFound) {
		return problem.New(problem.Conflict, "no_file", "PUT the file to the import's upload_url first.")
	} else if err != nil {
		return err
	}
	start := d.table.Update(jobKey(job.ID), dynamo.Expr("SET #state = ?, #started = ?", Running, d.db.Now().UTC())).If(dynamo.Expr("#state = ?", Waiting))
	return d.nudge(ctx, job.ID, start)
}

// nudge commits writes that make a job run, unless someone else has.
func (d *Desk) nudge(ctx context.Context, id ident.ID, writes ...dynamo.Write) error {
	if err := d.outbox.Commit(ctx, writes, outbox.Intent{Kind: OutboxKind, Body: Nudge{id}}); !errors.Is(err, dynamo.ErrCondition) {
		return err
	}
	return nil
}

// Cancel stops a job, if it has rows left. The places and couriers already stored stay.
func (d *Desk) Cancel(ctx context.Context, job Job) error {
	unfinished := dynamo.Expr("#state IN (?, ?) AND (attribute_not_exists(#reading) OR #chunks_left > ?)", Waiting, Running, 0)
	_, err := d.db.Try(ctx, d.table.Update(jobKey(job.ID), dynamo.Expr("SET #state = ?", Cancelled)).If(unfinished))
	return err
}

// Status is a job as the API shows it.
type Status struct {
	ID ident.ID `json:"id"`
	Options
	State State `json:"state"`
	Total *int  `json:"total"` // rows in the file, once it has been read
	Rows  int   `json:"rows"`  // rows dealt with so far
	Counts
	Tallies    Tallies    `json:"tallies"`
	Problems   []Problem  `json:"problems"`
	ReportURL  *string    `json:"report_url"`
	CreatedAt  time.Time  `json:"created_at"`
	FinishedAt *time.Time `json:"finished_at"`
}

// Status returns how a job stands.
func (d *Desk) Status(ctx context.Context, job Job) (Status, error) {
	status := Status{
		ID: job.ID, Options: job.Options, State: job.State, Rows: job.Rows(), Counts: job.Counts, Tallies: Tallies{},
		Problems: append([]Problem{}, job.Summary.Problems...), CreatedAt: job.Created, FinishedAt: job.Finished,
	}
	maps.Copy(status.Tallies, job.Summary.Tallies)
	if job.Reading != nil {
		status.Total = &job.Total
	}
	if !job.Summary.Report {
		return status, nil
	}
	url, err := d.bucket.DownloadURL(ctx, job.reportKey())
	status.ReportURL = &url
	return status, err
}

// List returns a page of jobs, newest first.
func (d *Desk) List(ctx context.Context, after string, limit int) (page []Status, next string, err error) {
	rows, more, err := dynamo.List[listed](ctx, d.table, dynamo.Range{PK: listPartition, After: after, Descending: true}, limit)
	if err != nil {
		return nil, "", err
	}
	jobs, err := dynamo.GetAll[Job](ctx, d.table, rows, func(row listed) dynamo.Key { return jobKey(row.ID) })
	if err != nil {
		return nil, "", err
	}
	for _, row := range rows {
		job := jobs[row]
		job.Summary.Problems = job.Summary.Problems[:min(len(job.Summary.Problems), 3)] // a hundred full lists would not fit a reply
		status, err := d.Status(ctx, job)
		if err != nil {
			return nil, "", err
		}
		if page = append(page, status); more {
			next = row.Position
		}
	}
	return page, next, nil
}
