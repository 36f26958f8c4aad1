// Package relationcard draws one of a courier's lists of other couriers.
package relationcard

import (
	"net/http"
	"net/url"

	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/profile"
	"tiffin/shared/courier/screen"
	"tiffin/shared/courier/screen/div"
)

const path = "/v1/me/relations"

var (
	title = screen.Phrase{English: "People", Russian: "Люди"}
	empty = screen.Phrase{English: "Nobody here", Russian: "Здесь никого нет"}
)

// button acts on the courier of its row, at /v1/me/<resource>/<id>.
type button struct {
	emphasis                screen.Emphasis
	label                   screen.Phrase
	logID, method, resource string
}

type tab struct {
	list        friends.List
	name, empty screen.Phrase
	buttons     []button
}

var tabs = []tab{
	{
		list:  friends.Friends,
		name:  screen.Phrase{English: "Friends", Russian: "Друзья"},
		empty: screen.Phrase{English: "Couriers who follow each other are friends.", Russian: "Друзья — это курьеры, подписанные друг на друга."},
	},
	{
		list:    friends.Following,
		name:    screen.Phrase{English: "Following", Russian: "Подписки"},
		empty:   screen.Phrase{English: "Find couriers on the leaderboard or by Telegram nick.", Russian: "Ищите курьеров в рейтинге или по нику в Telegram."},
		buttons: []button{{screen.Plain, screen.Phrase{English: "Unfollow", Russian: "Отписаться"}, "unfollow", http.MethodDelete, "following"}},
	},
	{
		list:    friends.Followers,
		name:    screen.Phrase{English: "Followers", Russian: "Подписчики"},
		empty:   screen.Phrase{English: "Share the link to your profile.", Russian: "Поделитесь ссылкой на свой профиль."},
		buttons: []button{{screen.Plain, screen.Phrase{English: "Remove", Russian: "Удалить"}, "remove_follower", http.MethodDelete, "followers"}},
	},
	{
		list:  friends.Requests,
		name:  screen.Phrase{English: "Requests", Russian: "Заявки"},
		empty: screen.Phrase{English: "While your profile is closed, requests to follow you wait here.", Russian: "Пока ваш профиль закрыт, здесь ждут заявки на подписку."},
		buttons: []button{
			{screen.Primary, screen.Phrase{English: "Approve", Russian: "Принять"}, "approve", http.MethodPut, "followers"},
			{screen.Plain, screen.Phrase{English: "Decline", Russian: "Отклонить"}, "decline", http.MethodDelete, "followers"},
		},
	},
	{
		list:    friends.Blocks,
		name:    screen.Phrase{English: "Blocked", Russian: "Чёрный список"},
		empty:   screen.Phrase{English: "You and a courier you block do not see each other.", Russian: "Вы и заблокированный курьер не видите друг друга."},
		buttons: []button{{screen.Plain, screen.Phrase{English: "Unblock", Russian: "Разблокировать"}, "unblock", http.MethodDelete, "blocks"}},
	},
}

// New returns the card of a page of a list.
func New(k screen.Kit, list friends.List, couriers []profile.Card, paging screen.Paging) div.Card {
	var current tab
	var others []div.Div
	for _, t := range tabs {
		if t.list == list {
			current = t
		}
		others = append(others, screen.Tab(k.Say(t.name), t.list == list, k.Show("open_relations", path, filter(t.list))))
	}
	parts := []div.Div{screen.Title(k.Say(title)), screen.Buttons(others...)}
	for _, courier := range couriers {
		parts = append(parts, current.row(k, courier))
	}
	if len(couriers) == 0 && paging.Next == nil {
		parts = append(parts, screen.Empty(k.Say(empty), k.Say(current.empty)))
	}
	return screen.Card("relations", append(parts, k.More(path, filter(list), paging))...)
}

func filter(list friends.List) url.Values { return url.Values{"kind": {string(list)}} }

func (t tab) row(k screen.Kit, courier profile.Card) div.Div {
	name, visit := screen.Body(k.Name(courier)), k.Visit(courier)
	name.MaxLines = 2
	if t.list == friends.Blocks { // their page is hidden
		visit = nil
	}
	items := []div.Div{screen.Person(courier, visit, name)}
	for _, b := range t.buttons {
		drawn := screen.Button(b.emphasis, k.Say(b.label), k.Send(b.logID, b.method, "/v1/me/"+b.resource+"/"+courier.ID.String()))
		drawn.Margins = div.Edges{Left: 6}
		drawn.Accessibility.Description = div.Literal(k.Say(b.label) + ": " + k.Name(courier))
		items = append(items, drawn)
	}
	return screen.Line(false, items...)
}
