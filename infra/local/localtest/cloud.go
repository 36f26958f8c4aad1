// Package localtest gives a test the template's AWS resources ([New]), or the
// whole running system ([Start]). Each call makes its own, so tests may be parallel.
package localtest

import (
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"tiffin/infra/local/cloud"
	"tiffin/infra/local/fault"
	"tiffin/infra/local/front"
	"tiffin/infra/local/meter"
	"tiffin/infra/local/policy"
	"tiffin/shared/platform/boot"
)

// Faults say how often things go wrong. The zero value clears them.
type Faults = fault.Settings

// Cloud is the template's tables, queues, bucket and topics, empty, with no
// function running. If AWS_ENDPOINT_URL_DYNAMODB is set, the tables are there.
type Cloud struct {
	// Env may do anything, is metered, and meets the faults. It has the variables
	// of all functions, a log that discards, and the real clock.
	Env boot.Env

	cloud     *cloud.Cloud
	variables sync.Map
}

// New returns a cloud that lasts as long as the test.
func New(t testing.TB) *Cloud {
	t.Helper()
	discard := slog.New(slog.DiscardHandler)
	made, err := cloud.Start(t.Context(), cloud.Options{
		Template: filepath.Join(Root(t), "template.yaml"), DynamoDBURL: os.Getenv("AWS_ENDPOINT_URL_DYNAMODB"), Log: discard,
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(made.Close)

	c := &Cloud{cloud: made}
	for _, function := range made.Template.Functions {
		for name, value := range function.Variables {
			c.variables.LoadOrStore(name, value)
		}
	}
	config := made.Config(made.Front.Admit("test", policy.Everything))
	config.Retryer = func() aws.Retryer { // as many tries as a function makes, without the waits
		return retry.NewStandard(func(o *retry.StandardOptions) {
			o.MaxAttempts = 4
			o.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return 0, nil })
		})
	}
	c.Env = boot.Env{AWS: config, Lookup: c.lookup, Log: discard, Now: time.Now}
	return c
}

// Root returns the folder that holds go.mod and template.yaml.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test's folder", err)
	return ""
}

func (c *Cloud) lookup(name string) (string, bool) {
	value, set := c.variables.Load(name)
	text, _ := value.(string)
	return text, set
}

// Setenv changes a variable that Env gives.
func (c *Cloud) Setenv(name, value string) { c.variables.Store(name, value) }

// Meter returns what Env has used since the start, or since ResetMeter.
func (c *Cloud) Meter() meter.Reading { return c.cloud.Meter.Reading() }

// ResetMeter sets the meter to zero.
func (c *Cloud) ResetMeter() { c.cloud.Meter.Reset() }

// SetFaults replaces the faults. It panics on a rate outside 0 to 1.
func (c *Cloud) SetFaults(faults Faults) {
	if err := c.cloud.Faults.Set(faults); err != nil {
		panic(err)
	}
}

// CrashAfter acts as if the process died just after its nth successful write from
// now: that write happens but its reply is lost, and every later call fails at once.
// With 0, every call fails from now.
func (c *Cloud) CrashAfter(n int) { c.cloud.Faults.CrashAfter(n) }

// Recover ends CrashAfter, and reports whether the crash came. To try every point
// of some work, raise n until it does not.
func (c *Cloud) Recover() (crashed bool) { return c.cloud.Faults.Recover() }

// Sent returns the mail that was sent and the messages published to topics.
func (c *Cloud) Sent() front.Sent { return c.cloud.Front.Sent() }

// Drain empties the queue that a variable names, and returns the bodies. It waits
// for delayed messages, whose delay is cut to seconds. It is not metered or failed.
func (c *Cloud) Drain(t testing.TB, variable string) []string {
	t.Helper()
	return drain(t, c.cloud, c.Env.Var(variable))
}

func drain(t testing.TB, c *cloud.Cloud, url string) (bodies []string) {
	t.Helper()
	for {
		depth, err := c.Depth(t.Context(), url)
		check(t, err)
		if depth.Visible+depth.Delayed == 0 {
			return bodies
		}
		out, err := c.SQS.ReceiveMessage(t.Context(), &sqs.ReceiveMessageInput{QueueUrl: &url, MaxNumberOfMessages: 10, VisibilityTimeout: 60})
		check(t, err)
		for _, message := range out.Messages {
			bodies = append(bodies, *message.Body)
			_, err := c.SQS.DeleteMessage(t.Context(), &sqs.DeleteMessageInput{QueueUrl: &url, ReceiptHandle: message.ReceiptHandle})
			check(t, err)
		}
		if len(out.Messages) == 0 {
			time.Sleep(50 * time.Millisecond)
		}
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
