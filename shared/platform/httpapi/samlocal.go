//go:build samlocal

package httpapi

import (
	"context"
	"fmt"
	"strings"

	"github.com/aws/aws-lambda-go/events"
	"github.com/golang-jwt/jwt/v5"

	"tiffin/shared/platform/boot"
)

// underSAMLocal does the work of the JWT authorizer, which `sam local` skips, for
// the tokens of a local stack. A request without a good one goes on with no claims.
func underSAMLocal(env boot.Env, next Handler) Handler {
	local, _ := env.Lookup("AWS_SAM_LOCAL")
	key, _ := env.Lookup("LOCAL_TOKEN_KEY")
	if local != "true" || key == "" {
		return next
	}
	return func(ctx context.Context, event events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		for name, value := range event.Headers {
			if strings.EqualFold(name, "Authorization") { // sam local keeps the client's letter case
				event.RequestContext.Authorizer = verify(strings.TrimPrefix(value, "Bearer "), key)
			}
		}
		return next(ctx, event)
	}
}

func verify(token, key string) *events.APIGatewayV2HTTPRequestContextAuthorizerDescription {
	claims := jwt.MapClaims{}
	_, err := jwt.ParseWithClaims(token, claims, func(*jwt.Token) (any, error) { return []byte(key), nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithExpirationRequired(), jwt.WithJSONNumber())
	if err != nil {
		return nil
	}
	flat := map[string]string{}
	for name, value := range claims {
		flat[name] = fmt.Sprint(value)
	}
	return &events.APIGatewayV2HTTPRequestContextAuthorizerDescription{
		JWT: &events.APIGatewayV2HTTPRequestContextAuthorizerJWTDescription{Claims: flat},
	}
}
