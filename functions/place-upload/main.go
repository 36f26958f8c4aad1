// Command place-upload gives out URLs for photos, documents and large blocks.
package main

import (
	"tiffin/shared/place"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	h := handler{blob.New(env)}
	httpapi.Start(env, httpapi.Route{Key: "POST /v1/uploads", Scopes: place.Scopes, Handle: h.issue})
}
