package profile

import (
	"strings"

	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

// Limits on identities.
const (
	maxUnit       = 64
	maxExternalID = 256
	MaxIdentities = 20
)

// Identity is a courier as one business unit knows them. Both parts are compared
// exactly, and either may hold any text.
type Identity struct {
	Unit       string `json:"business_unit"`
	ExternalID string `json:"external_id"`
}

// Hash stands for the identity in keys and files, which so hold no outside text.
func (i Identity) Hash() ident.ID { return ident.Derive(i.Unit, i.ExternalID) }

// Check returns what is wrong with an identity that came from outside.
func (i Identity) Check() (faults problem.Faults) {
	check := func(field, value string, longest int) {
		switch at := problem.Pointer("").At(field); {
		case strings.TrimSpace(value) == "":
			faults.Add(at, "required", "%s is required.", field)
		case len(value) > longest:
			faults.Add(at, "too_long", "%s may be up to %d bytes long.", field, longest)
		}
	}
	check("business_unit", i.Unit, maxUnit)
	check("external_id", i.ExternalID, maxExternalID)
	return faults
}

// Reference is an identity in a request, where the ID may come as a number.
type Reference struct {
	Unit       string      `json:"business_unit"`
	ExternalID jsonin.Text `json:"external_id"`
}

// Identity returns the identity referred to.
func (r Reference) Identity() Identity { return Identity{r.Unit, string(r.ExternalID)} }
