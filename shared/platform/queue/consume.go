package queue

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/aws/aws-lambda-go/events"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/problem"
)

// headroom is kept back from the function's timeout, so that the messages that
// were done are reported as done.
const headroom = 2 * time.Second

// Consume returns a Lambda handler that gives each message, decoded from JSON, to
// handle. A message that fails or panics is reported alone, and comes again.
//
// One that can never succeed, because it is malformed or handle's error is not
// retryable, moves to deadLetters at once instead of using up its tries.
func Consume[T any](env boot.Env, deadLetters Queue, handle func(context.Context, T) error) func(context.Context, events.SQSEvent) (events.SQSEventResponse, error) {
	return func(ctx context.Context, batch events.SQSEvent) (events.SQSEventResponse, error) {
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
				env.Log.WarnContext(ctx, "message will be retried", "messageId", message.MessageId, "error", err)
				response.BatchItemFailures = append(response.BatchItemFailures, events.SQSBatchItemFailure{ItemIdentifier: message.MessageId})
			}
		}
		return response, nil
	}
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
