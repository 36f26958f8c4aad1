package intake

import (
	"context"

	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/step"
	"tiffin/shared/place/visitor"
	"tiffin/shared/place/visitor/roster"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
	"tiffin/shared/region/atlas"
)

// Preview is what submitting a draft would do.
type Preview struct {
	Result                  // with no ID for a place that would be created
	State    place.State    // once its workflow had ended
	Problems problem.Faults // of the draft outside its blocks, such as having no name
	// Faults has an entry for each block that would be invalid, and Waiting for
	// each that would wait.
	Faults  map[block.Name]problem.Faults
	Waiting map[block.Name][]string
}

// Preview is a dry run of [Intake.Submit], with the same errors. It stores nothing
// and calls nobody: an address without a point waits for coordinates, and photos,
// documents and spreadsheets pass unread.
func (in Intake) Preview(ctx context.Context, maps *atlas.Atlas, data []byte, options Options) (Preview, error) {
	d, err := parse(data, options.Actor)
	if err != nil {
		return Preview{}, err
	}
	docs := in.store.Scratch()
	s, err := in.open(ctx, docs, d, options)
	if err != nil {
		return Preview{}, err
	}
	outcome, err := s.apply(ctx)
	if err != nil {
		return Preview{}, err
	}
	p := s.place
	if p.Step(p.Run).Due[place.DueEnrich] {
		if p.Site, err = step.Survey(ctx, docs, maps, nil, p); err != nil {
			return Preview{}, err
		}
	}
	if err := visitor.NewRunner(in.store, maps).Rehearse(ctx, docs, p, roster.All()); err != nil {
		return Preview{}, err
	}
	p.Finish()

	preview := Preview{Result{p.ID, outcome}, p.State, nil, map[block.Name]problem.Faults{}, map[block.Name][]string{}}
	if s.created {
		preview.ID = ident.ID{}
	}
	for _, b := range p.Having(place.Waiting) {
		preview.Waiting[b] = p.Entry(b).WaitingFor
	}
	for _, b := range p.Having(place.Invalid) {
		var findings place.Findings
		if err := docs.Decode(ctx, p.Entry(b).Findings, &findings); err != nil {
			return Preview{}, err
		}
		preview.Faults[b] = findings.Problems
	}
	own, err := docs.OwnFindings(ctx, p)
	preview.Problems = own.Problems
	return preview, err
}
