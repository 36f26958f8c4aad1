// Command leaderboard-get serves the regional and friends boards.
package main

import (
	"tiffin/shared/courier"
	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/httpapi"
)

func main() {
	env := boot.Load()
	db := dynamo.New(env)
	boards := leaderboard.NewReader(db, profile.NewStore(db))
	httpapi.Start(env,
		courier.Route("GET /v1/leaderboards/region", serve(boards.Region)),
		courier.Route("GET /v1/leaderboards/friends", serve(boards.Friends)),
	)
}
