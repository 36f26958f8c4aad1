package place

import (
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"tiffin/shared/place/block"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/topic"
)

// Event is what the topic carries. It may come twice, with the same ID, and out
// of order, which Sequence shows.
type Event struct {
	ID            ident.ID     `json:"id"`
	Type          string       `json:"type"`
	PlaceID       ident.ID     `json:"place_id"`
	Source        string       `json:"source"`
	ExternalID    string       `json:"external_id"`
	ChangedBlocks []block.Name `json:"changed_blocks"`
	Sequence      int          `json:"sequence"`
	At            time.Time    `json:"at"`
}

// news is an event that waits in the item. Those of a run go out together when
// it finishes, which spares each step a transaction and the right to publish.
type news struct {
	Type     string       `dynamodbav:"type"`
	Blocks   []block.Name `dynamodbav:"blocks,omitempty"`
	Sequence int          `dynamodbav:"seq"`
	At       int64        `dynamodbav:"at"`
}

func (p *Place) report(eventType string, blocks []block.Name) {
	p.Sequence++
	p.News = append(p.News, news{eventType, slices.Clone(blocks), p.Sequence, p.now.UnixMilli()})
}

// publish lets the world catch up with the place: lists, the funnel and the topic.
func (p *Place) publish() {
	p.file()
	if len(p.News) == 0 {
		return
	}
	messages := make([]topic.Message, len(p.News))
	for i, n := range p.News {
		// Strings, numbers and times of our own always encode.
		body, _ := json.Marshal(Event{
			ID: ident.Derive(p.ID.String(), strconv.Itoa(n.Sequence)), Type: n.Type, PlaceID: p.ID,
			Source: p.Source, ExternalID: p.ExternalID, ChangedBlocks: append([]block.Name{}, n.Blocks...),
			Sequence: n.Sequence, At: time.UnixMilli(n.At).UTC(),
		})
		messages[i] = topic.Message{Body: body, Attributes: map[string]string{"type": n.Type, "kind": string(p.Kind)}}
	}
	p.News, p.owed = nil, append(p.owed, outbox.Intent{Kind: eventsIntent, Body: messages})
}
