// Package meter counts what AWS would bill, so that budgets hold on any machine.
package meter

import (
	"hash/maphash"
	"maps"
	"sync"
	"time"
)

// Reading is what was used since the meter was last reset.
type Reading struct {
	ReadUnits   float64            `json:"read_units"`
	WriteUnits  float64            `json:"write_units"`
	Tables      map[string]Table   `json:"tables"` // by logical ID
	S3Requests  int                `json:"s3_requests"`
	SQSRequests int                `json:"sqs_requests"`
	Executions  int                `json:"executions"`
	Invocations map[string]int     `json:"invocations"` // by function folder
	GBSeconds   map[string]float64 `json:"gb_seconds"`  // by function folder, at this machine's speed
}

// Table is one table's share of a [Reading], its indexes included.
type Table struct {
	ReadUnits  float64 `json:"read_units"`
	WriteUnits float64 `json:"write_units"`
	// HottestKeyWriteUnits went to the one busiest partition key of the table or
	// of an index. DynamoDB gives a key 1,000 a second.
	HottestKeyWriteUnits float64 `json:"hottest_key_write_units"`
}

// Partition names a partition key's value in a table, or in one of its indexes.
type Partition struct{ Table, Index, Key string }

// Meter is safe for concurrent use.
type Meter struct {
	mu      sync.Mutex
	reading Reading
	seed    maphash.Seed
	written map[uint64]float64 // by a partition's hash, as there may be millions
}

// New returns a meter at zero.
func New() *Meter {
	m := &Meter{seed: maphash.MakeSeed()}
	m.Reset()
	return m
}

// Reset sets every count to zero.
func (m *Meter) Reset() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.reading = Reading{Tables: map[string]Table{}, Invocations: map[string]int{}, GBSeconds: map[string]float64{}}
	m.written = map[uint64]float64{}
}

// Reading returns a copy of the counts.
func (m *Meter) Reading() Reading {
	m.mu.Lock()
	defer m.mu.Unlock()
	r := m.reading
	r.Tables, r.Invocations, r.GBSeconds = maps.Clone(r.Tables), maps.Clone(r.Invocations), maps.Clone(r.GBSeconds)
	return r
}

// Read counts read units.
func (m *Meter) Read(table string, units float64) {
	m.count(func(r *Reading) {
		t := r.Tables[table]
		t.ReadUnits += units
		r.Tables[table] = t
		r.ReadUnits += units
	})
}

// Write counts write units.
func (m *Meter) Write(p Partition, units float64) {
	m.count(func(r *Reading) {
		hash := maphash.Comparable(m.seed, p)
		m.written[hash] += units
		t := r.Tables[p.Table]
		t.WriteUnits += units
		t.HottestKeyWriteUnits = max(t.HottestKeyWriteUnits, m.written[hash])
		r.Tables[p.Table] = t
		r.WriteUnits += units
	})
}

// S3Request counts one request to S3.
func (m *Meter) S3Request() { m.count(func(r *Reading) { r.S3Requests++ }) }

// SQSRequest counts one request to SQS.
func (m *Meter) SQSRequest() { m.count(func(r *Reading) { r.SQSRequests++ }) }

// Execution counts one start of a state machine.
func (m *Meter) Execution() { m.count(func(r *Reading) { r.Executions++ }) }

// Invocation counts one run of a function.
func (m *Meter) Invocation(function string, memoryMB int, took time.Duration) {
	m.count(func(r *Reading) {
		r.Invocations[function]++
		r.GBSeconds[function] += float64(memoryMB) / 1024 * took.Seconds()
	})
}

func (m *Meter) count(change func(*Reading)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.reading)
}
