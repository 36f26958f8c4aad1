// Command leaderboard-schedule requests the daily rebuild, and wakes a rebuild that stopped.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/courier/leaderboard/rebuild"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/queue"
	"tiffin/shared/platform/schedule"
)

func main() {
	env := boot.Load()
	desk := rebuild.NewDesk(dynamo.New(env), queue.New(env, "REBUILD_QUEUE"))
	lambda.Start(schedule.Handle(env, func(ctx context.Context, tick schedule.Event) (int, error) {
		if tick.Job == "daily" {
			weeks, err := desk.RequestDue(ctx, tick.At)
			return len(weeks), err
		}
		return desk.Revive(ctx)
	}))
}
