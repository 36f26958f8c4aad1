package visitor

import (
	"net/http"
	"strings"
	"testing"

	"tiffin/shared/platform/remote"
)

func TestObjection(t *testing.T) {
	for _, c := range []struct{ mediaType, body, want string }{
		{"application/json", `{"message": "No such bank.", "error": {"code": 7}}`, "No such bank."},
		{"application/problem+json", `{"title": "Bad Request", "detail": "No such bank."}`, "No such bank."},
		{"text/plain", "No such bank.\n", "No such bank."},
		{"text/html", "<h1>Bad Request</h1>", "did not say why"},
		{"application/json", `{"code": 7}`, "did not say why"},
		{"", "", "did not say why"},
	} {
		got := objection(remote.Reply{Header: http.Header{"Content-Type": {c.mediaType}}, Body: []byte(c.body)})
		if !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q", c.body, got)
		}
	}
}
