// Command place-describe-dish suggests a description for a dish.
package main

import (
	"tiffin/shared/place"
	"tiffin/shared/place/dish"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	store := place.NewStore(dynamo.New(env))
	h := handler{store, dish.New(env, store.Bucket)}
	httpapi.Start(env, httpapi.Route{Key: "POST /v1/places/{id}/dish-descriptions", Scopes: place.Scopes, Handle: h.suggest})
}
