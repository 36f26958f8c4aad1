package contact

import (
	"strings"
	"testing"

	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem/faulttest"
)

type want = faulttest.Want

func TestPhones(t *testing.T) {
	const bad = "bad_phone@/phone"
	for _, test := range []struct {
		country string
		typed   jsonin.Text
		phones  string
		want
	}{
		{"RU", "89128500002", "+79128500002", want{}},
		{"RU", "79128500002", "+79128500002", want{}},
		{"RU", "тел. (+7) 912 850–00–02 (бар)", "+79128500002", want{}},
		{"RU", "8 (423) 202-25-11, доб. 100", "+74232022511#100", want{}},
		{"RU", "+7 423 2022511 (ext. 7); 8 912 850 00 02;", "+74232022511#7 +79128500002", want{}},
		{"RU", "84232022511,89128500002\n+79128500002", "+74232022511 +79128500002", want{}},
		{"RU", "+7 423 2022511 +7 912 8500002", "+74232022511 +79128500002", want{}},
		{"RU", "84232022511 / 89128500002", "+74232022511 +79128500002", want{}},
		{"RU", "+1 202 555 0142 x12", "+12025550142#12", want{}},
		{"DE", "030/23125000", "+493023125000", want{}},
		{"RU", "89128500002, 123", "+79128500002", want{Warnings: bad, Says: `"123"`}},
		{"RU", "202-25-11", "", want{Faults: bad}},
		{"RU", "8 912 850 00 OO", "", want{Faults: bad}},
		{"RU", "8.91285E+10", "", want{Faults: "rounded_by_spreadsheet@/phone"}},
		{"RU", jsonin.Text(strings.Repeat("89128500002;", 50)), "", want{Faults: "too_long@/phone"}},
		{"RU", " ", "", want{Faults: "required@"}},
		{"", "89128500002", "", want{}},
		{"", "+7 912", "", want{Faults: bad}},
		{"", "ask at the bar", "", want{Faults: bad}},
	} {
		t.Run(string(test.typed), func(t *testing.T) {
			contacts, faults, warnings := Check(Input{Phone: test.typed}, test.country)
			test.Check(t, faults, warnings)
			var got []string
			for _, phone := range contacts.Phones {
				got = append(got, strings.TrimSuffix(phone+"#"+contacts.Extensions[phone], "#"))
			}
			if strings.Join(got, " ") != test.phones {
				t.Errorf("got %v, want %s", got, test.phones)
			}
		})
	}
}

func TestEmail(t *testing.T) {
	for typed, email := range map[string]string{
		" Owner+cafe@Example.COM ":            "Owner+cafe@example.com",
		"The Owner <owner@example.com>":       "owner@example.com",
		"mailto:owner@example.com":            "owner@example.com",
		"owner@example":                       "",
		"owner@example,com":                   "",
		"own er@example.com":                  "",
		"хозяин@example.com":                  "",
		"a@example.com; b@example.com":        "",
		"a@example.com\r\nBcc: b@example.com": "",
	} {
		contacts, faults, _ := Check(Input{Email: typed}, "")
		if contacts.Email != email || (len(faults) > 0) != (email == "") {
			t.Errorf("%q: got %q, %v", typed, contacts.Email, faults)
		}
	}
}

func TestOneWayToReachThePlaceIsEnough(t *testing.T) {
	for in, want := range map[Input]want{
		{"123", "owner@example.com"}: {Warnings: "bad_phone@/phone"},
		{"89128500002", "owner"}:     {Warnings: "bad_email@/email"},
		{"123", "owner"}:             {Faults: "bad_phone@/phone bad_email@/email"},
	} {
		_, faults, warnings := Check(in, "RU")
		want.Check(t, faults, warnings)
	}
}
