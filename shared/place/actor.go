package place

import (
	"strings"

	"tiffin/shared/platform/httpapi"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/upload"
)

// Scopes may call the routes of places. [Actor] says what each caller may then do.
var Scopes = append(httpapi.Staff("places"), "partner")

// PartnerPrefix begins the source of a partner's drafts, and of nobody else's.
const PartnerPrefix = "partner:"

// system is the actor of what the workflow does.
const system = "tiffin"

// Actor is whoever reads or changes a place.
type Actor struct {
	Staff bool
	ID    string // the sub claim of staff, or a partner's claim
}

// ActorOf returns the actor behind a token that has one of [Scopes].
func ActorOf(caller httpapi.Caller) (Actor, error) {
	switch {
	case caller.Has(httpapi.Staff("places")...):
		return Actor{Staff: true, ID: caller.Subject}, nil
	case caller.Partner == "":
		return Actor{}, problem.New(problem.Forbidden, "forbidden", "The token does not say which partner it is for.")
	}
	return Actor{ID: caller.Partner}, nil
}

// String names the actor in timelines, and as the maker of uploads.
func (a Actor) String() string {
	if a.Staff {
		return upload.Staff(a.ID)
	}
	return PartnerPrefix + a.ID
}

// Sees reports whether the place exists, as far as the actor can tell.
func (a Actor) Sees(p *Place) bool { return a.Staff || a.ID != "" && a.ID == p.Owner }

// Shown returns the actor of a [Moment] as this actor may know it. A partner
// learns that it was staff or another partner, but not who.
func (a Actor) Shown(actor string) string {
	if a.Staff || actor == a.String() {
		return actor
	}
	role, _, _ := strings.Cut(actor, ":")
	return role
}

// ErrNotFound is the answer for an unknown place, and for another partner's.
var ErrNotFound = problem.New(problem.NotFound, "not_found", "There is no such place.")

// StaffOnly is the answer to a partner who tries what only staff may do.
func StaffOnly(what string) error {
	return problem.New(problem.Forbidden, "staff_only", "Only the company's staff can %s.", what)
}
