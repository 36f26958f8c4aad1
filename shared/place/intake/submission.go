package intake

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/legal"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/upload"
)

// submission is one try at applying a draft to its place, in memory.
type submission struct {
	editor
	draft   *draft
	options Options
	origin  *place.Origin

	created, dirtyOrigin, dirtyPlace bool
}

func (s *submission) apply(ctx context.Context) (Outcome, error) {
	if sent := s.draft.revision; sent != nil {
		if int64(*sent) < s.origin.Revision {
			return Stale, nil
		}
		s.dirtyOrigin = s.dirtyOrigin || int64(*sent) > s.origin.Revision
		s.origin.Revision = int64(*sent)
	}
	findings := s.applyLabels()
	for _, b := range block.All {
		if err := s.applyBlock(ctx, b); err != nil {
			return "", err
		}
	}
	s.applyTarget()
	s.retryFailed()

	// Findings alone are worth a write, but no run.
	doc, err := s.docs.KeepFindings(ctx, findings)
	s.dirtyPlace = s.created || s.changed || doc != s.place.Findings
	if s.place.Findings = doc; !s.created && !s.changed {
		return Unchanged, err
	}
	if s.place.Submit(s.by, ""); s.created {
		return Created, err
	}
	return Changed, err
}

// isNews remembers what the source sent for a field, and reports whether that
// differs from last time. What does not is left alone, whoever has changed it since.
func (s *submission) isNews(field string, data []byte, sent place.Sent) bool {
	const hashDigits = 24
	sent.Hash = blob.Hash(data)[:hashDigits]
	last := s.origin.Sent[field]
	s.origin.Sent[field], s.dirtyOrigin = sent, s.dirtyOrigin || sent != last
	return sent.Hash != last.Hash
}

func (s *submission) applyLabels() place.Findings {
	p, findings := s.place, s.draft.findings
	labels := map[string]string{nameField: p.Name, kindField: string(p.Kind), ownerField: p.Owner}
	findings.Problems = slices.Clone(findings.Problems)
	for _, field := range slices.Sorted(maps.Keys(s.draft.labels)) {
		switch value := s.draft.labels[field]; {
		case field == nameField && value == "" && p.Name != "":
			findings.Problems.Add("/name", "required", "A place cannot lose its name, so the empty one was ignored.")
		case field == kindField && p.HasLaunched() && s.lacked(place.Kind(value)) != "":
			findings.Problems.Add("/kind", "required", "The place has launched, so it can become a %s only together with its %s.", value, s.lacked(place.Kind(value)))
		case s.isNews(field, []byte(value), place.Sent{}):
			labels[field] = value
		}
	}
	s.changed = p.Label(labels[nameField], place.Kind(labels[kindField]), labels[ownerField]) || s.changed
	return findings
}

// lacked returns a block that the place would need as another kind, and has not been given.
func (s *submission) lacked(kind place.Kind) block.Name {
	for _, b := range block.All {
		if kind.Requires(b) && !s.place.Kind.Requires(b) && s.place.Entry(b).Input == "" && s.draft.blocks[b] == nil {
			return b
		}
	}
	return ""
}

// fillable are the blocks that a row of a table gives field by field.
var fillable = []block.Name{block.Address, block.Contacts, block.Legal, block.Contract}

const maxFillable = 4 << 10

func (s *submission) applyBlock(ctx context.Context, b block.Name) error {
	input, given := s.draft.blocks[b]
	if !given {
		return nil
	}
	last := s.origin.Sent[string(b)]
	input, uploadID, found, err := s.resolve(ctx, input)
	if err != nil || uploadID != "" && !found && uploadID == last.Upload {
		return err // a nightly sync may go on naming an upload that has expired
	}
	sent := place.Sent{Upload: uploadID}
	var partial []byte
	if slices.Contains(fillable, b) && uploadID == "" && input != nil {
		if s.options.Partial {
			partial, input = input, fill(input, []byte(last.JSON))
		}
		if len(input) <= maxFillable {
			sent.JSON = string(input)
		}
	}
	if !s.isNews(string(b), input, sent) {
		return s.retryFiles(ctx, b, input)
	}
	if partial == nil {
		return s.offer(ctx, b, input)
	}
	if input, err = s.complete(ctx, b, partial, input); err != nil {
		return err
	}
	signedFor := s.place.SignedFor
	err = s.offer(ctx, b, input)
	if b == block.Contract && !signs(partial) {
		s.place.SignedFor = signedFor // a signature that was filled in is not a new one
	}
	return err
}

// retryFiles offers a refused list of files again, unless someone has replaced it.
func (s *submission) retryFiles(ctx context.Context, b block.Name, input []byte) error {
	if !s.refusedFiles(b) {
		return nil
	}
	current, err := s.docs.Read(ctx, s.place.Entry(b).Input)
	if err != nil || !bytes.Equal(current, input) {
		return err
	}
	return s.offer(ctx, b, input)
}

func signs(contract []byte) bool {
	var in legal.ContractInput
	return json.Unmarshal(contract, &in) == nil && in.Signed
}

// complete fills a partial block from what the place has now, which its owner may
// have edited. Where that cannot be used, it returns the source's own version.
func (s *submission) complete(ctx context.Context, b block.Name, partial, own []byte) ([]byte, error) {
	entry := s.place.Entry(b)
	// A legal block from staff amends a shared entity, so no word of a partner's may ride in it.
	if entry.Input.Size() > maxFillable || b == block.Legal && strings.HasPrefix(entry.By, place.PartnerPrefix) {
		return own, nil
	}
	current, err := s.docs.Read(ctx, entry.Input)
	if _, unread := upload.Reference(current); unread {
		return own, nil
	}
	return fill(partial, current), err
}

func (s *submission) applyTarget() {
	p, target := s.place, s.options.Target
	if target == "" || !s.isNews(targetField, []byte(target), place.Sent{}) {
		return
	}
	if target == place.Archived {
		moved, _ := p.Archive(s.by) // which any state allows
		s.changed = s.changed || moved
	} else if !p.HasLaunched() && !p.AutoLaunch && p.State != place.Archived {
		p.AutoLaunch, s.changed = true, true
	}
}
