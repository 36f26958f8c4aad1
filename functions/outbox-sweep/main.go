// Command outbox-sweep carries out the side effects that their writers did not.
package main

import (
	"context"
	"maps"

	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/place"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/queue"
	"tiffin/shared/platform/schedule"
	"tiffin/shared/region/atlas"
)

func main() {
	env := boot.Load()
	effects := outbox.Effects{
		"feed-event":       queue.New(env, "FEED_QUEUE").Deliver,
		"courier-task":     queue.New(env, "COURIER_QUEUE").Deliver,
		atlas.ChangeIntent: queue.New(env, "REGION_QUEUE").Deliver,
	}
	maps.Copy(effects, place.Starts(env))
	maps.Copy(effects, place.Events(env))
	maps.Copy(effects, place.Mail(env))
	box := outbox.New(dynamo.New(env), effects)
	lambda.Start(schedule.Handle(env, func(ctx context.Context, _ schedule.Event) (int, error) {
		return box.Sweep(ctx)
	}))
}
