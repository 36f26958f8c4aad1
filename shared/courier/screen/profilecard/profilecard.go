// Package profilecard draws a courier's profile page.
package profilecard

import (
	"net/http"
	"net/url"

	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/link"
	"tiffin/shared/courier/page"
	"tiffin/shared/courier/privacy"
	"tiffin/shared/courier/screen"
	"tiffin/shared/courier/screen/div"
)

var (
	modes = map[privacy.Mode]screen.Phrase{
		privacy.Anonymous: {English: "You are anonymous: only you see this page", Russian: "Вы анонимны: эту страницу видите только вы"},
		privacy.Open:      {English: "Your profile is open to all couriers", Russian: "Ваш профиль открыт всем курьерам"},
		privacy.Closed:    {English: "Only friends see your results", Russian: "Ваши результаты видят только друзья"},
	}
	areFriends = screen.Phrase{English: "You are friends", Russian: "Вы друзья"}
	asksYou    = screen.Phrase{English: "Asks to follow you", Russian: "Хочет подписаться на вас"}
	youAsked   = screen.Phrase{English: "You have asked to follow", Russian: "Заявка отправлена"}
	youFollow  = screen.Phrase{English: "You follow this courier", Russian: "Вы подписаны"}
	followsYou = screen.Phrase{English: "Follows you", Russian: "Среди ваших подписчиков"}

	follow     = screen.Phrase{English: "Follow", Russian: "Подписаться"}
	followBack = screen.Phrase{English: "Follow back", Russian: "Подписаться в ответ"}
	ask        = screen.Phrase{English: "Ask to follow", Russian: "Отправить заявку"}
	withdraw   = screen.Phrase{English: "Withdraw request", Russian: "Отозвать заявку"}
	unfollow   = screen.Phrase{English: "Unfollow", Russian: "Отписаться"}
	approve    = screen.Phrase{English: "Approve", Russian: "Принять"}
	decline    = screen.Phrase{English: "Decline", Russian: "Отклонить"}
	block      = screen.Phrase{English: "Block", Russian: "Заблокировать"}
	copyLink   = screen.Phrase{English: "Copy link", Russian: "Скопировать ссылку"}

	friendCount    = screen.Phrase{English: "Friends", Russian: "Друзья"}
	followerCount  = screen.Phrase{English: "Followers", Russian: "Подписчики"}
	followingCount = screen.Phrase{English: "Following", Russian: "Подписки"}
	weekOrders     = screen.Phrase{English: "Orders in the week", Russian: "Заказы за неделю"}
	weekPosition   = screen.Phrase{English: "Place in the region", Russian: "Место в регионе"}
	allOrders      = screen.Phrase{English: "All orders", Russian: "Все заказы"}
	level          = screen.Phrase{English: "Level", Russian: "Уровень"}
	referrals      = screen.Phrase{English: "Referrals", Russian: "Приглашения"}

	closed      = screen.Phrase{English: "This profile is closed", Russian: "Это закрытый профиль"}
	closedHint  = screen.Phrase{English: "You will see the results once you follow each other.", Russian: "Результаты откроются, когда вы подпишетесь друг на друга."}
	noStats     = screen.Phrase{English: "No results yet", Russian: "Результатов пока нет"}
	noStatsHint = screen.Phrase{English: "They appear after the first deliveries.", Russian: "Они появятся после первых доставок."}
	omitted     = screen.Phrase{English: "Some figures are unavailable right now.", Russian: "Часть данных сейчас недоступна."}
)

type card struct {
	screen.Kit
	page.Page
}

// New returns the card of a page.
func New(links link.Scheme, p page.Page) div.Card {
	c := card{screen.Kit{Links: links, Locale: p.Locale}, p}
	return screen.Card("profile", c.head(), c.buttons(), c.counts(), c.stats(), c.footer())
}

func (c card) head() div.Div {
	lines := []div.Div{screen.Title(c.Name(c.Card))}
	if c.Nick != "" {
		nick := screen.Body("@" + string(c.Nick))
		nick.Color, nick.Actions = screen.Accent, div.Open("open_telegram", "https://t.me/"+url.PathEscape(string(c.Nick)))
		lines = append(lines, nick)
	}
	if standing, ok := c.standing(); ok {
		lines = append(lines, screen.Caption(c.Say(standing)))
	}
	beside := screen.Column(lines...)
	beside.Width, beside.Margins = div.Stretch, div.Edges{Left: 16}
	head := screen.Row(screen.Avatar(c.Card, 72), beside)
	head.Margins = div.Edges{Bottom: screen.Gap}
	return head
}

// standing is the one thing most worth saying of how the two couriers stand.
func (c card) standing() (screen.Phrase, bool) {
	switch r := c.Relation; {
	case c.Own:
		return modes[c.Privacy], true
	case r.Friend:
		return areFriends, true
	case r.Follower == friends.Pending:
		return asksYou, true
	case r.Following == friends.Pending:
		return youAsked, true
	case r.Following == friends.Accepted:
		return youFollow, true
	default:
		return followsYou, r.Follower == friends.Accepted
	}
}

func (c card) button(e screen.Emphasis, label screen.Phrase, logID, method, list string) div.Div {
	return screen.Button(e, c.Say(label), c.Send(logID, method, "/v1/me/"+list+"/"+c.ID.String()))
}

func (c card) buttons() div.Div {
	if c.Own {
		return nil
	}
	var buttons []div.Div
	if c.Relation.Follower == friends.Pending {
		buttons = append(buttons,
			c.button(screen.Primary, approve, "approve", http.MethodPut, "followers"),
			c.button(screen.Plain, decline, "decline", http.MethodDelete, "followers"))
	}
	return screen.Buttons(append(buttons, c.followButton())...)
}

func (c card) followButton() div.Div {
	switch r := c.Relation; {
	case r.Following == friends.Accepted:
		return c.button(screen.Plain, unfollow, "unfollow", http.MethodDelete, "following")
	case r.Following == friends.Pending:
		return c.button(screen.Plain, withdraw, "withdraw", http.MethodDelete, "following")
	case r.Follower != friends.None:
		return c.button(screen.Primary, followBack, "follow", http.MethodPut, "following")
	case c.Privacy == privacy.Closed:
		return c.button(screen.Primary, ask, "follow", http.MethodPut, "following")
	default:
		return c.button(screen.Primary, follow, "follow", http.MethodPut, "following")
	}
}

func (c card) counts() div.Div {
	if c.Counts == nil {
		return nil
	}
	count := func(n int, label screen.Phrase, list friends.List) div.Div {
		var tap []div.Action
		if c.Own { // nobody else's lists can be read
			tap = c.Show("open_relations", "/v1/me/relations", url.Values{"kind": {string(list)}})
		}
		return screen.Figure(c.Number(n), c.Say(label), tap)
	}
	return screen.Panel(
		count(c.Counts.Friends, friendCount, friends.Friends),
		count(c.Counts.Followers, followerCount, friends.Followers),
		count(c.Counts.Following, followingCount, friends.Following))
}

func (c card) stats() div.Div {
	s := c.Stats
	switch {
	case s == nil:
		return screen.Empty(c.Say(closed), c.Say(closedHint))
	case *s == page.Stats{} && len(c.Omitted) == 0:
		return screen.Empty(c.Say(noStats), c.Say(noStatsHint))
	}
	var week, career []div.Div
	if s.Week != nil {
		week = append(week,
			screen.Figure(c.Number(s.Week.Orders), c.Say(weekOrders), nil),
			screen.Figure(c.Number(s.Week.Position), c.Say(weekPosition), div.Open("open_leaderboard", c.Links.Leaderboard())))
	}
	if s.Orders != nil {
		career = append(career, screen.Figure(c.Number(s.Orders.Total), c.Say(allOrders), nil))
	}
	if s.Motivation != nil {
		career = append(career, screen.Figure(c.Number(s.Motivation.Level), c.Say(level), nil))
	}
	if s.Referrals != nil {
		career = append(career, screen.Figure(c.Number(s.Referrals.Count), c.Say(referrals), nil))
	}
	var note div.Div
	if len(c.Omitted) > 0 {
		note = screen.Centered(screen.Caption(c.Say(omitted)))
	}
	return screen.Column(screen.Panel(week...), screen.Panel(career...), note)
}

func (c card) footer() div.Div {
	var buttons []div.Div
	if c.Privacy != privacy.Anonymous { // whose link would lead others nowhere
		buttons = append(buttons, screen.Button(screen.Plain, c.Say(copyLink), div.Copy("copy_link", c.ShareURL)))
	}
	if !c.Own {
		buttons = append(buttons, c.button(screen.Plain, block, "block", http.MethodPut, "blocks"))
	}
	return screen.Buttons(buttons...)
}
