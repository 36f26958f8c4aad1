package couriertest

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"tiffin/shared/platform/boot"
)

// Tapped returns an Env that calls before ahead of each call to DynamoDB, with its action
// and body. A test can so act at an exact point of some work. Calls may be concurrent.
func (w *World) Tapped(before func(action, body string)) boot.Env {
	env := w.Env
	env.AWS.HTTPClient = client(func(r *http.Request) (*http.Response, error) {
		if action, ok := strings.CutPrefix(r.Header.Get("X-Amz-Target"), "DynamoDB_20120810."); ok {
			body, err := buffer(&r.Body)
			if err != nil {
				return nil, err
			}
			before(action, string(body))
		}
		return w.wire.Do(r)
	})
	return env
}

// Rounds returns how many sequential trips to AWS work makes; parallel calls count once.
//
// It runs work on synctest's clock, which moves only when all of work's goroutines wait,
// and lets each call take one tick of it. The count owes nothing to the machine's speed,
// and a goroutine that work leaves waiting fails the test.
func (w *World) Rounds(t *testing.T, work func(context.Context) error) (rounds int) {
	t.Helper()
	const tick = time.Microsecond
	// A socket would stop that clock, so the calls are made from outside its bubble.
	relays := make(chan relay)
	outside, stop := context.WithCancel(t.Context())
	defer stop()
	go w.wire.offer(outside, relays)
	w.wire.detour.Store(new(client(func(r *http.Request) (*http.Response, error) {
		time.Sleep(tick)
		return (<-relays).do(r)
	})))
	defer w.wire.detour.Store(nil)
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		if err := work(t.Context()); err != nil {
			t.Error(err)
		}
		rounds = int(time.Since(began) / tick)
	})
	return rounds
}

type client func(*http.Request) (*http.Response, error)

func (c client) Do(r *http.Request) (*http.Response, error) { return c(r) }

// wire is a world's way to the emulator.
type wire struct {
	next   aws.HTTPClient
	detour atomic.Pointer[client]
}

func (w *wire) Do(r *http.Request) (*http.Response, error) {
	if detour := w.detour.Load(); detour != nil {
		return detour.Do(r)
	}
	return w.next.Do(r)
}

// relay carries one call out of a bubble, on channels that were made outside it.
type relay struct {
	request chan *http.Request
	answer  chan answer
}

type answer struct {
	response *http.Response
	err      error
}

func (w *wire) offer(ctx context.Context, relays chan<- relay) {
	for {
		next := relay{make(chan *http.Request), make(chan answer)}
		select {
		case <-ctx.Done():
			return
		case relays <- next:
		}
		go func() {
			response, err := w.next.Do(<-next.request) //nolint:bodyclose // buffer closes it
			if err == nil {
				_, err = buffer(&response.Body)
			}
			next.answer <- answer{response, err}
		}()
	}
}

func (r relay) do(request *http.Request) (*http.Response, error) {
	r.request <- request.Clone(context.Background())
	got := <-r.answer
	return got.response, got.err
}

// buffer reads a body, and leaves a copy in its place.
func buffer(body *io.ReadCloser) ([]byte, error) {
	defer (*body).Close()
	data, err := io.ReadAll(*body)
	*body = io.NopCloser(bytes.NewReader(data))
	return data, err
}
