// Command place-act launches, pauses, resumes and archives places.
package main

import (
	"tiffin/shared/place"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	h := handler{place.NewStore(dynamo.New(env), place.Events(env), place.Mail(env))}
	httpapi.Start(env,
		h.route("launch", (*place.Place).Launch),
		h.route("pause", (*place.Place).Pause),
		h.route("resume", (*place.Place).Resume),
		h.route("archive", (*place.Place).Archive),
	)
}
