// Package feedcard draws a courier's feed.
package feedcard

import (
	"net/http"
	"net/url"
	"time"

	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/screen"
	"tiffin/shared/courier/screen/div"
)

const path = "/v1/feed"

var (
	title         = screen.Phrase{English: "Feed", Russian: "Лента"}
	markRead      = screen.Phrase{English: "Mark %d as read", Russian: "Прочитать все (%d)"}
	fresh         = screen.Phrase{English: "New · %s", Russian: "Новое · %s"}
	congratulate  = screen.Phrase{English: "Congratulate", Russian: "Поздравить"}
	congratulated = screen.Phrase{English: "✓ Congratulated", Russian: "✓ Вы поздравили"}

	justNow    = screen.Phrase{English: "just now", Russian: "только что"}
	minutesAgo = screen.Phrase{English: "%d min ago", Russian: "%d мин назад"}
	hoursAgo   = screen.Phrase{English: "%d h ago", Russian: "%d ч назад"}
	daysAgo    = screen.Phrase{English: "%d d ago", Russian: "%d дн. назад"}

	empty     = screen.Phrase{English: "No news yet", Russian: "Новостей пока нет"}
	emptyHint = screen.Phrase{English: "Your friends' shifts and achievements appear here.", Russian: "Здесь появятся смены и достижения ваших друзей."}
)

// New returns the card of a page of a feed.
func New(k screen.Kit, page feed.Page, paging screen.Paging, now time.Time) div.Card {
	head := screen.Row(screen.Title(k.Say(title)))
	head.Margins = div.Edges{Bottom: screen.Gap}
	if page.Unread > 0 {
		button := screen.Button(screen.Plain, k.Say(markRead, page.Unread), k.Send("mark_read", http.MethodPost, path+"/read"))
		button.Margins = div.Edges{}
		head.Items = append(head.Items, button)
	}
	parts := []div.Div{head}
	for _, entry := range page.Entries {
		parts = append(parts, row(k, entry, now))
	}
	if len(page.Entries) == 0 && paging.Next == nil {
		parts = append(parts, screen.Empty(k.Say(empty), k.Say(emptyHint)))
	}
	return screen.Card("feed", append(parts, k.More(path, nil, paging))...)
}

func row(k screen.Kit, entry feed.Entry, now time.Time) div.Div {
	when := age(k, now.Sub(entry.OccurredAt))
	if !entry.Read {
		when = k.Say(fresh, when)
	}
	news := screen.Person(entry.Actor, div.Open("open_profile", entry.Link), screen.Body(entry.Text), screen.Caption(when))
	item := screen.Column(news, response(k, entry))
	item.Width = div.Stretch
	return screen.Line(!entry.Read, item)
}

func response(k screen.Kit, entry feed.Entry) div.Div {
	var under div.Text
	switch {
	case entry.Congratulated:
		under = screen.Caption(k.Say(congratulated))
		under.Color = screen.Rise
	case entry.Congratulable:
		under = screen.Button(screen.Primary, k.Say(congratulate), k.Send("congratulate", http.MethodPost, path+"/"+url.PathEscape(entry.ID)+"/congratulations"))
	default:
		return nil
	}
	under.Margins = div.Edges{Top: 6, Bottom: 2, Left: screen.Indent}
	return under
}

// age needs no time zone, and an item lives only a month.
func age(k screen.Kit, d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return k.Say(justNow)
	case d < time.Hour:
		return k.Say(minutesAgo, int(d/time.Minute))
	case d < day:
		return k.Say(hoursAgo, int(d/time.Hour))
	default:
		return k.Say(daysAgo, int(d/day))
	}
}
