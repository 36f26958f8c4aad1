// Command region-get gives one region with its boundary.
package main

import (
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/region/atlas"
)

func main() {
	env := boot.Load()
	h := handler{atlas.New(dynamo.New(env), blob.New(env))}
	httpapi.Start(env, httpapi.Route{Key: "GET /v1/regions/{id}", Scopes: append(httpapi.Staff("places"), "partner"), Handle: h.get})
}
