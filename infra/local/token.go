package local

import (
	"cmp"
	"maps"
	"strings"
)

// Identity is who a token speaks for.
type Identity struct {
	Subject string         `json:"sub"`
	Scope   string         `json:"scope"` // separated by spaces, without the deployment's prefix
	Unit    string         `json:"business_unit"`
	Claims  map[string]any `json:"claims"` // added last, so they replace any other
}

// TokenKey returns the key that signs this stack's tokens.
func (s *Stack) TokenKey() string { return s.issuer.Key() }

// Token signs a token as the identity provider that the parameters describe would.
func (s *Stack) Token(id Identity) (string, error) {
	params := s.Cloud.Template.Params
	scopes := strings.Fields(id.Scope)
	for i := range scopes {
		scopes[i] = params["ScopePrefix"] + scopes[i]
	}
	claims := map[string]any{"sub": id.Subject, "scope": strings.Join(scopes, " ")}
	claims[cmp.Or(params["IdClaim"], "sub")] = id.Subject
	claims[cmp.Or(params["PartnerClaim"], "sub")] = id.Subject
	if id.Unit != "" {
		claims[cmp.Or(params["UnitClaim"], "business_unit")] = id.Unit
	}
	maps.Copy(claims, id.Claims)
	return s.issuer.Sign(claims)
}
