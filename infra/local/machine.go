package local

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sfn"

	"tiffin/infra/local/asl"
	"tiffin/infra/local/emulator"
	"tiffin/infra/local/front"
	"tiffin/infra/local/lambda"
	"tiffin/infra/local/policy"
	"tiffin/infra/local/template"
)

var errStateTooLarge = fmt.Errorf("States.DataLimitExceeded: a task's input and result have at most %d bytes each", front.MaxStateBytes)

// addMachine creates a state machine. Each function that it invokes gets a name
// that only this machine uses, which is how a task is known to be this machine's.
func (s *Stack) addMachine(ctx context.Context, dir string, m template.Machine) error {
	source, err := os.ReadFile(filepath.Join(dir, m.DefinitionFile))
	if err != nil {
		return err
	}
	definition, err := asl.Prepare(source, m.Substitutions, func(name string) (string, error) {
		i := slices.IndexFunc(s.functions, func(f *lambda.Function) bool { return name == f.ARN || name == f.Name })
		if i < 0 {
			return "", fmt.Errorf("%s is no function of the template", name)
		}
		alias := m.Name + "-" + s.functions[i].ID
		s.onClose(emulator.Serve(alias, s.task(m, s.functions[i])))
		return alias, nil
	})
	if err != nil {
		return err
	}
	_, err = s.states.CreateStateMachine(ctx, &sfn.CreateStateMachineInput{
		Name: &m.Name, Definition: &definition, RoleArn: aws.String("arn:aws:iam::" + template.Account + ":role/" + m.Name),
	})
	return err
}

func (s *Stack) task(m template.Machine, f *lambda.Function) emulator.Task {
	need := policy.Need("lambda:InvokeFunction", f.ARN)
	return func(ctx context.Context, input []byte) (result []byte, err error) {
		if !m.Policy.Allows(need) {
			s.log.Error("ACCESS DENIED by the template's policy", "caller", m.ID, "action", need.Action, "resource", f.ARN)
			return nil, errors.New("AccessDeniedException: " + m.ID + " may not invoke " + f.ID)
		}
		if len(input) <= front.MaxStateBytes {
			result, err = f.Invoke(ctx, input)
		}
		if max(len(input), len(result)) > front.MaxStateBytes {
			result, err = nil, errStateTooLarge
		}
		if err != nil { // the emulator's history does not list tasks
			s.log.Warn("task failed", "machine", m.ID, "function", f.Folder, "error", err)
		}
		return result, err
	}
}
