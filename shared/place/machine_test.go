package place

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"tiffin/shared/place/block"
)

type machine struct {
	StartAt string
	States  map[string]struct {
		Type, Resource, Next, Default string
		Choices                       []struct{ Variable, Next string }
		Retry                         []json.RawMessage
		Catch                         []struct{ Next string }
	}
}

func readMachine(t *testing.T, kind Kind) (m machine) {
	t.Helper()
	data, err := os.ReadFile("../../infra/statemachines/" + string(kind) + ".asl.json")
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// walk follows a machine as Step Functions would, with visitors that approve of
// everything. It returns the tasks, and the transitions that AWS would bill.
func (m machine) walk(t *testing.T, p *Place) (tasks []string, transitions int) {
	t.Helper()
	transitions = 2 // the start and the end
	for name := m.StartAt; name != ""; transitions++ {
		state := m.States[name]
		if name = state.Next; state.Type == "Choice" {
			due, known := p.Step(p.Run).Due[strings.TrimPrefix(state.Choices[0].Variable, "$.due.")]
			if !known {
				t.Fatalf("no step sets %s", state.Choices[0].Variable)
			}
			if name = state.Default; due {
				name = state.Choices[0].Next
			}
			continue
		}
		task := strings.ToLower(strings.Trim(state.Resource, "${}"))
		switch tasks = append(tasks, task); task {
		case "validate":
			p.Nominate()
		case DueEnrich:
			p.Enriched = p.Run
		case DueCreate:
			p.Create()
		case "finish":
			p.Finish()
		default:
			if awaited := p.Awaited(block.Name(task)); len(awaited) > 0 {
				t.Errorf("%s is visited before %v", task, awaited)
			}
			p.Record(block.Name(task), Result{Status: Good, Value: p.Entry(block.Name(task)).Input})
		}
	}
	return tasks, transitions
}

func TestMachines(t *testing.T) {
	for _, kind := range Kinds {
		m := readMachine(t, kind)
		t.Run(string(kind)+": a complete new place takes at most 30 transitions", func(t *testing.T) {
			p := submitted(kind)
			_, transitions := m.walk(t, p)
			same(t, []any{p.State, p.Having(Failed)}, []any{Ready, []block.Name{}})
			if t.Log(transitions, "transitions"); transitions > 30 {
				t.Fail()
			}
		})
		t.Run(string(kind)+": an edit takes at most 5 steps and one for each dependent", func(t *testing.T) {
			p := submitted(kind)
			m.walk(t, p)
			for _, b := range p.Having(Good) {
				p.Offer(b, "=edited", owner)
				p.Submit(owner, b)
				tasks, _ := m.walk(t, p)
				own := slices.DeleteFunc(slices.Clone(tasks), func(task string) bool { return slices.Contains(block.Name(task).Needs(), b) })
				if len(own) > 5 || p.State != Ready {
					t.Errorf("editing %s ran %v and left the place %s", b, tasks, p.State)
				}
			}
		})
		t.Run(string(kind)+": tasks are retried, and a visitor's failure stops nothing", func(t *testing.T) {
			for name, state := range m.States {
				if state.Type == "Task" && len(state.Retry) == 0 {
					t.Errorf("%s is not retried", name)
				}
				if strings.HasPrefix(name, "Visit") && (len(state.Catch) != 1 || state.Catch[0].Next != state.Next) {
					t.Errorf("a failure of %s does not go on to %s", name, state.Next)
				}
			}
		})
	}
}
