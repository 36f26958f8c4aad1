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
			English: Phrase{One: "{name} now has {count} friend", Other: "{name} now has {count} friends"},
			Russian: Phrase{
				One:  "{name}: уже {count} друг",
				Few:  "{name}: уже {count} друга",
				Many: "{name}: уже {count} друзей",
			},
		},
	})
}
