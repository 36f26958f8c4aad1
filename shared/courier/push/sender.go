package push

import (
	"context"
	"time"

	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/ident"
)

// Push is a notification, ready to send.
type Push struct {
	ID         ident.ID           `json:"id"`
	ProfileID  ident.ID           `json:"profile_id"`
	Identities []profile.Identity `json:"identities"`
	Title      string             `json:"title"`
	Body       string             `json:"body"`
	Link       string             `json:"link"`
	ExpiresAt  time.Time          `json:"expires_at"`
}

// Sender hands batches to a service that reaches phones.
type Sender interface {
	// Send delivers up to 100 pushes. key is the same on every try at one batch.
	// A nil error acknowledges them all.
	Send(ctx context.Context, key string, pushes []Push) (Receipt, error)
}

// Receipt is what a failed [Sender.Send] can still tell.
type Receipt struct {
	Delivered  []ident.ID    // pushes that must not be sent again
	RetryAfter time.Duration // the pause that the service asked for
}
