// Package view shows places as the API does.
package view

import (
	"context"
	"encoding/json"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/place"
	"tiffin/shared/place/attachment"
	"tiffin/shared/place/block"
	"tiffin/shared/place/registry"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
)

// With these sizes, all of a place's blocks fit in one reply.
const (
	maxValue = 256 << 10
	maxInput = 128 << 10
)

// Summary is a place in a list.
type Summary struct {
	ID         ident.ID                    `json:"id"`
	Source     string                      `json:"source"`
	ExternalID string                      `json:"external_id"`
	Kind       place.Kind                  `json:"kind"`
	Name       string                      `json:"name"`
	Owner      *string                     `json:"owner"`
	State      place.State                 `json:"state"`
	Region     *string                     `json:"region"`
	TimeZone   *string                     `json:"time_zone"`
	Processing bool                        `json:"processing"` // its workflow has yet to end
	BlockedBy  []block.Name                `json:"blocked_by"`
	Lights     map[block.Name]place.Status `json:"lights"`
	CreatedAt  time.Time                   `json:"created_at"`
}

// Summarize returns a place for a list.
func Summarize(p *place.Place) Summary {
	lights := map[block.Name]place.Status{}
	for _, b := range block.All {
		if p.Kind.Has(b) {
			lights[b] = p.Entry(b).Status
		}
	}
	return Summary{
		ID: p.ID, Source: p.Source, ExternalID: p.ExternalID, Kind: p.Kind, Name: p.Name, Owner: orNull(p.Owner),
		State: p.State, Region: orNull(p.Home.Region), TimeZone: orNull(p.Home.TimeZone), Processing: p.Running,
		BlockedBy: orEmpty(p.HeldBackBy()), Lights: lights, CreatedAt: time.UnixMilli(p.Created).UTC(),
	}
}

// Place is all of a place.
type Place struct {
	Summary
	Country  *string               `json:"country"`
	Currency *string               `json:"currency"`
	Problems problem.Faults        `json:"problems"`
	Warnings problem.Faults        `json:"warnings"`
	Blocks   map[block.Name]*Block `json:"blocks"`
	Timeline []Moment              `json:"timeline"`
	// LegalEntity is the record that places share, which only staff may read.
	LegalEntity *registry.Entity `json:"legal_entity,omitempty"`
}

// Block is one block of a place. The pointers of its faults start at its input.
type Block struct {
	Status     place.Status    `json:"status"`
	Required   bool            `json:"required"`
	WaitingFor []string        `json:"waiting_for"`
	Problems   problem.Faults  `json:"problems"`
	Warnings   problem.Faults  `json:"warnings"`
	Value      json.RawMessage `json:"value"`
	ValueURL   string          `json:"value_url,omitempty"`
	Input      json.RawMessage `json:"input,omitempty"`
}

// Moment is one line of the timeline.
type Moment struct {
	At    time.Time   `json:"at"`
	Event string      `json:"event"`
	Actor string      `json:"actor"`
	Block *block.Name `json:"block"`
}

// Show returns all that the actor may see of a place.
func Show(ctx context.Context, store *place.Store, p *place.Place, to place.Actor) (Place, error) {
	shown := Place{Summary: Summarize(p), Country: orNull(p.Home.Country), Currency: orNull(p.Home.Currency), Blocks: map[block.Name]*Block{}}
	for _, m := range p.Timeline {
		shown.Timeline = append(shown.Timeline, Moment{time.UnixMilli(m.At).UTC(), m.Event, to.Shown(m.Actor), orNull(m.Block)})
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, b := range block.All {
		slot := &Block{}
		shown.Blocks[b] = slot
		group.Go(func() (err error) {
			*slot, err = showBlock(ctx, store.Docs, p, b)
			return err
		})
	}
	group.Go(func() error {
		own, err := store.OwnFindings(ctx, p)
		shown.Problems, shown.Warnings = orEmpty(own.Problems), orEmpty(own.Warnings)
		return err
	})
	if value := p.Entry(block.Legal).Value; to.Staff && value != "" {
		group.Go(func() error {
			var entity registry.Entity
			err := store.Decode(ctx, value, &entity)
			if err == nil {
				entity, _, err = registry.New(store.DB).Entity(ctx, entity.Country, entity.TaxID)
			}
			shown.LegalEntity = &entity
			return err
		})
	}
	err := group.Wait()
	return shown, err
}

func showBlock(ctx context.Context, docs place.Docs, p *place.Place, b block.Name) (shown Block, err error) {
	entry := p.Entry(b)
	var findings place.Findings
	if !p.Kind.Has(b) {
		if entry.Result = (place.Result{Status: place.Missing}); entry.Input != "" {
			findings.Warnings.Add("", "not_for_kind", "A %s has no %s, so this is not used.", p.Kind, b)
		}
	}
	if err := docs.Decode(ctx, entry.Findings, &findings); err != nil {
		return shown, err
	}
	if entry.Status == place.Failed {
		findings.Problems.Add("", "unavailable", "A service that this block needs did not answer. Send the block again.")
	}
	shown = Block{
		Status: entry.Status, Required: p.Kind.Requires(b), WaitingFor: orEmpty(entry.WaitingFor),
		Problems: orEmpty(findings.Problems), Warnings: orEmpty(findings.Warnings),
	}
	if entry.Input.Size() <= maxInput {
		input, err := docs.Read(ctx, entry.Input)
		if err != nil {
			return shown, err
		}
		if utf8.Valid(input) && json.Valid(input) { // and not, say, a spreadsheet
			shown.Input = input
		}
	}
	switch {
	case entry.Value == "":
	case b == block.Photos || b == block.Documents:
		shown.Value, err = showFiles(ctx, docs, entry.Value)
	case entry.Value.Size() > maxValue:
		shown.ValueURL, err = docs.URL(ctx, entry.Value)
	default:
		shown.Value, err = docs.Read(ctx, entry.Value)
	}
	return shown, err
}

func showFiles(ctx context.Context, docs place.Docs, value place.Doc) (json.RawMessage, error) {
	var files []attachment.File
	err := docs.Decode(ctx, value, &files)
	for i := 0; err == nil && i < len(files); i++ {
		files[i].URL, err = docs.Bucket.DownloadURL(ctx, files[i].Key)
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(files)
}

func orNull[T ~string](text T) *T {
	if text == "" {
		return nil
	}
	return &text
}

func orEmpty[S ~[]E, E any](list S) S {
	if list == nil {
		return S{}
	}
	return list
}
