package place

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/problem"
)

// Doc stands for a value of any size, and equal values have equal Docs. It is
// "=" and the value itself if that is small, or else "<size>@<hash>" for one in
// the bucket. The empty Doc is no value.
type Doc string

// maxInline is about where a PUT to S3 gets cheaper than carrying the value
// through every write of a run.
const maxInline = 1 << 10

// Size returns the length of the value in bytes.
func (d Doc) Size() int {
	if text, inline := strings.CutPrefix(string(d), "="); inline {
		return len(text)
	}
	digits, _, _ := strings.Cut(string(d), "@")
	size, _ := strconv.Atoi(digits)
	return size
}

func (d Doc) key() string {
	_, hash, _ := strings.Cut(string(d), "@")
	return docKey(hash)
}

// Docs keeps the values that Docs stand for.
type Docs struct {
	Bucket  blob.Bucket
	scratch map[Doc][]byte
}

// Scratch returns Docs that read what is stored and write only to memory. They
// are for one goroutine.
func (d Docs) Scratch() Docs { return Docs{d.Bucket, map[Doc][]byte{}} }

// Keep stores a value.
func (d Docs) Keep(ctx context.Context, data []byte) (Doc, error) {
	switch {
	case len(data) == 0:
		return "", nil
	case len(data) <= maxInline && utf8.Valid(data):
		return Doc("=" + string(data)), nil
	}
	doc := Doc(strconv.Itoa(len(data)) + "@" + blob.Hash(data))
	if d.scratch != nil {
		d.scratch[doc] = data
		return doc, nil
	}
	return doc, d.Bucket.PutAs(ctx, doc.key(), "application/json", bytes.NewReader(data))
}

// Read returns a value.
func (d Docs) Read(ctx context.Context, doc Doc) ([]byte, error) {
	if text, inline := strings.CutPrefix(string(doc), "="); inline || doc == "" {
		return []byte(text), nil
	}
	if data, ok := d.scratch[doc]; ok {
		return data, nil
	}
	return d.Bucket.Get(ctx, doc.key(), math.MaxInt64)
}

// URL returns a link to a value that is too large to be inline.
func (d Docs) URL(ctx context.Context, doc Doc) (string, error) {
	return d.Bucket.DownloadURL(ctx, doc.key())
}

// Encode stores a value as JSON.
func (d Docs) Encode(ctx context.Context, value any) (Doc, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return "", fmt.Errorf("encode %T: %w", value, err)
	}
	return d.Keep(ctx, data)
}

// Decode reads what [Docs.Encode] stored. The empty Doc leaves into as it is.
func (d Docs) Decode(ctx context.Context, doc Doc, into any) error {
	data, err := d.Read(ctx, doc)
	if err != nil || doc == "" {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("decode %T: %w", into, err)
	}
	return nil
}

// Findings is what is wrong with an input, and what is merely doubtful.
type Findings struct {
	Problems problem.Faults `json:"problems,omitempty"`
	Warnings problem.Faults `json:"warnings,omitempty"`
}

// KeepFindings stores findings, if there are any.
func (d Docs) KeepFindings(ctx context.Context, f Findings) (Doc, error) {
	if len(f.Problems)+len(f.Warnings) == 0 {
		return "", nil
	}
	return d.Encode(ctx, f)
}

// OwnFindings returns what is wrong with a place outside its blocks.
func (d Docs) OwnFindings(ctx context.Context, p *Place) (findings Findings, err error) {
	if err = d.Decode(ctx, p.Findings, &findings); p.Name == "" {
		findings.Problems.Add("/name", "required", "The place stays a draft until it has a name.")
	}
	return findings, err
}
