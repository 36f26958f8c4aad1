// Package asl readies a state machine's definition for the emulator. It refuses
// what the emulator would run wrongly, and cuts waits to seconds.
package asl

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

type object = map[string]any

// Link is given the function that a task names, and returns the name to invoke.
type Link func(function string) (string, error)

var (
	placeholder = regexp.MustCompile(`\$\{[^}]*\}`)
	plainPath   = regexp.MustCompile(`^\$(\.[\w-]+)*$`)
)

// Prepare returns the definition that the emulator is to run.
func Prepare(source []byte, substitutions map[string]string, link Link) (string, error) {
	var missing []error
	text := placeholder.ReplaceAllStringFunc(string(source), func(match string) string {
		value, given := substitutions[match[2:len(match)-1]]
		if !given {
			missing = append(missing, fmt.Errorf("DefinitionSubstitutions lacks %s", match))
		}
		return value
	})
	if missing != nil {
		return "", errors.Join(missing...)
	}
	var machine object
	if err := json.Unmarshal([]byte(text), &machine); err != nil {
		return "", err
	}
	if err := prepareMachine(machine, link); err != nil {
		return "", err
	}
	prepared, err := json.Marshal(machine)
	return string(prepared), err
}

func prepareMachine(machine object, link Link) error {
	if machine["QueryLanguage"] == "JSONata" {
		return errors.New("the emulator has no JSONata")
	}
	states, _ := machine["States"].(object)
	for name, state := range states {
		state, _ := state.(object)
		if err := prepareState(state, link); err != nil {
			return fmt.Errorf("state %s: %w", name, err)
		}
	}
	return nil
}

func prepareState(state object, link Link) error {
	if err := errors.Join(checkState(state), checkPaths(state), checkHandlers(state["Retry"]), checkHandlers(state["Catch"])); err != nil {
		return err
	}
	for _, retrier := range objects(state["Retry"]) {
		retrier["IntervalSeconds"], retrier["BackoffRate"] = 1, 1
		delete(retrier, "MaxDelaySeconds")
	}
	if seconds, ok := state["Seconds"].(float64); ok {
		state["Seconds"] = min(seconds, 1)
	}
	for _, branch := range objects(state["Branches"]) {
		if err := prepareMachine(branch, link); err != nil {
			return err
		}
	}
	if state["Type"] == "Task" {
		return linkTask(state, link)
	}
	return nil
}

func checkState(state object) error {
	has := func(field string) bool { value, present := state[field]; return present && value != "$" }
	switch {
	case state["Type"] == "Map":
		return errors.New("the emulator's Map ignores the order of items; order the work by states")
	case state["QueryLanguage"] == "JSONata" || has("Assign"):
		return errors.New("the emulator has no JSONata and no variables")
	case has("ResultPath") && (has("InputPath") || has("Parameters") && state["Type"] != "Task"):
		return errors.New("the emulator loses input when ResultPath follows InputPath, or Parameters outside a Task")
	}
	return nil
}

// checkHandlers looks at a Retry or a Catch. The emulator names every failure of
// a function States.TaskFailed, so a list of other names would never match.
func checkHandlers(handlers any) error {
	var names []any
	for _, handler := range objects(handlers) {
		listed, _ := handler["ErrorEquals"].([]any)
		names = append(names, listed...)
	}
	if slices.Contains(names, "States.ALL") || slices.Contains(names, "States.TaskFailed") {
		return nil
	}
	for _, name := range names {
		if name != "States.Timeout" {
			return fmt.Errorf("the emulator never raises %v; handle States.TaskFailed too", name)
		}
	}
	return nil
}

// checkPaths looks at a state, a choice rule or a catcher.
func checkPaths(fields object) error {
	var failures []error
	for key, value := range fields {
		switch {
		case key == "Variable" || strings.HasSuffix(key, "Path"):
			failures = append(failures, checkPath(value))
		case key == "Parameters" || key == "ResultSelector":
			failures = append(failures, checkPayload(value, false))
		case slices.Contains([]string{"Choices", "Catch", "And", "Or", "Not"}, key):
			for _, nested := range objects(value) {
				failures = append(failures, checkPaths(nested))
			}
		}
	}
	return errors.Join(failures...)
}

func checkPath(path any) error {
	if text, ok := path.(string); ok && !plainPath.MatchString(text) {
		return fmt.Errorf("the emulator reads only plain dotted paths, not %s", text)
	}
	return nil
}

func checkPayload(payload any, inArray bool) error {
	var failures []error
	switch payload := payload.(type) {
	case []any:
		for _, item := range payload {
			failures = append(failures, checkPayload(item, true))
		}
	case object:
		for key, value := range payload {
			switch {
			case !strings.HasSuffix(key, ".$"):
				failures = append(failures, checkPayload(value, inArray))
			case inArray:
				return fmt.Errorf("the emulator does not resolve %s inside an array", key)
			default:
				failures = append(failures, checkPath(value))
			}
		}
	}
	return errors.Join(failures...)
}

func linkTask(state object, link Link) (err error) {
	resource, _ := state["Resource"].(string)
	if strings.HasPrefix(resource, "arn:aws:lambda:") {
		name, err := link(resource)
		state["Resource"] = resource[:strings.LastIndex(resource, ":")+1] + name
		return err
	}
	if resource != "arn:aws:states:::lambda:invoke" {
		return fmt.Errorf("the emulator runs only Lambda tasks, not %s", resource)
	}
	parameters, _ := state["Parameters"].(object)
	function, named := parameters["FunctionName"].(string)
	if !named || parameters["Payload"] == nil && parameters["Payload.$"] == nil {
		return errors.New("lambda:invoke needs a fixed FunctionName and a Payload, or the emulator sends {}")
	}
	parameters["FunctionName"], err = link(function)
	return err
}

// objects returns the objects in a list, or a lone object as a list of one.
func objects(value any) (found []object) {
	list, isList := value.([]any)
	if !isList {
		list = []any{value}
	}
	for _, item := range list {
		if item, ok := item.(object); ok {
			found = append(found, item)
		}
	}
	return found
}
