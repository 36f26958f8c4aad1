package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"tiffin/infra/local"
	"tiffin/infra/local/lambda"
	"tiffin/infra/local/template"
)

const coldStarts = 21

// functions starts each function afresh on its sample event, in turn with the minimal one.
func (b *bench) functions(ctx context.Context) {
	s := b.start(ctx, nil)
	defer s.Close()
	all := s.Cloud.Template.Functions
	minimal := all[slices.IndexFunc(all, func(f template.Function) bool { return f.Folder == "minimal" })]
	for _, f := range all {
		event, tries := []byte("{}"), coldStarts
		if f.Folder != minimal.Folder {
			event = must(os.ReadFile(filepath.Join("functions", f.Folder, "event.json")))
		}
		facing := f.Folder != minimal.Folder && slices.ContainsFunc(f.Routes, func(r template.Route) bool { return slices.Equal(r.Scopes, []string{"courier"}) })
		if !facing {
			tries /= 3
		}
		var own, yardstick []time.Duration
		var memory float64
		for range tries {
			took, _ := s.coldStart(b.root, minimal, []byte("{}"))
			yardstick = append(yardstick, took)
			took, memory = s.coldStart(b.root, f, event)
			own = append(own, took)
		}
		size := float64(must(os.Stat(local.Binary(b.root, f.Folder))).Size()) / (1 << 20)
		ratio := percentile(own, 50) / percentile(yardstick, 50)
		b.figure(f.Folder, "%.1f MB binary; %.0f of %d MB used; cold %.1f ms, %.2f times the minimal", size, memory, f.MemoryMB, percentile(own, 50), ratio)
		if facing {
			b.budget(fmt.Sprintf("%s: cold start", f.Folder), ratio, 1.5, "times")
		}
	}
}

// coldStart returns the time from starting a process to its first reply, and its memory in MB.
func (s *system) coldStart(root string, f template.Function, event []byte) (time.Duration, float64) {
	runtime := must(lambda.New(lambda.Config{Meter: s.Cloud.Meter, Faults: s.Cloud.Faults, Log: io.Discard}))
	defer runtime.Close()
	owner := must(s.AWS.Credentials.Retrieve(s.ctx))
	function := runtime.Add(lambda.Spec{Function: f, Binary: local.Binary(root, f.Folder), Env: []string{
		"AWS_ENDPOINT_URL=" + s.Cloud.URL, "AWS_REGION=" + template.Region, "AWS_EC2_METADATA_DISABLED=true",
		"AWS_ACCESS_KEY_ID=" + owner.AccessKeyID, "AWS_SECRET_ACCESS_KEY=" + owner.SecretAccessKey,
		"AWS_CONFIG_FILE=" + os.DevNull, "AWS_SHARED_CREDENTIALS_FILE=" + os.DevNull,
	}})
	var err error
	took := timed(func() { _, err = function.Invoke(s.ctx, event) })
	// A step's sample names a place that is not there, and saying so is a reply too.
	if errors.Is(err, lambda.ErrExited) || errors.Is(err, lambda.ErrTimeout) {
		check(err)
	}
	return took, peakMemory(f.Folder)
}
