package samlocal_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/aws/aws-lambda-go/events"

	"tiffin/infra/local"
	"tiffin/infra/local/lambda"
	"tiffin/infra/local/localtest"
	"tiffin/infra/local/samlocal"
	"tiffin/infra/local/template"
)

// request is an event as sam local makes it: no authorizer, the client's own letter
// case in headers, and null for what is absent.
const request = `{
  "version": "2.0", "routeKey": "GET /v1/regions", "rawPath": "/v1/regions", "rawQueryString": "", "cookies": [],
  "headers": {"Authorization": "Bearer TOKEN", "X-Forwarded-Proto": "http"}, "body": "", "pathParameters": {},
  "stageVariables": null, "isBase64Encoded": false,
  "requestContext": {"routeKey": "GET /v1/regions", "stage": "$default", "http": {"method": "GET", "path": "/v1/regions"}}
}`

func TestOnlyALocalBuildUnderSAMLocalChecksTokensItself(t *testing.T) {
	root, dir, stack := localtest.Root(t), t.TempDir(), localtest.Start(t, nil)
	must(t, samlocal.Write(stack.Stack, filepath.Join(root, "template.yaml"), dir, strings.TrimPrefix(stack.Cloud.URL, "http://")))
	function := asSAMWouldRun(t, dir, "RegionListFunction")

	tagged, deployable := filepath.Join(dir, "bootstrap"), local.Binary(root, function.Folder)
	build := exec.CommandContext(t.Context(), "go", "build", "-tags", "lambda.norpc,samlocal", "-ldflags=-s", "-o", tagged, "tiffin/functions/"+function.Folder)
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	runtime, err := lambda.New(lambda.Config{Meter: stack.Cloud.Meter, Faults: stack.Cloud.Faults, Log: t.Output()})
	must(t, err)
	t.Cleanup(runtime.Close)

	good := stack.As(t, "me", "operator", "").Token
	expired, err := stack.Token(local.Identity{Subject: "me", Scope: "operator", Claims: map[string]any{"exp": 1}})
	must(t, err)
	for name, c := range map[string]struct {
		binary, samLocal, token string
		want                    int
	}{
		"a good token":          {tagged, "true", good, 200},
		"the wrong scope":       {tagged, "true", stack.As(t, "me", "other", "").Token, 403},
		"an expired token":      {tagged, "true", expired, 401},
		"another stack's token": {tagged, "true", localtest.Start(t, nil).As(t, "me", "operator", "").Token, 401},
		"outside sam local":     {tagged, "", good, 401},
		"a deployable binary":   {deployable, "true", good, 401},
	} {
		t.Run(name, func(t *testing.T) {
			f := runtime.Add(lambda.Spec{Function: function, Binary: c.binary, Env: []string{"AWS_SAM_LOCAL=" + c.samLocal}})
			result, err := f.Invoke(t.Context(), []byte(strings.Replace(request, "TOKEN", c.token, 1)))
			must(t, err)
			var response events.APIGatewayV2HTTPResponse
			must(t, json.Unmarshal(result, &response))
			if response.StatusCode != c.want {
				t.Errorf("got %s, want %d", result, c.want)
			}
		})
	}
}

// asSAMWouldRun reads the written files. sam local drops a variable that the template lacks.
func asSAMWouldRun(t *testing.T, dir, id string) template.Function {
	t.Helper()
	written, err := template.Read(filepath.Join(dir, samlocal.TemplateFile), template.Settings{
		StackName: "sam", Params: map[string]string{"JwtIssuer": "https://issuer.invalid", "JwtAudiences": "any"},
	})
	must(t, err)
	data, err := os.ReadFile(filepath.Join(dir, samlocal.EnvFile))
	must(t, err)
	var env map[string]map[string]string
	must(t, json.Unmarshal(data, &env))
	for _, f := range written.Functions {
		if declared, given := slices.Sorted(maps.Keys(f.Variables)), slices.Sorted(maps.Keys(env[f.ID])); !slices.Equal(declared, given) {
			t.Fatalf("%s declares %v and is given %v", f.ID, declared, given)
		}
	}
	f := written.Functions[slices.IndexFunc(written.Functions, func(f template.Function) bool { return f.ID == id })]
	f.Variables = env[id]
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
