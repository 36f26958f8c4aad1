// Command place-get gives a place with its blocks and its timeline.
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
	httpapi.Start(env, httpapi.Route{Key: "GET /v1/places/{id}", Scopes: place.Scopes, Handle: h.get})
}
