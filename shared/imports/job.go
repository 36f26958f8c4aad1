// Package imports takes a file of any size into Tiffin, row by row.
//
// The [Desk] makes a job and hands out an upload URL. The [Reader] streams the file once
// and cuts it into chunks, so a fault of the whole file stops the job before anything is
// stored. A [Worker] gives each chunk to the [Sink] of the job's kind. When the last is
// done, the Reader adds up their results and writes the report. Each of these steps is a
// message, may run twice, and goes on from what an earlier try left.
//
//	pk           sk           holds
//	import#<id>  job          a job
//	import#<id>  chunk#<n>    that a chunk has been counted
//	imports      <time>#<id>  that the job exists, for the list
//
//	imports/<id>/file                  the upload, in the bucket
//	imports/<id>/<reading>/plan        the chunks that one reading of it made
//	imports/<id>/<reading>/<n>.rows    a chunk
//	imports/<id>/<reading>/<n>.result  what came of it
//	imports/<id>/report.csv            every problem
//	drop/stats/...                     files that a warehouse leaves
package imports

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
)

// State is how far a job has come.
type State string

// The states.
const (
	Waiting   State = "waiting" // for its file
	Running   State = "running"
	Done      State = "done"
	Failed    State = "failed"
	Cancelled State = "cancelled"
)

// Job is one import.
type Job struct {
	ID      ident.ID `dynamodbav:"id"`
	Options `dynamodbav:"options"`
	By      string `dynamodbav:"by"`   // the sub claim of whoever made it
	File    string `dynamodbav:"file"` // key in the bucket
	State   State  `dynamodbav:"state"`

	Created time.Time `dynamodbav:"created"`
	// Started orders imports: of two that give one row, the later counts.
	Started  time.Time  `dynamodbav:"started"`
	Finished *time.Time `dynamodbav:"finished,omitempty"`

	// Reading names the chunks, once the file has been read.
	Reading    *ident.ID `dynamodbav:"reading,omitempty"`
	Total      int       `dynamodbav:"total"`
	ChunksLeft int       `dynamodbav:"chunks_left"`
	Counts
	Summary Summary `dynamodbav:"summary"`
}

// Counts says what came of rows. Each row is in exactly one.
type Counts struct {
	Accepted  int `json:"accepted"  dynamodbav:"accepted"`
	Unchanged int `json:"unchanged" dynamodbav:"unchanged"`
	Rejected  int `json:"rejected"  dynamodbav:"rejected"`
}

// Rows is the number of rows counted.
func (c Counts) Rows() int { return c.Accepted + c.Unchanged + c.Rejected }

// Problem is something to know about one line of the file. Row 0 is the whole file.
type Problem struct {
	Row     int    `json:"row"     dynamodbav:"row"`
	Code    string `json:"code"    dynamodbav:"code"`
	Message string `json:"message" dynamodbav:"message"`
}

// Summary is what a job that has ended keeps of its results.
type Summary struct {
	Problems []Problem `dynamodbav:"problems,omitempty"` // the first of them
	Tallies  Tallies   `dynamodbav:"tallies,omitempty"`
	Report   bool      `dynamodbav:"report,omitempty"` // there is one in the bucket
}

var errNotFound = problem.New(problem.NotFound, "not_found", "There is no such import.")

const listPartition = "imports"

func jobKey(id ident.ID) dynamo.Key { return dynamo.Key{PK: "import#" + id.String(), SK: "job"} }

func countedKey(id ident.ID, n int) dynamo.Key {
	return dynamo.Key{PK: jobKey(id).PK, SK: fmt.Sprintf("chunk#%d", n)}
}

func (j Job) listKey() dynamo.Key {
	return dynamo.Key{PK: listPartition, SK: dynamo.Stamp(j.Created) + "#" + j.ID.String()}
}

func uploadKey(id ident.ID) string { return "imports/" + id.String() + "/file" }
func (j Job) reportKey() string    { return "imports/" + j.ID.String() + "/report.csv" }
func (j Job) planKey() string      { return fmt.Sprintf("imports/%s/%s/plan", j.ID, j.Reading) }
func (j Job) rowsKey(n int) string { return fmt.Sprintf("imports/%s/%s/%d.rows", j.ID, j.Reading, n) }
func (j Job) resultKey(n int) string {
	return fmt.Sprintf("imports/%s/%s/%d.result", j.ID, j.Reading, n)
}

// store is what the desk, the reader and the workers share.
type store struct {
	db     *dynamo.DB
	table  dynamo.Table
	bucket blob.Bucket
}

func newStore(db *dynamo.DB) store { return store{db, db.Table("IMPORTS_TABLE"), blob.New(db.Env)} }

func (s store) job(ctx context.Context, id ident.ID) (Job, error) {
	job, found, err := dynamo.Get[Job](ctx, s.table, jobKey(id))
	if err == nil && !found {
		err = errNotFound
	}
	return job, err
}

func (s store) cancelled(ctx context.Context, id ident.ID) (bool, error) {
	job, err := s.job(ctx, id)
	return job.State == Cancelled, err
}

// maxObject is far more than any chunk, plan or result.
const maxObject = 256 << 20

func (s store) save(ctx context.Context, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("encode %s: %w", key, err)
	}
	return s.bucket.Put(ctx, key, data)
}

func (s store) load(ctx context.Context, key string, into any) error {
	data, err := s.bucket.Get(ctx, key, maxObject)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}
