package deploytest

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
)

func TestAlarmsWatchWhatCanFailAndTellSomeone(t *testing.T) {
	resolved, emitted, watched := resolve(t, required), emittedMetrics(t), map[string]bool{}
	for _, alarm := range all(t, resolved, "CloudWatch::Alarm") {
		alarm.want(t, "AlarmActions.0", resolved.Refs["AlarmTopic"])
		watched[alarm.get("MetricName")+" of "+alarm.get("Dimensions.0.Value")] = true
		for i := 0; alarm.get(fmt.Sprint("Metrics.", i)) != ""; i++ { // those of an expression
			metric := fmt.Sprint("Metrics.", i, ".MetricStat.Metric.")
			watched[alarm.get(metric+"MetricName")+" of "+alarm.get(metric+"Dimensions.0.Value")] = true
		}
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
		} else {
			wanted = append(wanted, "ApproximateAgeOfOldestMessage of "+queue.Name)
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

func TestTheDashboardHasEveryMetric(t *testing.T) {
	body := all(t, resolve(t, required), "CloudWatch::Dashboard")["Dashboard"].get("DashboardBody")
	must(t, json.Unmarshal([]byte(body), new(any)))
	for metric := range emittedMetrics(t) {
		if !strings.Contains(body, `"`+metric) {
			t.Errorf("the dashboard lacks %s", metric)
		}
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
