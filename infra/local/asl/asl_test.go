package asl_test

import (
	"strings"
	"testing"

	"tiffin/infra/local/asl"
)

const task = `"Type":"Task","Resource":"${Step}"`

func prepare(state string) (string, error) {
	source := `{"StartAt":"A","States":{"A":{"Type":"Parallel","Branches":[{"StartAt":"B","States":{"B":{` + state + `}}}]}}}`
	return asl.Prepare([]byte(source), map[string]string{"Step": "arn:aws:lambda:r:0:function:step"}, func(string) (string, error) { return "linked", nil })
}

func TestPrepareLinksTasksAndCutsWaits(t *testing.T) {
	for state, want := range map[string]string{
		task + `,"Parameters":{"id.$":"$.place.id"},"ResultPath":"$.out"`:                                             `"Resource":"arn:aws:lambda:r:0:function:linked"`,
		task + `,"Retry":[{"ErrorEquals":["Lambda.Unknown"]},{"ErrorEquals":["States.ALL"],"IntervalSeconds":30}]`:    `"ErrorEquals":["States.ALL"],"IntervalSeconds":1}`,
		`"Type":"Task","Resource":"arn:aws:states:::lambda:invoke","Parameters":{"FunctionName":"f","Payload.$":"$"}`: `"FunctionName":"linked"`,
		`"Type":"Wait","Seconds":600`: `"Seconds":1,`,
	} {
		if got, err := prepare(state); err != nil || !strings.Contains(got, want) {
			t.Errorf("got %s, %v; want %s in it", got, err, want)
		}
	}
}

func TestPrepareRefusesWhatTheEmulatorGetsWrong(t *testing.T) {
	for state, want := range map[string]string{
		`"Type":"Task","Resource":"${Typo}"`:                                                          "lacks ${Typo}",
		`"Type":"Task","Resource":"arn:aws:states:::sqs:sendMessage"`:                                 "only Lambda tasks",
		`"Type":"Task","Resource":"arn:aws:states:::lambda:invoke","Parameters":{"FunctionName":"f"}`: "Payload",
		`"Type":"Choice","Choices":[{"Not":{"Variable":"$.a[0]","IsNull":true}}]`:                     "not $.a[0]",

		`"Type":"Map"`: "Map",
		`"Type":"Pass","QueryLanguage":"JSONata"`:                     "JSONata",
		`"Type":"Pass","Parameters":{},"ResultPath":"$.a"`:            "loses input",
		task + `,"InputPath":"$.a","ResultPath":"$.b"`:                "loses input",
		task + `,"Parameters":{"a":{"id.$":"$$.Execution.Id"}}`:       "not $$.Execution.Id",
		task + `,"ResultSelector":{"a.$":"States.Format('{}', $.a)"}`: "not States.Format",
		task + `,"Parameters":{"a":[{"id.$":"$.id"}]}`:                "inside an array",
		task + `,"Catch":[{"ErrorEquals":["Own.Error"]}]`:             "never raises Own.Error",
	} {
		if _, err := prepare(state); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", state, err, want)
		}
	}
}
