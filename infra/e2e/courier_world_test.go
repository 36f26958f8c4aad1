package e2e_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"tiffin/infra/local"
	"tiffin/infra/local/localtest"
)

// fleet is a running system with one made-up region, for the tests of couriers.
type fleet struct {
	*testing.T
	stack *localtest.Stack
	staff localtest.Client
}

// rider is a courier of a fleet.
type rider struct {
	localtest.Client
	id, name string
}

func newFleet(t *testing.T, o local.Options) fleet {
	t.Helper()
	stack := localtest.StartWith(t, o)
	f := fleet{t, stack, stack.As(t, "backend", "service", "")}
	f.staff.OK(t, "PUT", "/v1/regions/accra", `{"name": "Accra", "time_zone": "Africa/Accra", "country": "GH", "currency": "GHS"}`, nil)
	return f
}

// hire adds a courier whose external ID is their name, and who takes pushes at any hour.
func (f fleet) hire(name, privacy string) rider {
	f.Helper()
	var reply struct{ ID string }
	f.staff.OK(f, "PUT", "/v1/couriers", map[string]string{"business_unit": "food", "external_id": name, "name": name, "region": "Accra"}, &reply)
	r := rider{f.stack.As(f, name, "courier", "food"), reply.ID, name}
	r.OK(f, "PATCH", "/v1/me", map[string]any{"privacy": privacy, "quiet_hours": nil}, nil)
	return r
}

func (f fleet) befriend(a, b rider) {
	f.Helper()
	a.OK(f, "PUT", "/v1/me/following/"+b.id, nil, nil)
	b.OK(f, "PUT", "/v1/me/following/"+a.id, nil, nil)
}

func (r rider) event(id, eventType string, data any) map[string]any {
	courier := map[string]string{"business_unit": "food", "external_id": r.name}
	return map[string]any{"id": id, "type": eventType, "courier": courier, "occurred_at": time.Now(), "data": data}
}

func (f fleet) report(events ...map[string]any) {
	f.Helper()
	f.staff.OK(f, "POST", "/v1/events", map[string]any{"events": events}, nil)
}

// expect makes a request, given as method and path, and checks its status and parts of its reply.
func (f fleet) expect(as localtest.Client, request string, body any, status int, parts ...string) string {
	f.Helper()
	method, path, _ := strings.Cut(request, " ")
	reply := as.Call(f, method, path, body)
	good := reply.Status == status
	for _, part := range parts {
		good = good && strings.Contains(string(reply.Body), part)
	}
	if !good {
		f.Errorf("%s: got %d %s\nwant %d with %q", request, reply.Status, reply.Body, status, parts)
	}
	return string(reply.Body)
}

// pushed returns the texts that the gateway has had for a courier.
func (f fleet) pushed(r rider) (bodies []string) {
	for _, raw := range f.stack.Outbound().Pushes {
		var push struct {
			To   string `json:"profile_id"`
			Body string
		}
		if json.Unmarshal(raw, &push) == nil && push.To == r.id {
			bodies = append(bodies, push.Body)
		}
	}
	return bodies
}
