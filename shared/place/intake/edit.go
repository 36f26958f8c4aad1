package intake

import (
	"context"
	"slices"

	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/visitor"
	"tiffin/shared/place/visitor/roster"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/upload"
)

// Edit gives one block of a place a new value, in JSON, and reports whether that
// began a run.
func (in Intake) Edit(ctx context.Context, id ident.ID, b block.Name, data []byte, by place.Actor) (changed bool, err error) {
	p, err := in.store.GetFor(ctx, id, by)
	if err != nil {
		return false, err
	}
	rules := roster.All()
	at := slices.IndexFunc(rules, func(rule visitor.Visitor) bool { return rule.Block == b })
	switch {
	case at < 0:
		return false, problem.New(problem.NotFound, "unknown_block", "There is no such block. The blocks are %q.", block.All)
	case b == block.Contract && !by.Staff:
		return false, place.StaffOnly("set a contract")
	}
	input, faults := parseBlock(rules[at], data)
	if len(faults) > 0 {
		return false, faults.Err()
	}
	e := editor{docs: in.store.Docs, by: by}
	if input, _, _, err = e.resolve(ctx, input); err != nil {
		return false, err
	}
	_, err = in.store.Update(ctx, p, func(p *place.Place) (bool, error) {
		if e.place, e.changed = p, false; !by.Sees(p) {
			return false, place.ErrNotFound
		}
		if err := e.offer(ctx, b, input); err != nil {
			return false, err
		}
		if e.retryFailed(); e.changed {
			p.Submit(by, b)
		}
		return e.changed, nil
	})
	return e.changed, err
}

// editor changes the inputs of a place, in memory, and notes whether it needs a run.
type editor struct {
	docs    place.Docs
	by      place.Actor
	place   *place.Place
	changed bool
}

// resolve replaces {"upload_id"} by what that file holds now, since its URL can be
// written again. A reference to no usable file stays, for the visitor to refuse.
func (e *editor) resolve(ctx context.Context, input []byte) (content []byte, id string, found bool, err error) {
	id, uploaded := upload.Reference(input)
	if !uploaded {
		return input, "", false, nil
	}
	content, faults, err := upload.Read(ctx, e.docs.Bucket, e.by.String(), id, visitor.MaxUpload)
	if len(faults) > 0 {
		return input, id, false, nil
	}
	return content, id, true, err
}

func (e *editor) offer(ctx context.Context, b block.Name, input []byte) error {
	doc, err := e.docs.Keep(ctx, input)
	if err != nil {
		return err
	}
	fresh := doc != e.place.Entry(b).Input || e.refusedFiles(b)
	if fresh {
		e.place.Offer(b, doc, e.by)
		e.changed = true
	}
	if b != block.Contract || doc == "" {
		return nil
	}

	// A contract is with the entity that staff see as they send it, even if the
	// owner names another before the workflow gets there. Sent again, it signs anew.
	legalInput, err := e.docs.Read(ctx, e.place.Entry(block.Legal).Input)
	if party := visitor.Party(legalInput); fresh || party != "" && party != e.place.SignedFor {
		e.place.SignedFor, e.changed = party, true
		e.place.Reopen(b)
	}
	return err
}

// refusedFiles reports whether b is a refused list of files. The same list is worth
// another look: its uploads may have been put right, or it may now come from their maker.
func (e *editor) refusedFiles(b block.Name) bool {
	return (b == block.Photos || b == block.Documents) && e.place.Entry(b).Status == place.Invalid
}

func (e *editor) retryFailed() {
	for _, b := range e.place.Having(place.Failed) {
		e.place.Reopen(b)
		e.changed = true
	}
}
