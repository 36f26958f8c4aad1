// Command feed-mark marks feed items as read, and congratulates.
package main

import (
	"tiffin/shared/courier/event"
	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/queue"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	profiles := profile.NewStore(db)
	box := outbox.New(db, outbox.Effects{event.OutboxKind: queue.New(env, "FEED_QUEUE").Deliver})
	h := handler{profiles, feed.NewStore(db, profiles), box}
	httpapi.Start(env, h.routes()...)
}
