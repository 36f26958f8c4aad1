package geocode

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tiffin/infra/local/localtest"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/problem"
)

func TestSearchURL(t *testing.T) {
	for configured, want := range map[string]string{
		"":                                "",
		"https://geo.example/":            "https://geo.example/search",
		"https://geo.example/v1?key=k":    "https://geo.example/v1/search?key=k",
		"https://geo.example/search":      "https://geo.example/search",
		"https://geo.example/search.php?": "https://geo.example/search.php?",
	} {
		if got := searchURL(configured); got != want {
			t.Errorf("%q: got %q, want %q", configured, got, want)
		}
	}
}

func TestFind(t *testing.T) {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		switch q := r.URL.Query().Get("q"); {
		case r.URL.Path != "/search" || !strings.HasPrefix(r.UserAgent(), "Tiffin") || q == "busy":
			w.WriteHeader(http.StatusTooManyRequests)
		case q == "Rua do Ouro 1 & 3":
			fmt.Fprint(w, `[{"place_id": 1, "lat": "38.71", "lon": "-9.14"}]`)
		default:
			fmt.Fprint(w, `[]`)
		}
	}))
	defer server.Close()
	cloud := localtest.New(t)
	cloud.Setenv("GEOCODER_URL", server.URL)
	cloud.Setenv("GEOCODER_RATE", "50")
	now, env := time.Now(), cloud.Env
	env.Now = func() time.Time { return now }
	geocoder := New(dynamo.New(env))
	expect := func(text string, want Answer, wantCalls int32) {
		t.Helper()
		if got, err := geocoder.Find(t.Context(), text); got != want || err != nil || calls.Load() != wantCalls {
			t.Errorf("%q: got %+v, %v after %d calls", text, got, err, calls.Load())
		}
	}

	expect("Rua do Ouro 1 & 3", Answer{true, 38.71, -9.14}, 1)
	expect("rua do ouro 1 & 3", Answer{true, 38.71, -9.14}, 1)
	expect("Atlantis", Answer{}, 2)
	expect("Atlantis", Answer{}, 2)
	booked, _, err := dynamo.Get[pace](t.Context(), geocoder.table, paceKey)
	if want := now.Add(40 * time.Millisecond).UnixMicro(); booked.Next != want || err != nil {
		t.Errorf("two calls at 50 a second booked until %d, want %d (%v)", booked.Next, want, err)
	}

	now = now.Add(2 * keepUnknown)
	expect("Atlantis", Answer{}, 3)
	expect("Rua do Ouro 1 & 3", Answer{true, 38.71, -9.14}, 3)
	if _, err := geocoder.Find(t.Context(), "busy"); !problem.Is(err, problem.Unavailable) {
		t.Errorf("a refusal gave %v", err)
	}

	now = now.Add(-2 * longestWait) // as if that much were booked
	if _, err := geocoder.Find(t.Context(), "queued"); !problem.Is(err, problem.Unavailable) || calls.Load() != 4 {
		t.Errorf("a full queue gave %v after %d calls", err, calls.Load())
	}
}
