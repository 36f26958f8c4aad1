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
			English: Phrase{Other: "{name} asks to follow you"},
			Russian: Phrase{Other: "{name} хочет подписаться на вас"},
		},
	})
}
