// Package event is the message of the feed's queue. The company's backends send
// some events, and Tiffin raises the others through its outbox.
package event

import (
	"encoding/json"
	"time"

	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
)

// OutboxKind is the kind of intent whose effect sends an [Event] to the queue.
const OutboxKind = "feed-event"

// The types that Tiffin raises itself.
const (
	NewFollower      = "new_follower"
	FollowRequested  = "follow_requested"
	FollowAccepted   = "follow_accepted"
	FriendsMilestone = "friends_milestone"
	Congratulated    = "congratulated"
)

// Event is something that a courier did.
type Event struct {
	ID         string            `json:"id"` // a repeat with the same ID is the same event
	Type       string            `json:"type"`
	Courier    profile.Reference `json:"courier,omitzero"`
	OccurredAt time.Time         `json:"occurred_at"`
	Data       json.RawMessage   `json:"data,omitempty"`
	Inside     *Inside           `json:"inside,omitempty"` // in place of Courier
}

// Inside says whom one of Tiffin's own events concerns.
type Inside struct {
	Actor     ident.ID `json:"actor"`
	Addressee ident.ID `json:"addressee,omitzero"`
	Item      string   `json:"item,omitempty"` // the feed item that it answers
}

// Raise returns the intent to send one of Tiffin's own events. data may be nil.
func Raise(eventType string, at time.Time, inside Inside, data json.RawMessage) outbox.Intent {
	return outbox.Intent{Kind: OutboxKind, Body: Event{ID: ident.New().String(), Type: eventType, OccurredAt: at, Data: data, Inside: &inside}}
}
