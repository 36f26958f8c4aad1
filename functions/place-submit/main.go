// Command place-submit takes drafts, and edits of one block.
package main

import (
	"tiffin/shared/place"
	"tiffin/shared/place/intake"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	h := handler{intake.New(place.NewStore(dynamo.New(env), place.Starts(env)))}
	httpapi.Start(env,
		httpapi.Route{Key: "POST /v1/places", Scopes: place.Scopes, Handle: h.submit},
		httpapi.Route{Key: "PUT /v1/places/{id}/blocks/{block}", Scopes: place.Scopes, Handle: h.edit},
	)
}
