package client

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
)

// New returns a client for a URL and a token as a user pastes them. It refuses a URL to
// which the token would travel in the clear.
func New(api, token string) (Client, error) {
	base, err := url.Parse(api)
	switch {
	case err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https":
		return Client{}, fmt.Errorf("the API must be a URL such as https://api.example.com, not %q", api)
	case base.Scheme == "http" && !IsLoopback(base.Hostname()):
		return Client{}, errors.New("the API's URL must be https, or the token would travel in the clear")
	}
	return Client{
		URL:   strings.TrimSuffix(strings.TrimRight(api, "/"), "/v1"),
		Token: strings.TrimPrefix(strings.TrimSpace(token), "Bearer "),
	}, nil
}

// Local reports whether the API is on this machine.
func (c Client) Local() bool {
	base, err := url.Parse(c.URL)
	return err == nil && IsLoopback(base.Hostname())
}

// IsLoopback reports whether a host name means this machine.
func IsLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }
