package feed

import "tiffin/shared/courier/event"

func init() {
	register(Type{
		Name:     event.Congratulated,
		Audience: toAddressee{},
		Timing:   patient{},
		Payload:  noData{},
		Once:     func(c Circumstances) []string { return []string{c.Item} },
		Wording: Wording{
			English: Phrase{Other: "{{.Name}} congratulates you"},
			Russian: Phrase{Other: "{{.Name}} поздравляет вас"},
		},
	})
}
