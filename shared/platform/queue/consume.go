package queue

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-sdk-go-v2/service/sqs"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/problem"
)

// headroom is kept back from the function's timeout, so that the messages that
// were done are reported as done.
const headroom = 2 * time.Second

// maxPause, in seconds, is well within the 12 hours for which SQS hides a message.
const maxPause = 2 * 60 * 60

// Consume returns a Lambda handler that gives each message, decoded from JSON, to
// handle. A message that fails or panics is reported alone, and comes again after
// a pause that doubles.
//
// One that can never succeed, because it is malformed or handle's error is not
// retryable, moves to deadLetters at once instead of using up its tries.
func Consume[T any](env boot.Env, deadLetters Queue, handle func(context.Context, T) error) func(context.Context, events.SQSEvent) (events.SQSEventResponse, error) {
	return func(ctx context.Context, batch events.SQSEvent) (events.SQSEventResponse, error) {
		reporting, stop := boot.Sooner(ctx, headroom/2)
		defer stop()
		ctx, cancel := boot.Sooner(ctx, headroom)
		defer cancel()
		response := events.SQSEventResponse{BatchItemFailures: []events.SQSBatchItemFailure{}}
		for _, message := range batch.Records {
			err := consumeOne(ctx, message.Body, handle)
			if err == nil {
				continue
			}
			if failure := problem.From(err); !failure.Kind.Retryable() {
				env.Log.ErrorContext(ctx, "message is a dead letter", "messageId", message.MessageId, "code", failure.Code, "faults", failure.Faults.Codes())
				err = deadLetters.Deliver(ctx, []byte(message.Body))
			}
			if err != nil {
				err = errors.Join(err, retrySooner(reporting, env, deadLetters, message))
				env.Log.WarnContext(ctx, "message will be retried", "messageId", message.MessageId, "error", err)
				response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageId})
			}
		}
		return response, nil
	}
}

// retrySooner replaces the queue's visibility timeout, which is long enough for six
// invocations, with a pause that suits a passing failure.
func retrySooner(ctx context.Context, env boot.Env, deadLetters Queue, message events.SQSMessage) error {
	const doublings = 7
	received, _ := strconv.Atoi(message.Attributes["ApproximateReceiveCount"]) // without it, as the first
	pause := env.Int("RETRY_SECONDS") << min(max(received-1, 0), doublings)
	// The event names its queue by ARN. A dead-letter queue's URL differs only in the name.
	account, _ := path.Split(deadLetters.url)
	name := message.EventSourceARN[strings.LastIndex(message.EventSourceARN, ":")+1:]
	_, err := deadLetters.client.ChangeMessageVisibility(ctx, &sqs.ChangeMessageVisibilityInput{
		QueueUrl: new(account + name), ReceiptHandle: &message.ReceiptHandle, VisibilityTimeout: int32(min(pause, maxPause)),
	})
	return err
}

func consumeOne[T any](ctx context.Context, body string, handle func(context.Context, T) error) (err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fmt.Errorf("panic: %v\n%s", panicked, debug.Stack())
		}
	}()
	var message T
	if err := json.Unmarshal([]byte(body), &message); err != nil {
		return problem.New(problem.Invalid, "malformed_message", "The message is not the JSON that this queue takes.")
	}
	return handle(ctx, message)
}
