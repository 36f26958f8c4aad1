package profile

import (
	"context"
	"iter"
	"regexp"
	"strings"
	"sync"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// nickStem is the shortest nick or search. The index is partitioned by that many
// first characters, so a search is one query and no partition holds all nicks.
const nickStem = 3

// NickRule tells a person what [ParseNick] takes.
const NickRule = "A Telegram nick is 3 to 32 Latin letters, digits or underscores."

// Few functions read a nick, and the others should not compile this at each cold start.
var typedNick = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i:(?:https?://)?(?:www\.)?(?:t|telegram)\.me/)?@?(\w{3,32})/?(?:\?.*)?$`)
})

// ParseNick takes the nick out of "Ivan_Go", "@Ivan_Go" or a t.me link, and keeps its case.
func ParseNick(typed string) (string, bool) {
	match := typedNick().FindStringSubmatch(strings.TrimSpace(typed))
	if match == nil {
		return "", false
	}
	return match[1], true
}

// Match is a profile that the index lists under a nick. The index lags, so check
// the profile itself before showing it.
type Match struct {
	Key string `dynamodbav:"nick_sk"`
}

// ID returns the profile that matched.
func (m Match) ID() ident.ID {
	_, text, _ := strings.Cut(m.Key, "#")
	id, _ := ident.Parse(text)
	return id
}

// Current reports whether p still has the nick that it matched by.
func (m Match) Current(p Profile) bool { return m.Key == nickSortKey(p.Nick, p.ID) }

// Search yields, in the order of their keys, the open profiles whose nick begins
// with a prefix that came from [ParseNick].
func (s *Store) Search(ctx context.Context, prefix, after string, pageSize int) iter.Seq2[Match, error] {
	return dynamo.Query[Match](ctx, s.table, dynamo.Range{
		Index: "nick", PK: nickPartition(prefix), Prefix: strings.ToLower(prefix), After: after, PageSize: pageSize,
	})
}
