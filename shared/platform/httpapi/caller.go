package httpapi

import (
	"slices"
	"strings"

	"github.com/aws/aws-lambda-go/events"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/problem"
)

// Staff returns the scopes of the company's people and backends: the two broad
// ones, and the narrow one of each subject given.
func Staff(subjects ...string) []string {
	scopes := []string{"operator", "service"}
	for _, subject := range subjects {
		scopes = append(scopes, "service."+subject)
	}
	return scopes
}

// Caller is what a verified token says of whoever sent it.
type Caller struct {
	Subject string   // the sub claim, for the audit log
	ID      string   // the caller's ID in the company's systems
	Unit    string   // the business unit whose ID that is
	Partner string   // the outside business that the caller acts for
	Scopes  []string // without the deployment's prefix
}

// Has reports whether the caller holds any of the scopes.
func (c Caller) Has(scopes ...string) bool {
	return slices.ContainsFunc(scopes, func(scope string) bool { return slices.Contains(c.Scopes, scope) })
}

func (c Caller) worksForCompany() bool {
	return c.Has(Staff()...) || slices.ContainsFunc(c.Scopes, func(scope string) bool { return strings.HasPrefix(scope, "service.") })
}

// Authorize fails unless the caller holds one of the scopes. Every route repeats the
// gateway's check with it, so that a slip in the template opens nothing.
func (c Caller) Authorize(scopes []string) error {
	switch {
	case c.Subject == "":
		return problem.New(problem.Unauthenticated, "unauthenticated", "Send a bearer token that has a sub claim.")
	case !c.Has(scopes...):
		return problem.New(problem.Forbidden, "forbidden", "This needs one of the scopes %s.", strings.Join(scopes, ", "))
	}
	return nil
}

// claimNames says where a deployment's identity provider puts things.
type claimNames struct{ id, unit, partner, scopePrefix string }

func claimNamesFrom(env boot.Env) claimNames {
	return claimNames{env.Var("ID_CLAIM"), env.Var("UNIT_CLAIM"), env.Var("PARTNER_CLAIM"), env.Var("SCOPE_PREFIX")}
}

func (n claimNames) caller(authorizer *events.APIGatewayV2HTTPRequestContextAuthorizerDescription) Caller {
	if authorizer == nil || authorizer.JWT == nil {
		return Caller{}
	}
	claims := authorizer.JWT.Claims
	caller := Caller{Subject: claims["sub"], ID: claims[n.id], Unit: claims[n.unit], Partner: claims[n.partner]}
	// The gateway reads either claim, and flattens an array to "[a b]".
	for _, name := range []string{"scope", "scp"} {
		for scope := range strings.FieldsSeq(strings.Trim(claims[name], "[]")) {
			if bare, ours := strings.CutPrefix(scope, n.scopePrefix); ours {
				caller.Scopes = append(caller.Scopes, bare)
			}
		}
	}
	return caller
}
