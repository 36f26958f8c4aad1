package feed

import (
	"strconv"

	"tiffin/shared/courier/event"
)

func init() {
	register(Type{
		Name:          event.FriendsMilestone,
		Audience:      toFriends{},
		Timing:        patient{},
		Payload:       withCount{},
		Once:          func(c Circumstances) []string { return []string{strconv.Itoa(c.Data.Count)} },
		Forever:       true,
		Congratulable: true,
		Wording: Wording{
			English: Phrase{One: "{{.Name}} now has {{.Count}} friend", Other: "{{.Name}} now has {{.Count}} friends"},
			Russian: Phrase{
				One:  "{{.Name}}: уже {{.Count}} друг",
				Few:  "{{.Name}}: уже {{.Count}} друга",
				Many: "{{.Name}}: уже {{.Count}} друзей",
			},
		},
	})
}
