// Command leaderboard-rebuild builds and publishes the next version of each requested week.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/courier/leaderboard/rebuild"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/queue"
)

func main() {
	env := boot.Load()
	builder := rebuild.NewBuilder(dynamo.New(env), blob.New(env))
	lambda.Start(queue.Consume(env, queue.New(env, "REBUILD_DEAD_LETTERS"), func(ctx context.Context, _ rebuild.Wake) error {
		return builder.Run(ctx)
	}))
}
