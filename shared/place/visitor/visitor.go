// Package visitor judges and stores one block of a place. Each visitor is a rule,
// in a file of its own; what they all share is in [Runner].
package visitor

import (
	"bytes"
	"context"
	"strings"

	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/registry"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/upload"
	"tiffin/shared/region/atlas"
)

// MaxUpload is the size of the largest file that a whole block may come in.
const MaxUpload = 64 << 20

// Visitor is the rule of one block.
type Visitor struct {
	Block block.Name
	// Mistyped returns the faults that make JSON no input of this block at all.
	Mistyped func(input []byte) problem.Faults
	judge    func(ctx context.Context, v *visit, input []byte) (verdict, error)
	// restate, if there is one, brings up to date the value that a place goes on
	// serving after launch while its input is of no use. It returns nil for no change.
	restate func(context.Context, place.Docs, *place.Place) (any, error)
}

// visit is what a rule may look at.
type visit struct {
	place *place.Place
	entry place.Entry
	// site is zero while the address is of no use. A rule then reports the faults
	// that are faults anywhere.
	site place.Site
	// binding is false when the value will not be stored, because the block waits
	// or this is a rehearsal. A rule then writes nothing.
	binding  bool
	docs     place.Docs
	atlas    *atlas.Atlas
	registry registry.Registry
}

// verdict is what a rule makes of an input.
type verdict struct {
	value            any // of use only with no faults and nothing to wait for
	restated         any // replaces the last good value, when value is of no use
	faults, warnings problem.Faults
	waitingFor       []string
	boundary         string             // as in [place.Result]
	remember         func(*place.Place) // stores what a later visit must know
}

// Sheet reads a spreadsheet as a block's input. Rows says which row each part of
// that input came from.
type Sheet[In any] func(data []byte) (in In, rows map[problem.Pointer]int, findings place.Findings)

type rule[In any] func(context.Context, *visit, In) (verdict, error)

// define makes a visitor of a rule that takes the block's JSON as In.
func define[In any](b block.Name, check rule[In]) Visitor {
	mistyped := func(input []byte) problem.Faults {
		faults, _ := jsonin.Decode(input, new(In))
		return faults
	}
	return Visitor{Block: b, Mistyped: mistyped, judge: func(ctx context.Context, v *visit, input []byte) (verdict, error) {
		if _, unread := upload.Reference(input); unread {
			return refuse("/upload_id", upload.CodeUnknown, "The file under this ID is missing, empty or too large. PUT one of up to %d MB "+
				"to the upload_url that you were given, and then send the block again.", MaxUpload>>20), nil
		}
		var in In
		faults, unknown := jsonin.Decode(input, &in)
		if len(faults) > 0 {
			return verdict{faults: faults, warnings: unknown}, nil
		}
		result, err := check(ctx, v, in)
		result.warnings.Nest("", unknown)
		return result, err
	}}
}

// defineTabular is [define] for a block that may also come as a spreadsheet.
func defineTabular[In any](b block.Name, sheet Sheet[In], check rule[In]) Visitor {
	visitor := define(b, check)
	judgeJSON := visitor.judge
	visitor.judge = func(ctx context.Context, v *visit, input []byte) (verdict, error) {
		if bytes.HasPrefix(bytes.TrimLeft(input, "\ufeff \t\r\n"), []byte("{")) {
			return judgeJSON(ctx, v, input)
		}
		if sheet == nil {
			return verdict{}, nil // a rehearsal passes it unread
		}
		in, rows, findings := sheet(input)
		if len(rows) == 0 && len(findings.Problems) > 0 {
			return verdict{faults: findings.Problems}, nil
		}
		result, err := check(ctx, v, in)
		findings.Problems.Nest("", byRow(result.faults, rows))
		findings.Warnings.Nest("", byRow(result.warnings, rows))
		result.faults, result.warnings = findings.Problems, findings.Warnings
		return result, err
	}
	return visitor
}

// byRow tells the author of a spreadsheet, to whom a pointer means nothing, where to look.
func byRow(faults problem.Faults, rows map[problem.Pointer]int) (located problem.Faults) {
	for _, fault := range faults {
		parent := fault.Pointer[:max(0, strings.LastIndexByte(string(fault.Pointer), '/'))]
		if row, ok := rows[parent]; ok {
			located.Add(fault.Pointer, fault.Code, "Row %d: %s", row, fault.Message)
		} else {
			located = append(located, fault)
		}
	}
	return located
}

func refuse(at problem.Pointer, code, format string, args ...any) (result verdict) {
	result.faults.Add(at, code, format, args...)
	return result
}

// judged makes a verdict of what a pure check returns.
func judged[T any](value T, faults, warnings problem.Faults) (verdict, error) {
	return verdict{value: value, faults: faults, warnings: warnings}, nil
}
