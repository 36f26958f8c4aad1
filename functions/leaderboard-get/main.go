// Command leaderboard-get serves the regional and friends boards.
package main

import (
	"tiffin/shared/courier"
	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/link"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
	"tiffin/shared/region"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	boards := leaderboard.NewReader(db, profile.NewStore(db))
	h := handler{region.NewCatalog(db), link.From(env)}
	httpapi.Start(env,
		courier.Route("GET /v1/leaderboards/region", h.serve(boards.Region)),
		courier.Route("GET /v1/leaderboards/friends", h.serve(boards.Friends)),
	)
}
