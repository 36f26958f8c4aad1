package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"tiffin/shared/imports"
)

const commonestFaults = 8

func summarize(out *terminal, s imports.Status) {
	title := "Import"
	if s.DryRun {
		title = "Dry run"
	}
	if s.FinishedAt == nil {
		out.line("%s %s: %s", title, s.ID, s.State)
	} else {
		out.line("%s %s: %s in %s", title, s.ID, s.State, s.FinishedAt.Sub(s.CreatedAt).Round(100*time.Millisecond))
	}
	if s.State == imports.Failed {
		for _, p := range s.Problems {
			out.line("  %s", p.Message)
		}
		return
	}
	rows := [][]any{{"Rows", fmt.Sprintf("%d: %d accepted, %d unchanged, %d rejected", s.Rows, s.Accepted, s.Unchanged, s.Rejected)}}
	for _, group := range [][2]string{
		{"Accepted", imports.ByOutcome}, {"States", imports.ByState}, {"Invalid blocks", imports.ByInvalid}, {"Waiting for", imports.ByAwaited},
	} {
		counts := s.Tallies[group[1]]
		var parts []string
		for _, name := range commonest(counts) {
			parts = append(parts, fmt.Sprintf("%d %s", counts[name], name))
		}
		if len(parts) > 0 {
			rows = append(rows, []any{group[0], strings.Join(parts, ", ")})
		}
	}
	out.table(rows)
	summarizeProblems(out, s)
}

func summarizeProblems(out *terminal, s imports.Status) {
	counts := s.Tallies[imports.ByProblem]
	codes := commonest(counts)
	if len(codes) == 0 {
		return
	}
	out.section("Commonest problems (--report FILE saves them all):")
	var rows [][]any
	for _, code := range codes[:min(len(codes), commonestFaults)] {
		example := ""
		if i := slices.IndexFunc(s.Problems, func(p imports.Problem) bool { return p.Code == code }); i >= 0 {
			example = fmt.Sprintf("row %d: %s", s.Problems[i].Row, s.Problems[i].Message)
		}
		rows = append(rows, []any{counts[code], code, example})
	}
	out.table(rows)
}

func commonest(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}
