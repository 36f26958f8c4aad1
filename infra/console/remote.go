package console

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"regexp"
	"strings"

	"github.com/golang-jwt/jwt/v5"

	"tiffin/infra/client"
)

// Remote is a deployed API and the user's token for it, which no page ever sees.
type Remote struct {
	api   *url.URL
	token string
}

// NewRemote checks that the token can go to the API unread by others.
func NewRemote(api, token string) (*Remote, error) {
	target, err := client.New(api, token)
	if err != nil {
		return nil, err
	}
	base, err := url.Parse(target.URL)
	return &Remote{base, target.Token}, err
}

func (r *Remote) authorization() string { return "Bearer " + r.token }

func (r *Remote) proxy() http.Handler {
	return &httputil.ReverseProxy{
		Rewrite: func(call *httputil.ProxyRequest) {
			call.SetURL(r.api)
			// Browsers send the cookies of every program on localhost, so no header is passed on.
			call.Out.Header = http.Header{"Authorization": {r.authorization()}, "Content-Type": {"application/json"}}
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, err error) { failed(w, "the API", err) },
	}
}

// ourScope finds one of Tiffin's scopes behind a deployment's prefix, such as Cognito's "tiffin/".
var ourScope = regexp.MustCompile(`(?:^|[/:.])(courier|partner|operator|service(?:\.[a-z]+)?)$`)

// scopes tells the page which views to offer. It grants nothing: the API checks the token.
func (r *Remote) scopes() (scopes []string) {
	claims := jwt.MapClaims{}
	if _, _, err := jwt.NewParser().ParseUnverified(r.token, claims); err != nil {
		return nil
	}
	// As the gateway does, read either claim, and as text or as a list, which prints as "[a b]".
	for _, name := range []string{"scope", "scp"} {
		for granted := range strings.FieldsSeq(strings.Trim(fmt.Sprint(claims[name]), "[]")) {
			if match := ourScope.FindStringSubmatch(granted); match != nil {
				scopes = append(scopes, match[1])
			}
		}
	}
	return scopes
}

// failed names the cause but not the URL, which may be signed.
func failed(w http.ResponseWriter, what string, err error) {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err
	}
	refuse(w, http.StatusBadGateway, fmt.Sprintf("The call to %s failed: %v.", what, err))
}
