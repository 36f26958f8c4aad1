package deploytest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var quotedName = regexp.MustCompile("`(\\w+)`")

func section(t *testing.T, file, heading string) string {
	t.Helper()
	_, text, found := strings.Cut(read(t, file), "\n## "+heading+"\n")
	if !found {
		t.Fatalf("%s has no section %s", file, heading)
	}
	text, _, _ = strings.Cut(text, "\n## ")
	return text
}

// rows returns the names in the first column of the tables under a heading.
func rows(t *testing.T, file, heading string) (found []string) {
	t.Helper()
	for line := range strings.Lines(section(t, file, heading)) {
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

func TestTheManualHasEveryMetric(t *testing.T) {
	if diff := cmp.Diff(names(emittedMetrics(t)), rows(t, "docs/operations.md", "Metrics")); diff != "" {
		t.Errorf("-code +docs/operations.md:\n%s", diff)
	}
}

var logMessage = regexp.MustCompile(`"[a-z ]+"`)

func TestTheRunbookQuotesWhatIsLogged(t *testing.T) {
	code := source(t, "shared")
	for _, message := range logMessage.FindAllString(section(t, "docs/operations.md", "Alarms"), -1) {
		if !strings.Contains(code, message) {
			t.Errorf("nothing logs %s", message)
		}
	}
}
