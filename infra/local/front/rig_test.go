package front_test

import (
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/smithy-go"
	"github.com/google/go-cmp/cmp"

	"tiffin/infra/local/cloud"
	"tiffin/infra/local/policy"
)

const pageOrigin = "http://127.0.0.1:8080"

// rig is a front before the resources of the test template, and one of its callers.
type rig struct {
	*cloud.Cloud
	t      testing.TB
	caller aws.Credentials
}

func start(t testing.TB, change ...func(*cloud.Options)) *rig {
	t.Helper()
	o := cloud.Options{Template: "../testdata/template.yaml", APIURL: pageOrigin, Log: slog.New(slog.DiscardHandler)}
	for _, apply := range change {
		apply(&o)
	}
	c, err := cloud.Start(t.Context(), o)
	must(t, err)
	t.Cleanup(c.Close)
	return &rig{c, t, c.Front.Admit("test", policy.Everything)}
}

// allowing returns a caller that may do only the given actions, on one resource.
func (r *rig) allowing(resource string, actions ...string) *rig {
	return &rig{r.Cloud, r.t, r.Front.Admit("test", policy.Policy{{Effect: "Allow", Action: actions, Resource: policy.List{resource}}})}
}

// aws returns SDK settings that never retry.
func (r *rig) aws() aws.Config {
	config := r.Config(r.caller)
	config.Retryer = func() aws.Retryer { return aws.NopRetryer{} }
	return config
}

// dynamo makes a call in DynamoDB's wire format, in which $T is the table's name
// and $K one item's key. It returns the error's code, if any, and the reply.
func (r *rig) dynamo(action, body string) (code, reply string) {
	r.t.Helper()
	body = strings.NewReplacer("$T", `"`+r.Template.Refs["Table"]+`"`, "$K", `"pk":{"S":"p"},"sk":{"S":"s"}`).Replace(body)
	status, reply := fetch(r.t, http.MethodPost, r.URL, body,
		"Content-Type", "application/x-amz-json-1.0", "X-Amz-Target", "DynamoDB_20120810."+action,
		"Authorization", "AWS4-HMAC-SHA256 Credential="+r.caller.AccessKeyID+"/20260101/us-east-1/dynamodb/aws4_request")
	var failure struct {
		Type string `json:"__type"`
	}
	if status != http.StatusOK {
		must(r.t, json.Unmarshal([]byte(reply), &failure))
	}
	return failure.Type, reply
}

func (r *rig) ok(action, body string) string {
	r.t.Helper()
	code, reply := r.dynamo(action, body)
	if code != "" {
		r.t.Fatalf("%s: %s", action, reply)
	}
	return reply
}

// stored returns the item $K, as GetItem gives it.
func (r *rig) stored() string { return r.ok("GetItem", `{"TableName":$T,"Key":{$K}}`) }

func fetch(t testing.TB, method, url, body string, headers ...string) (int, string) {
	t.Helper()
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	must(t, err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	must(t, err)
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	must(t, err)
	return response.StatusCode, string(reply)
}

// codeOf returns the code of an SDK call's error, or "" if it succeeded.
func codeOf(_ any, err error) string {
	if refused, ok := errors.AsType[smithy.APIError](err); ok {
		return refused.ErrorCode()
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%.300s lacks %s", text, part)
		}
	}
}
