// Command feed-event turns an event into feed items and waiting pushes.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/push"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/queue"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	pipeline := feed.NewPipeline(db, push.NewOutbox(db))
	lambda.Start(queue.Consume(env, queue.New(env, "FEED_DEAD_LETTERS"), pipeline.Process))
}
