// Package trigger invokes functions when AWS would of its own accord: for the
// messages of a queue, and on a schedule.
package trigger

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"

	"tiffin/infra/local/cloud"
	"tiffin/infra/local/front"
	"tiffin/infra/local/lambda"
	"tiffin/infra/local/template"
)

const (
	defaultConcurrency = 4
	// heldSeconds hides a message for as long as its invocation may wait and run.
	// One that fails is then given back early.
	heldSeconds = 12 * 60 * 60
	// recheck is how often to look for a hidden message that has become visible,
	// which the emulator does not announce.
	recheck = 200 * time.Millisecond
)

// Poller is an SQS event source mapping.
type Poller struct {
	Cloud    *cloud.Cloud
	Queue    template.Queue
	Mapping  template.Mapping
	Function *lambda.Function
	Log      *slog.Logger
}

// Run feeds the function until ctx ends. While the queue is empty it does nothing at all.
func (p Poller) Run(ctx context.Context) {
	var batches sync.WaitGroup
	defer batches.Wait()
	slots := make(chan struct{}, cmp.Or(p.Mapping.Concurrency, defaultConcurrency))
	for ctx.Err() == nil {
		slots <- struct{}{}
		batch, err := p.receive(ctx)
		p.report(ctx, err)
		if len(batch) == 0 {
			<-slots
			p.awaitMessage(ctx)
			continue
		}
		batches.Go(func() {
			defer func() { <-slots }()
			p.conclude(ctx, batch, p.deliver(ctx, batch))
		})
	}
}

func (p Poller) awaitMessage(ctx context.Context) {
	var later <-chan time.Time
	if depth, err := p.Cloud.Depth(ctx, p.Queue.URL); err != nil || depth.Total() > 0 {
		later = time.After(recheck)
	}
	select {
	case <-p.Cloud.Front.Watch(p.Queue.Name):
	case <-later:
	case <-ctx.Done():
	}
}

func (p Poller) receive(ctx context.Context) (batch []events.SQSMessage, err error) {
	for len(batch) < p.Mapping.BatchSize {
		out, err := p.Cloud.SQS.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
			QueueUrl: &p.Queue.URL, MaxNumberOfMessages: int32(min(10, p.Mapping.BatchSize-len(batch))), VisibilityTimeout: heldSeconds,
			MessageAttributeNames: []string{"All"}, MessageSystemAttributeNames: []types.MessageSystemAttributeName{"All"},
		})
		if err != nil || len(out.Messages) == 0 {
			return batch, err
		}
		for _, message := range out.Messages {
			batch = append(batch, p.record(message))
		}
	}
	return batch, nil
}

func (p Poller) record(m types.Message) events.SQSMessage {
	attributes := map[string]events.SQSMessageAttribute{}
	for name, a := range m.MessageAttributes {
		attributes[name] = events.SQSMessageAttribute{DataType: aws.ToString(a.DataType), StringValue: a.StringValue, BinaryValue: a.BinaryValue}
	}
	return events.SQSMessage{
		MessageId: *m.MessageId, ReceiptHandle: *m.ReceiptHandle, Body: *m.Body, Md5OfBody: *m.MD5OfBody,
		Attributes: m.Attributes, MessageAttributes: attributes,
		EventSource: "aws:sqs", EventSourceARN: p.Queue.ARN, AWSRegion: template.Region,
	}
}

// deliver invokes the function on a batch and on any duplicates that the faults
// call for. It returns the IDs of the messages that failed in some delivery.
func (p Poller) deliver(ctx context.Context, batch []events.SQSMessage) (failed []string) {
	var during, after []events.SQSMessage
	for _, message := range batch {
		if twice, overlapping := p.Cloud.Faults.Duplicate(); overlapping {
			during = append(during, message)
		} else if twice {
			after = append(after, message)
		}
	}
	overlap := make(chan []string)
	go func() { overlap <- p.invoke(ctx, during) }()
	return slices.Concat(p.invoke(ctx, batch), <-overlap, p.invoke(ctx, after))
}

func (p Poller) invoke(ctx context.Context, batch []events.SQSMessage) (failed []string) {
	if len(batch) == 0 {
		return nil
	}
	var all []string
	for _, message := range batch {
		all = append(all, message.MessageId)
	}
	payload, err := json.Marshal(events.SQSEvent{Records: batch})
	if err != nil {
		return all
	}
	if half := len(batch) / 2; len(payload) > lambda.MaxPayload && half > 0 {
		return append(p.invoke(ctx, batch[:half]), p.invoke(ctx, batch[half:])...)
	}
	result, err := p.Function.Invoke(ctx, payload)
	var response events.SQSEventResponse
	if err != nil || p.Mapping.ReportsFailures && json.Unmarshal(result, &response) != nil {
		return all
	}
	for _, failure := range response.BatchItemFailures {
		if !slices.Contains(all, failure.ItemIdentifier) { // Lambda then fails the whole batch
			return all
		}
		failed = append(failed, failure.ItemIdentifier)
	}
	return failed
}

// conclude deletes the messages that were handled, and lets the others come again.
func (p Poller) conclude(ctx context.Context, batch []events.SQSMessage, failed []string) {
	for _, message := range batch {
		var err error
		switch deferred := p.Cloud.Front.Deferred(message.ReceiptHandle); {
		case !slices.Contains(failed, message.MessageId):
			_, err = p.Cloud.SQS.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: &p.Queue.URL, ReceiptHandle: &message.ReceiptHandle})
		case !deferred:
			_, err = p.Cloud.SQS.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{
				QueueUrl: &p.Queue.URL, ReceiptHandle: &message.ReceiptHandle, VisibilityTimeout: front.MaxWaitSeconds,
			})
		}
		p.report(ctx, err)
	}
}

func (p Poller) report(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		p.Log.Error("polling failed", "queue", p.Queue.ID, "error", err)
	}
}
