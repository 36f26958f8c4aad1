// Command push-device registers the FCM tokens of a courier's phones.
package main

import (
	"tiffin/shared/courier/device"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	profiles := profile.NewStore(db)
	h := handler{profiles, device.NewStore(db, profiles)}
	httpapi.Start(env, h.routes()...)
}
