package main

import (
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"tiffin/infra/local/localtest"
)

func TestAMalformedEventIsListedAndReturnsAfterARedrive(t *testing.T) {
	stack := localtest.Start(t, nil)
	dlq := func(args ...string) (string, error) {
		var out strings.Builder
		command, err := newParser(t.Context(), &terminal{results: &out, progress: &out}).Parse(append([]string{"dlq", args[0], "--api", stack.URL}, args[1:]...))
		if err == nil {
			err = command.Run()
		}
		stack.Settle(t)
		return strings.Join(strings.Fields(out.String()), " "), err
	}
	event := &sqs.SendMessageInput{QueueUrl: aws.String(stack.Cloud.Template.Outputs["FeedQueueUrl"]), MessageBody: aws.String("not\u009bJSON")}
	if _, err := stack.Cloud.SQS.SendMessage(t.Context(), event); err != nil {
		t.Fatal(err)
	}
	stack.Settle(t)
	for _, step := range []struct{ args, want string }{
		{"list", "feed 1 import 0"},
		{"list feed", "not JSON Showing 1 of 1."},
		{"redrive feed", "Moved 1 back to feed."},
		{"list", "feed 1"},
	} {
		if got, err := dlq(strings.Fields(step.args)...); err != nil || !strings.Contains(got, step.want) {
			t.Errorf("dlq %s: %q, %v; want %q", step.args, got, err, step.want)
		}
	}
	if _, err := dlq("redrive", "fed"); err == nil || !strings.Contains(err.Error(), "feed, import") {
		t.Errorf("a wrong name gave %v", err)
	}
}
