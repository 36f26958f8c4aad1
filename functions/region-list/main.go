// Command region-list lists regions, without their boundaries.
package main

import (
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/region"
)

func main() {
	env := boot.Load()
	h := handler{region.NewCatalog(dynamo.New(env))}
	anyone := append(httpapi.Staff("couriers", "stats", "events", "places"), "courier", "partner")
	httpapi.Start(env, httpapi.Route{Key: "GET /v1/regions", Scopes: anyone, Handle: h.list})
}
