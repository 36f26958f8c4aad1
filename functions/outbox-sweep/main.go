// Command outbox-sweep carries out the side effects that their writers did not.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/queue"
	"tiffin/shared/platform/schedule"
)

func main() {
	env := boot.Load()
	box := outbox.New(dynamo.New(env), outbox.Effects{
		"feed-event":   queue.New(env, "FEED_QUEUE").Deliver,
		"courier-task": queue.New(env, "COURIER_QUEUE").Deliver,
	})
	lambda.Start(schedule.Handle(env, func(ctx context.Context, _ schedule.Event) (int, error) {
		return box.Sweep(ctx)
	}))
}
