package imports

import (
	"context"

	"tiffin/shared/platform/problem"
)

// Sink stores the rows of one kind.
type Sink interface {
	// Store says in the result what came of each row, and in a dry run does no more than that.
	// It may be given a chunk again after a crash. An error means infrastructure: a bad row is a result.
	Store(ctx context.Context, chunk Chunk, result *Result) error
}

// Committer is told when all of a job's chunks are stored, unless it was cancelled or a dry run.
type Committer interface {
	// Commit is given, for each mark that a sink left, the numbers of the chunks that have it.
	Commit(ctx context.Context, job Job, marks map[string][]int) error
}

// Chunk is a run of rows, none of which the reader has rejected.
type Chunk struct {
	Job    Job
	Number int
	Rows   []Row
	// Cancelled tells a slow sink whether to leave the rest of the rows alone.
	Cancelled func(context.Context) (bool, error)
}

// The groups of [Tallies].
const (
	ByOutcome = "outcomes" // accepted rows, as created or changed
	ByProblem = "problems" // by code
	ByState   = "states"   // of places, after their workflow
	ByInvalid = "invalid_blocks"
	ByAwaited = "waiting_for"
)

// Tallies counts things by group and name, such as places by state.
type Tallies map[string]map[string]int

// Add counts n more of something.
func (t *Tallies) Add(group, name string, n int) {
	if *t == nil {
		*t = Tallies{}
	}
	if (*t)[group] == nil {
		(*t)[group] = map[string]int{}
	}
	(*t)[group][name] += n
}

// Result is what came of a chunk.
type Result struct {
	Counts
	Problems []Problem `json:"problems,omitempty"`
	Tallies  Tallies   `json:"tallies,omitempty"`
	Marks    []string  `json:"marks,omitempty"` // for the [Committer]
}

// Accept counts a row that creates something, or else changes it.
func (r *Result) Accept(creates bool) {
	r.Accepted++
	if creates {
		r.Tallies.Add(ByOutcome, "created", 1)
	} else {
		r.Tallies.Add(ByOutcome, "changed", 1)
	}
}

// Note records a problem, which need not have cost the row.
func (r *Result) Note(line int, code, message string) {
	// A problem may quote the file, and the first hundred must fit the job's item.
	const longest = 400
	if runes := []rune(message); len(runes) > longest {
		message = string(runes[:longest]) + "…"
	}
	r.Problems = append(r.Problems, Problem{line, code, message})
	r.Tallies.Add(ByProblem, code, 1)
}

// Reject counts a row that err keeps from being stored. It returns err instead if that
// is the infrastructure's fault and not the row's.
func (r *Result) Reject(row Row, err error) error {
	refusal := problem.From(err)
	if refusal.Kind.Retryable() {
		return err
	}
	r.Rejected++
	r.noteRefusal(row.Line, refusal)
	return nil
}

func (r *Result) noteRefusal(line int, refusal *problem.Error) {
	if len(refusal.Faults) == 0 {
		r.Note(line, refusal.Code, refusal.Message)
	}
	for _, fault := range refusal.Faults {
		r.Note(line, fault.Code, Located(fault))
	}
}

// Located returns a fault's message, led by where in the record the fault is.
func Located(fault problem.Fault) string {
	if fault.Pointer == "" {
		return fault.Message
	}
	return string(fault.Pointer[1:]) + ": " + fault.Message
}
