package deploytest

import (
	"encoding/json"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var quotedName = regexp.MustCompile("`(\\w+)`")

// rows returns the names in the first column of the tables under a heading.
func rows(t *testing.T, file, heading string) (found []string) {
	t.Helper()
	_, section, _ := strings.Cut(read(t, file), "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for line := range strings.Lines(section) {
		if row, isRow := strings.CutPrefix(line, "|"); isRow {
			first, _, _ := strings.Cut(row, "|")
			for _, match := range quotedName.FindAllStringSubmatch(first, -1) {
				found = append(found, match[1])
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestTheGuideHasEveryParameter(t *testing.T) {
	if diff := cmp.Diff(names(resolve(t, required).Params), rows(t, "docs/deploy.md", "Parameters")); diff != "" {
		t.Errorf("-template +docs/deploy.md:\n%s", diff)
	}
}

func TestTheRunbookHasEveryAlarm(t *testing.T) {
	if diff := cmp.Diff(names(all(t, resolve(t, required), "CloudWatch::Alarm")), rows(t, "docs/operations.md", "Alarms")); diff != "" {
		t.Errorf("-template +docs/operations.md:\n%s", diff)
	}
}

func TestAlarmsWatchWhatCanFailAndTellSomeone(t *testing.T) {
	resolved, emitted, watched := resolve(t, required), emittedMetrics(t), map[string]bool{}
	for _, alarm := range all(t, resolved, "CloudWatch::Alarm") {
		alarm.want(t, "AlarmActions.0", resolved.Refs["AlarmTopic"])
		watched[alarm.get("MetricName")+" of "+alarm.get("Dimensions.0.Value")] = true
		if alarm.get("Namespace") == "Tiffin" {
			alarm.want(t, "Dimensions", "[map[Name:Stack Value:"+longestName+"]]")
			if !emitted[alarm.get("MetricName")] {
				t.Errorf("%s watches a metric that no code writes", alarm.ID)
			}
		}
	}
	wanted := []string{"5xx of " + resolved.Refs["Api"], "OutboxAge of " + longestName, "LeaderboardAge of " + longestName}
	for _, queue := range resolved.Queues {
		if isDead(queue) {
			wanted = append(wanted, "ApproximateNumberOfMessagesVisible of "+queue.Name)
		}
	}
	for _, machine := range resolved.Machines {
		wanted = append(wanted, "ExecutionsFailed of "+machine.ARN, "ExecutionsTimedOut of "+machine.ARN)
	}
	for _, want := range wanted {
		if !watched[want] {
			t.Errorf("no alarm watches %s", want)
		}
	}
}

func TestTheDashboardAndTheManualHaveEveryMetric(t *testing.T) {
	body := all(t, resolve(t, required), "CloudWatch::Dashboard")["Dashboard"].get("DashboardBody")
	must(t, json.Unmarshal([]byte(body), new(any)))
	emitted := names(emittedMetrics(t))
	for _, metric := range emitted {
		if !strings.Contains(body, `"`+metric) {
			t.Errorf("the dashboard lacks %s", metric)
		}
	}
	if diff := cmp.Diff(emitted, rows(t, "docs/operations.md", "Metrics")); diff != "" {
		t.Errorf("-code +docs/operations.md:\n%s", diff)
	}
}

var metricCall = regexp.MustCompile(`metrics\.(?:Count|Seconds)\([^"\n]*"(\w+)"`)

func emittedMetrics(t *testing.T) map[string]bool {
	t.Helper()
	emitted := map[string]bool{}
	for _, folder := range []string{"shared", "functions"} {
		for _, match := range metricCall.FindAllStringSubmatch(source(t, folder), -1) {
			emitted[match[1]] = true
		}
	}
	return emitted
}

// source returns all the Go code under a folder, without its tests.
func source(t *testing.T, folder string) string {
	t.Helper()
	var code strings.Builder
	must(t, fs.WalkDir(os.DirFS(root), folder, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".go") && !strings.HasSuffix(path, "_test.go") {
			code.WriteString(read(t, path))
		}
		return err
	}))
	return code.String()
}
