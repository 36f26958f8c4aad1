package fcm

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"tiffin/infra/couriertest/fcmtest"
	"tiffin/shared/courier/device"
	"tiffin/shared/courier/push"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/ident"
)

var (
	noon  = time.Date(2026, time.June, 17, 12, 0, 0, 0, time.UTC)
	first = push.Push{ID: ident.ID{1}, ProfileID: ident.ID{1}, Title: "Your friends", Body: "Ana started a slot", Link: "tiffin://feed", ExpiresAt: noon.Add(time.Hour)}
)

// phones holds the tokens of each owner, by the first byte of their ID.
type phones struct {
	tokens    map[byte][]string
	forgotten []string
}

func (p *phones) List(_ context.Context, owner ident.ID) (devices []device.Device, _ error) {
	for _, token := range p.tokens[owner[0]] {
		devices = append(devices, device.Device{Owner: owner, Token: token})
	}
	return devices, nil
}

func (p *phones) Forget(_ context.Context, d device.Device) error {
	p.forgotten = append(p.forgotten, d.Token)
	return nil
}

func newSender(url, key string, devices Devices) *Sender {
	env := boot.Env{Log: slog.New(slog.DiscardHandler), Now: func() time.Time { return noon }}
	return New(env, url, func(context.Context) (string, error) { return key, nil }, devices)
}

func TestEachDeviceGetsTheMessageUnderOneAccessToken(t *testing.T) {
	server := fcmtest.Start(t)
	sender := newSender(server.URL, server.Key, &phones{tokens: map[byte][]string{1: {"phone", "tablet"}}})
	send := func() error {
		_, err := sender.Send(t.Context(), "key", []push.Push{first, {ID: ident.ID{2}, ProfileID: ident.ID{2}}})
		return err
	}
	if err := send(); err != nil || send() != nil {
		t.Fatal("a send failed:", err)
	}
	messages, grants := server.Delivered()
	if len(messages) != 4 || grants != 1 {
		t.Fatalf("%d messages under %d access tokens", len(messages), grants)
	}
	if m, id := messages[1], first.ID.String(); m.Token != "tablet" || m.Notification.Body != first.Body || m.Data["link"] != first.Link ||
		m.Android.TTL != "3600s" || m.Android.Notification.Tag != id || m.APNS.Headers["apns-collapse-id"] != id || m.APNS.Headers["apns-expiration"] != "1781701200" {
		t.Errorf("got %+v", m)
	}

	server.Revoke()
	if refused, retried := send(), send(); refused == nil || retried != nil {
		t.Errorf("with a revoked access token: %v, then %v", refused, retried)
	}
}

func TestEachErrorOfFCM(t *testing.T) {
	server := fcmtest.Start(t)
	for code, want := range map[string]struct {
		retried, forgotten bool
		pause              time.Duration
	}{
		"UNREGISTERED":           {forgotten: true},
		"INVALID_ARGUMENT":       {},
		"SENDER_ID_MISMATCH":     {},
		"THIRD_PARTY_AUTH_ERROR": {},
		"INTERNAL":               {retried: true},
		"UNAVAILABLE":            {retried: true, pause: 30 * time.Second},
		"QUOTA_EXCEEDED":         {retried: true, pause: time.Minute},
	} {
		devices := &phones{tokens: map[byte][]string{1: {code}}}
		receipt, err := newSender(server.URL, server.Key, devices).Send(t.Context(), "key", []push.Push{first})
		if (err != nil) != want.retried || (len(receipt.Delivered) == 0) != want.retried || receipt.RetryAfter != want.pause || (len(devices.forgotten) > 0) != want.forgotten {
			t.Errorf("%s: got %+v, %v, and forgot %v", code, receipt, err, devices.forgotten)
		}
	}
}

func TestAFailedBatchSaysWhatWasDelivered(t *testing.T) {
	server := fcmtest.Start(t)
	sender := newSender(server.URL, server.Key, &phones{tokens: map[byte][]string{1: {"phone"}, 2: {"INTERNAL"}}})
	receipt, err := sender.Send(t.Context(), "key", []push.Push{{ID: ident.ID{2}, ProfileID: ident.ID{2}}, first})
	if err == nil || !slices.Equal(receipt.Delivered, []ident.ID{first.ID}) {
		t.Errorf("got %+v, %v", receipt, err)
	}
}

func TestAWrongSettingLosesNoPushAndNoToken(t *testing.T) {
	server := fcmtest.Start(t)
	for name, settings := range map[string][2]string{"no key file": {server.URL, "secret"}, "a bare 404": {server.URL + "/elsewhere", server.Key}} {
		devices := &phones{tokens: map[byte][]string{1: {"phone"}}}
		receipt, err := newSender(settings[0], settings[1], devices).Send(t.Context(), "key", []push.Push{first})
		if err == nil || len(receipt.Delivered)+len(devices.forgotten) > 0 {
			t.Errorf("%s: got %+v, %v, and forgot %v", name, receipt, err, devices.forgotten)
		}
	}
}
