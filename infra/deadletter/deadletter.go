// Package deadletter reads a stack's dead-letter queues, and moves their messages back.
//
// It finds them by the template's names: those of the queue STACK_feed are in STACK_feed_dead.
package deadletter

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sqs"
	"github.com/aws/aws-sdk-go-v2/service/sqs/types"
)

const (
	suffix      = "_dead"
	batchSize   = 10
	hideSeconds = 60
	waitSeconds = 1 // without a wait, SQS asks only some of its servers
)

// counts includes the letters that somebody is looking at.
var counts = []types.QueueAttributeName{
	types.QueueAttributeNameApproximateNumberOfMessages, types.QueueAttributeNameApproximateNumberOfMessagesNotVisible,
}

// ErrNoSource says that a queue's dead letters came from no queue.
var ErrNoSource = errors.New("these are failed runs of schedules, which have no queue to go back to")

// Queue is a dead-letter queue.
type Queue struct {
	Name   string // without the stack's, as in "feed"
	Count  int    // approximately
	client *sqs.Client
	url    string
	source string // empty if there is none
}

// Letter is a message that could not be handled.
type Letter struct {
	ID   string
	Sent time.Time
	Body string
}

// Queues returns a stack's dead-letter queues, by name.
func Queues(ctx context.Context, config aws.Config, stack string) (queues []Queue, err error) {
	client, prefix := sqs.NewFromConfig(config), stack+"_"
	listed, err := client.ListQueues(ctx, &sqs.ListQueuesInput{QueueNamePrefix: &prefix})
	if err != nil {
		return nil, err
	}
	for _, url := range listed.QueueUrls {
		source, dead := strings.CutSuffix(url, suffix)
		if !dead {
			continue
		}
		out, err := client.GetQueueAttributes(ctx, &sqs.GetQueueAttributesInput{QueueUrl: &url, AttributeNames: counts})
		if err != nil {
			return nil, err
		}
		q := Queue{Name: strings.TrimPrefix(path.Base(source), prefix), client: client, url: url}
		for _, count := range counts {
			n, _ := strconv.Atoi(out.Attributes[string(count)]) // absent is none
			q.Count += n
		}
		if slices.Contains(listed.QueueUrls, source) {
			q.source = source
		}
		queues = append(queues, q)
	}
	if len(queues) == 0 {
		return nil, fmt.Errorf("the region %s has no queues of a stack named %s", config.Region, stack)
	}
	slices.SortFunc(queues, func(a, b Queue) int { return strings.Compare(a.Name, b.Name) })
	return queues, nil
}

// Peek returns up to limit letters, and leaves them in the queue.
func (q Queue) Peek(ctx context.Context, limit int) (letters []Letter, err error) {
	var handles []*string
	err = q.receive(ctx, limit, func(m types.Message) error {
		sent, _ := strconv.ParseInt(m.Attributes[string(types.MessageSystemAttributeNameSentTimestamp)], 10, 64)
		letters = append(letters, Letter{aws.ToString(m.MessageId), time.UnixMilli(sent).UTC(), aws.ToString(m.Body)})
		handles = append(handles, m.ReceiptHandle)
		return nil
	})
	for _, handle := range handles {
		if err == nil { // otherwise they show again by themselves
			_, err = q.client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{QueueUrl: &q.url, ReceiptHandle: handle})
		}
	}
	return letters, err
}

// Redrive moves letters back to their queue. It takes no more than were counted, since
// one that is still bad returns at once. If it is stopped, a letter may go twice; none is lost.
func (q Queue) Redrive(ctx context.Context) (moved int, err error) {
	if q.source == "" {
		return 0, ErrNoSource
	}
	err = q.receive(ctx, q.Count, func(m types.Message) error {
		if _, err := q.client.SendMessage(ctx, &sqs.SendMessageInput{QueueUrl: &q.source, MessageBody: m.Body}); err != nil {
			return err
		}
		moved++
		_, err := q.client.DeleteMessage(ctx, &sqs.DeleteMessageInput{QueueUrl: &q.url, ReceiptHandle: m.ReceiptHandle})
		return err
	})
	return moved, err
}

func (q Queue) receive(ctx context.Context, limit int, take func(types.Message) error) error {
	for limit > 0 {
		out, err := q.client.ReceiveMessage(ctx, &sqs.ReceiveMessageInput{
			QueueUrl: &q.url, MaxNumberOfMessages: int32(min(limit, batchSize)), VisibilityTimeout: hideSeconds, WaitTimeSeconds: waitSeconds,
			MessageSystemAttributeNames: []types.MessageSystemAttributeName{types.MessageSystemAttributeNameSentTimestamp},
		})
		if err != nil || len(out.Messages) == 0 {
			return err
		}
		for _, message := range out.Messages {
			if err := take(message); err != nil {
				return err
			}
		}
		limit -= len(out.Messages)
	}
	return nil
}
