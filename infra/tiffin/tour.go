package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"tiffin/infra/client"
	"tiffin/infra/sample"
)

// tour shows a newcomer what the sample city holds, through the public API.
func tour(ctx context.Context, out *terminal, city sample.City) error {
	var board struct {
		Week         string
		Participants int
		Rows         []struct {
			Position, Orders int
			Change           *int
			Profile          struct{ Name string }
			Me, Anonymous    bool
			GapBefore        bool `json:"gap_before"`
		}
	}
	var feed struct{ Items []struct{ Text string } }
	var cafe client.Place
	if err := errors.Join(
		city.Courier.Call(ctx, http.MethodGet, "/v1/leaderboards/region?top=4&around=1", nil, &board),
		city.Courier.Call(ctx, http.MethodGet, "/v1/feed?limit=3", nil, &feed),
		city.Operator.Call(ctx, http.MethodGet, "/v1/places/"+city.Unfinished, nil, &cafe),
	); err != nil {
		return err
	}

	out.section("%s is a made-up city. Its %d couriers in %s, as %s sees them:", sample.Name, board.Participants, board.Week, sample.Guide)
	var rows [][]any
	for _, row := range board.Rows {
		if row.GapBefore {
			rows = append(rows, []any{"…", "", "", ""})
		}
		name, orders, change := row.Profile.Name, fmt.Sprintf("%d orders", row.Orders), ""
		switch {
		case row.Anonymous:
			name, orders = "Anonymous", ""
		case row.Me:
			name += " (me)"
		}
		if row.Change != nil && *row.Change != 0 {
			change = fmt.Sprintf("%+d", *row.Change)
		}
		rows = append(rows, []any{row.Position, name, orders, change})
	}
	out.table(rows)

	out.section("%s's feed:", sample.Guide)
	for _, item := range feed.Items {
		out.line("  %s", item.Text)
	}
	out.section("A place on its way to launch:")
	showPlace(out, cafe)
	out.section("Try it:")
	out.line("  curl -H 'Authorization: Bearer %s' %s/v1/leaderboards/friends", city.Courier.Token, city.Courier.URL)
	return nil
}
