package feed

import "strconv"

func init() {
	register(Type{
		Name:          "orders_milestone",
		Outside:       true,
		Audience:      toFriends{},
		Timing:        patient{},
		Payload:       withCount{},
		Once:          func(c Circumstances) []string { return []string{c.Day, strconv.Itoa(c.Data.Count)} },
		Congratulable: true,
		Wording: Wording{
			English: Phrase{One: "{name} delivered {count} order", Other: "{name} delivered {count} orders"},
			Russian: Phrase{
				One:  "{name}: уже {count} заказ",
				Few:  "{name}: уже {count} заказа",
				Many: "{name}: уже {count} заказов",
			},
		},
	})
}
