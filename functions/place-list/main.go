// Command place-list lists places, and reports how far they have come.
package main

import (
	"tiffin/shared/place"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	h := handler{place.NewStore(dynamo.New(env))}
	httpapi.Start(env,
		httpapi.Route{Key: "GET /v1/places", Scopes: place.Scopes, Handle: h.list},
		httpapi.Route{Key: "GET /v1/reports/funnel", Scopes: httpapi.Staff("places"), Handle: h.funnel},
	)
}
