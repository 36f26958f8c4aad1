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
			English: Phrase{One: "{{.Name}} delivered {{.Count}} order", Other: "{{.Name}} delivered {{.Count}} orders"},
			Russian: Phrase{
				One:  "{{.Name}}: уже {{.Count}} заказ",
				Few:  "{{.Name}}: уже {{.Count}} заказа",
				Many: "{{.Name}}: уже {{.Count}} заказов",
			},
		},
	})
}
