package visitor

import (
	"context"
	"slices"

	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/registry"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/region/atlas"
)

// Runner runs visitors.
type Runner struct {
	store    *place.Store
	atlas    *atlas.Atlas
	registry registry.Registry
}

// NewRunner returns a runner for the places in store.
func NewRunner(store *place.Store, maps *atlas.Atlas) Runner {
	return Runner{store, maps, registry.New(store.DB)}
}

// Task returns the step of a function that runs one visitor, and sends its block
// to the company's service if SERVICE_URL names one.
func Task(env boot.Env, visitor Visitor) func(context.Context, place.Step) (place.Step, error) {
	store := place.NewStore(dynamo.New(env))
	runner, service := NewRunner(store, atlas.New(store.DB, store.Bucket)), newService(env)
	return func(ctx context.Context, step place.Step) (place.Step, error) {
		return runner.visit(ctx, step, visitor, service)
	}
}

func (r Runner) visit(ctx context.Context, step place.Step, visitor Visitor, company service) (place.Step, error) {
	b := visitor.Block
	p, err := r.store.Get(ctx, step.ID)
	if err != nil {
		return step, err
	}
	if next := p.Step(step.Run); !next.Due[string(b)] {
		return next, nil
	}
	result, status, err := r.judge(ctx, r.store.Docs, p, visitor, true)
	if err == nil && (status == place.Good || status == place.Missing) {
		if result.faults, err = company.send(ctx, p, b, result.value); len(result.faults) > 0 {
			status = place.Invalid
		}
	}
	if err == nil && status != place.Good && p.HasLaunched() && visitor.restate != nil {
		if result.restated, err = visitor.restate(ctx, r.store.Docs, p); err == nil && result.restated != nil {
			err = company.notify(ctx, p, b, result.restated)
		}
	}
	if err != nil {
		return step, err
	}
	record, err := keep(ctx, r.store.Docs, b, result, status)
	if err != nil {
		return step, err
	}
	return r.store.Advance(ctx, p, step.Run, func(p *place.Place) (bool, error) {
		if p.Entry(b).Status != place.Pending {
			return false, nil
		}
		record(p)
		return true, nil
	})
}

// Rehearse judges every pending block of p, in memory. It calls no service and
// touches no registry, and what it has to keep goes to docs.
func (r Runner) Rehearse(ctx context.Context, docs place.Docs, p *place.Place, visitors []Visitor) error {
	for _, visitor := range visitors {
		if !p.Kind.Has(visitor.Block) || p.Entry(visitor.Block).Status != place.Pending {
			continue
		}
		result, status, err := r.judge(ctx, docs, p, visitor, false)
		if err != nil {
			return err
		}
		record, err := keep(ctx, docs, visitor.Block, result, status)
		if err != nil {
			return err
		}
		record(p)
	}
	return nil
}

func (r Runner) judge(ctx context.Context, docs place.Docs, p *place.Place, visitor Visitor, binding bool) (verdict, place.Status, error) {
	b := visitor.Block
	entry, awaited := p.Entry(b), p.Awaited(b)
	input, err := docs.Read(ctx, entry.Input)
	switch {
	case err != nil:
		return verdict{}, "", err
	case entry.Input != "":
	case b == block.Brand:
		input = []byte("{}") // the place's own name
	case p.HasLaunched() && p.Kind.Requires(b):
		return refuse("", "required", "A place that has launched cannot do without its %s. The last good value stays in use.", b), place.Invalid, nil
	default:
		return verdict{}, place.Missing, nil
	}

	v := &visit{place: p, entry: entry, binding: binding && len(awaited) == 0, docs: docs, atlas: r.atlas, registry: r.registry}
	if p.Usable(block.Address) {
		v.site = p.Home
	}
	result, err := visitor.judge(ctx, v, input)
	switch result.waitingFor = slices.Concat(awaited, result.waitingFor); {
	case len(result.faults) > 0:
		return result, place.Invalid, err
	case len(result.waitingFor) > 0:
		return result, place.Waiting, err
	}
	return result, place.Good, err
}

// keep stores what is large in a verdict, and returns the change that records it.
func keep(ctx context.Context, docs place.Docs, b block.Name, v verdict, status place.Status) (record func(*place.Place), err error) {
	result := place.Result{Status: status, WaitingFor: v.waitingFor, Boundary: v.boundary}
	if result.Findings, err = docs.KeepFindings(ctx, place.Findings{Problems: v.faults, Warnings: v.warnings}); err != nil {
		return nil, err
	}
	if status == place.Good {
		result.Value, err = docs.Encode(ctx, v.value)
	} else if v.restated != nil {
		result.Value, err = docs.Encode(ctx, v.restated)
	}
	return func(p *place.Place) {
		if p.Record(b, result); v.remember != nil {
			v.remember(p)
		}
	}, err
}
