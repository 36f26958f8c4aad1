package feed

import "tiffin/shared/courier/event"

func init() {
	register(Type{
		Name:     event.FollowRequested,
		Audience: toAddressee{},
		Timing:   patient{},
		Payload:  noData{},
		Once:     perPairAndDay,
		Wording: Wording{
			English: Phrase{Other: "{{.Name}} asks to follow you"},
			Russian: Phrase{Other: "{{.Name}} хочет подписаться на вас"},
		},
	})
}
