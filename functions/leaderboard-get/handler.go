package main

import (
	"context"

	"tiffin/shared/courier"
	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/httpapi"
)

func serve(read func(context.Context, profile.Identity, leaderboard.Query) (leaderboard.Board, error)) courier.Handler {
	return func(ctx context.Context, r *httpapi.Request, who profile.Identity) (httpapi.Reply, error) {
		query := leaderboard.Query{
			Region: r.Query.Get("region"),
			Window: leaderboard.Window{Top: r.Int("top", 10, 0, 50), Around: r.Int("around", 2, 0, 10)},
		}
		if text := r.Query.Get("week"); text != "" && query.Week.UnmarshalText([]byte(text)) != nil {
			r.Reject("week", "bad_week", "week must be %s.", query.Week.Describe())
		}
		if err := r.Err(); err != nil {
			return httpapi.Reply{}, err
		}
		board, err := read(ctx, who, query)
		return httpapi.OK(board), err
	}
}
