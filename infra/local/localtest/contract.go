package localtest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// Contract is infra/openapi.yaml.
type Contract struct {
	Routes map[string]*routers.Route // by key, such as "GET /v1/me"
	paths  *http.ServeMux
}

var contract struct {
	sync.Once
	read *Contract
	err  error
}

// ReadContract returns the contract, having checked that it is valid OpenAPI.
func ReadContract(t testing.TB) *Contract {
	t.Helper()
	file := filepath.Join(Root(t), "infra", "openapi.yaml")
	contract.Do(func() { contract.read, contract.err = readContract(file) })
	check(t, contract.err)
	return contract.read
}

func readContract(file string) (*Contract, error) {
	loader := openapi3.NewLoader()
	spec, err := loader.LoadFromFile(file)
	if err != nil {
		return nil, err
	}
	c := &Contract{map[string]*routers.Route{}, http.NewServeMux()}
	for path, item := range spec.Paths.Map() {
		for method, operation := range item.Operations() {
			c.Routes[method+" "+path] = &routers.Route{Spec: spec, Path: path, PathItem: item, Method: method, Operation: operation}
			c.paths.Handle(method+" "+path, http.NotFoundHandler())
		}
	}
	return c, spec.Validate(loader.Context)
}

// Check says how a reply to a request departs from the contract.
func (c *Contract) Check(request *http.Request, reply Reply) error {
	_, key := c.paths.Handler(request)
	route, described := c.Routes[key]
	switch {
	case !described && reply.Status < http.StatusBadRequest:
		return errors.New("there is no such operation")
	case !described:
		return nil
	}
	options := &openapi3filter.Options{IncludeResponseStatus: true}
	options.WithCustomSchemaErrorFunc(func(err *openapi3.SchemaError) string { // without the whole schema
		return "at /" + filepath.Join(err.JSONPointer()...) + ": " + err.Reason
	})
	return openapi3filter.ValidateResponse(request.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 reply.Status, Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body)), Options: options,
	})
}

// watch returns middleware that fails the test, at its end, for each reply that departs
// from the contract. A handler may outlive the test, so it cannot fail it itself.
func (c *Contract) watch(t testing.TB) func(http.Handler) http.Handler {
	var mu sync.Mutex
	var breaches []string
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		for _, breach := range breaches {
			t.Error(breach)
		}
	})
	return func(api http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			held := httptest.NewRecorder()
			api.ServeHTTP(held, r)
			reply := Reply{held.Code, held.Header(), held.Body.Bytes()}
			if err := c.Check(r, reply); err != nil {
				mu.Lock()
				breaches = append(breaches, fmt.Sprintf("%s %s: the %d reply breaks infra/openapi.yaml: %v\n%.2000s", r.Method, r.URL, reply.Status, err, reply.Body))
				mu.Unlock()
			}
			maps.Copy(w.Header(), reply.Header)
			w.WriteHeader(reply.Status)
			_, _ = w.Write(reply.Body) // the client may have gone
		})
	}
}
