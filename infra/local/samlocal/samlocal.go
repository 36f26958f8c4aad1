// Package samlocal writes the files with which `sam local` runs functions against
// the services of a local stack.
package samlocal

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"tiffin/infra/local"
)

// The files that [Write] makes.
const (
	TemplateFile = "template.yaml"
	EnvFile      = "env.json"
)

// Write puts a copy of the template, and each function's variables and credentials,
// in dir. A container reaches the stack's services at address, a host and port.
func Write(stack *local.Stack, template, dir, address string) error {
	variables, added := map[string]map[string]string{}, map[string]string{}
	for _, f := range stack.Cloud.Template.Functions {
		added = map[string]string{"LOCAL_STACK_ADDRESS": address, "LOCAL_TOKEN_KEY": stack.TokenKey()}
		for _, variable := range stack.AWSEnv(f) {
			name, value, _ := strings.Cut(variable, "=")
			added[name] = value
		}
		variables[f.ID] = maps.Clone(added)
		maps.Copy(variables[f.ID], f.Variables)
	}
	env, err := json.MarshalIndent(variables, "", "  ")
	if err != nil {
		return err
	}
	source, err := os.ReadFile(template)
	if err != nil {
		return err
	}
	adapted, err := adapt(string(source), slices.Sorted(maps.Keys(added)))
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(dir, TemplateFile), []byte(adapted), 0o600), //nolint:gosec // the caller's own folder
		os.WriteFile(filepath.Join(dir, EnvFile), env, 0o600),
	)
}

var globalVariables = regexp.MustCompile(`(?m)^Globals:\n(?: .*\n)*? {6}Variables:\n`)

// adapt declares more variables, since sam local passes no others, and asks for this
// machine's processor, which Docker need not emulate.
func adapt(template string, variables []string) (string, error) {
	globals := globalVariables.FindString(template)
	if globals == "" {
		return "", errors.New("the template's Globals have no Variables to add to")
	}
	adapted := globals + "        " + strings.Join(variables, ": ''\n        ") + ": ''\n"
	if runtime.GOARCH == "amd64" {
		adapted = strings.Replace(adapted, "[arm64]", "[x86_64]", 1)
	}
	return strings.Replace(template, globals, adapted, 1), nil
}
