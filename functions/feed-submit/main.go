// Command feed-submit queues the company's events.
package main

import (
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/queue"
)

func main() {
	env := boot.Load()
	h := handler{queue.New(env, "FEED_QUEUE"), env.Now}
	httpapi.Start(env, httpapi.Route{Key: "POST /v1/events", Scopes: httpapi.Staff("events"), Handle: h.submit})
}
