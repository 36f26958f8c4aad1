// Package geocode turns an address into a point, through a service that speaks
// the Nominatim API. All functions share one cache and one rate limit:
//
//	pk                       sk  holds
//	address#<hash of text>   -   the service's answer, until it expires
//	pace                     -   when the next call may be made
package geocode

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/remote"
)

const (
	keepFound   = 90 * 24 * time.Hour
	keepUnknown = 24 * time.Hour
	callTimeout = 8 * time.Second
	// longestWait leaves a step time for its call. A longer queue is a failure,
	// and the state machine tries again later.
	longestWait = 15 * time.Second
)

// Geocoder is the deployment's geocoder, which may be off.
type Geocoder struct {
	db       *dynamo.DB
	table    dynamo.Table
	service  remote.Service
	interval time.Duration
}

// New returns the geocoder at GEOCODER_URL, held to GEOCODER_RATE calls a second.
func New(db *dynamo.DB) *Geocoder {
	service := remote.Service{URL: searchURL(db.Var("GEOCODER_URL"))}
	return &Geocoder{db, db.Table("GEOCODES_TABLE"), service, time.Second / time.Duration(db.Int("GEOCODER_RATE"))}
}

// searchURL takes the service's root or its search route, with any query, such as a key.
func searchURL(configured string) string {
	address, query, hasQuery := strings.Cut(configured, "?")
	if address = strings.TrimSuffix(address, "/"); address == "" {
		return ""
	}
	if !strings.HasSuffix(strings.TrimSuffix(address, ".php"), "/search") {
		address += "/search"
	}
	if hasQuery {
		address += "?" + query
	}
	return address
}

// Configured reports whether the deployment has a geocoder.
func (g *Geocoder) Configured() bool { return g.service.URL != "" }

// Answer is the service's best match, if it has one.
type Answer struct {
	Found bool    `dynamodbav:"found"`
	Lat   float64 `dynamodbav:"lat"`
	Lon   float64 `dynamodbav:"lon"`
}

type row struct {
	Answer
	Expires time.Time `dynamodbav:"expires,unixtime"`
}

// Find returns the point of an address.
func (g *Geocoder) Find(ctx context.Context, text string) (Answer, error) {
	key := dynamo.Solo("address#" + ident.Derive(strings.ToLower(text)).String())
	cached, _, err := dynamo.Get[row](ctx, g.table, key)
	if err != nil || cached.Expires.After(g.db.Now()) {
		return cached.Answer, err
	}
	if err := g.awaitTurn(ctx); err != nil {
		return Answer{}, err
	}
	answer, err := g.ask(ctx, text)
	if err != nil {
		return Answer{}, err
	}
	keep := keepUnknown
	if answer.Found {
		keep = keepFound
	}
	return answer, g.db.Commit(ctx, g.table.Put(key, row{answer, g.db.Now().Add(keep)}))
}

var paceKey = dynamo.Solo("pace")

type pace struct {
	Next    int64 `dynamodbav:"next"` // Unix microseconds
	Version int   `dynamodbav:"version"`
}

// awaitTurn books the next free moment and sleeps until it comes.
func (g *Geocoder) awaitTurn(ctx context.Context) error {
	var turn time.Time
	err := dynamo.Optimistically(ctx, func() error {
		current, _, err := dynamo.Get[pace](ctx, g.table, paceKey)
		if err != nil {
			return err
		}
		now := g.db.Now()
		if turn = time.UnixMicro(max(current.Next, now.UnixMicro())); turn.Sub(now) > longestWait {
			return problem.Dependency(errors.New("the geocoder's queue is full"))
		}
		next := pace{turn.Add(g.interval).UnixMicro(), current.Version + 1}
		return g.db.Commit(ctx, g.table.Put(paceKey, next).If(dynamo.AtVersion(current.Version)))
	})
	if err != nil {
		return err
	}
	select {
	case <-time.After(turn.Sub(g.db.Now())):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (g *Geocoder) ask(ctx context.Context, text string) (Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	reply, err := g.service.Do(ctx, remote.Call{
		Method: http.MethodGet,
		Query:  url.Values{"q": {text}, "format": {"json"}, "limit": {"1"}},
		Header: http.Header{"User-Agent": {"Tiffin (" + g.db.Var("STACK_NAME") + ")"}},
	})
	if err != nil {
		return Answer{}, err
	}
	var matches []struct{ Lat, Lon json.Number } // which Nominatim sends as strings
	if err := reply.Decode(&matches); err != nil || len(matches) == 0 {
		return Answer{}, err
	}
	lat, latErr := matches[0].Lat.Float64()
	lon, lonErr := matches[0].Lon.Float64()
	if latErr != nil || lonErr != nil || math.Abs(lat) > 90 || math.Abs(lon) > 180 {
		return Answer{}, problem.Dependency(errors.New("the geocoder's match has no point"))
	}
	return Answer{true, lat, lon}, nil
}
