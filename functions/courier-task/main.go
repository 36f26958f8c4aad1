// Command courier-task finishes what follows from a change of profile, such as erasure.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/courier/account"
	"tiffin/shared/courier/event"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/queue"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	box := outbox.New(db, outbox.Effects{event.OutboxKind: queue.New(env, "FEED_QUEUE").Deliver})
	lambda.Start(queue.Consume(env, queue.New(env, "COURIER_DEAD_LETTERS"), account.NewWorker(db, box).Do))
}
