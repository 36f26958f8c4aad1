// Command push-dispatch seals waiting pushes into batches and sends them.
package main

import (
	"context"

	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/courier/device"
	"tiffin/shared/courier/profile"
	"tiffin/shared/courier/push"
	"tiffin/shared/courier/push/fcm"
	"tiffin/shared/courier/push/gateway"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/remote"
	"tiffin/shared/platform/schedule"
	"tiffin/shared/platform/secret"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	dispatcher := push.NewDispatcher(db, sender(env, db))
	lambda.Start(schedule.Handle(env, func(ctx context.Context, _ schedule.Event) (int, error) {
		return dispatcher.Run(ctx)
	}))
}

// sender returns nil if the deployment has no way to push.
func sender(env boot.Env, db *dynamo.DB) push.Sender {
	if url := env.Var("PUSH_GATEWAY_URL"); url != "" {
		return gateway.Sender{Service: remote.Service{URL: url, Token: secret.New(env, "PUSH_GATEWAY_SECRET").Value}}
	}
	if key := secret.New(env, "FCM_SECRET"); key.Configured() {
		return fcm.New(env, env.Var("FCM_URL"), key.Value, device.NewStore(db, profile.NewStore(db)))
	}
	return nil
}
