// Command region-put creates or changes a region.
package main

import (
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/queue"
	"tiffin/shared/region/atlas"
)

func main() {
	env := boot.Load()
	db, bucket := dynamo.New(env), blob.New(env)
	box := outbox.New(db, outbox.Effects{atlas.ChangeIntent: queue.New(env, "REGION_QUEUE").Deliver})
	h := handler{atlas.New(db, bucket), box, bucket}
	httpapi.Start(env, httpapi.Route{Key: "PUT /v1/regions/{id}", Scopes: httpapi.Staff("places"), Handle: h.put})
}
