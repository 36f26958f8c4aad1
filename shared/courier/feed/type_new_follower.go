package feed

import "tiffin/shared/courier/event"

func init() {
	register(Type{
		Name:     event.NewFollower,
		Audience: toAddressee{},
		Timing:   patient{},
		Payload:  noData{},
		Once:     perPairAndDay,
		Wording: Wording{
			English: Phrase{Other: "{name} now follows you"},
			Russian: Phrase{Other: "{name} теперь в ваших подписчиках"},
		},
	})
}
