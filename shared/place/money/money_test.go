package money

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"testing"
)

var prices = []struct {
	currency Currency
	text     string
	minor    int64
	fault    string
}{
	{"RUB", "2,4", 240, ""},
	{"RUB", "8.20", 820, ""},
	{"RUB", "1.15", 115, ""},
	{"RUB", "0", 0, ""},
	{"RUB", "1 250,50", 125050, ""},
	{"RUB", " 1\u202f250\u00a0₽", 125000, ""},
	{"RUB", "450 rub", 45000, ""},
	{"RUB", "450.0000", 45000, ""},
	{"EUR", "1.250,50", 125050, ""},
	{"EUR", "0,500", 50, ""},
	{"USD", "$1,250.50", 125050, ""},
	{"USD", "1,250,000", 125000000, ""},
	{"CHF", "CHF 1'250.50", 125050, ""},
	{"RSD", "149,99", 14999, ""},
	{"JPY", "1250.00", 1250, ""},
	{"KWD", "1.005", 1005, ""},
	{"KWD", "999999999999.999", 999999999999999, ""},
	{"RUB", "1,250", 0, "ambiguous_price"},
	{"RUB", "1.005", 0, "ambiguous_price"},
	{"EUR", "1.500", 0, "ambiguous_price"},
	{"JPY", "1.000", 0, "ambiguous_price"},
	{"KWD", "1,250", 0, "ambiguous_price"},
	{"RUB", "0.005", 0, "inexact_price"},
	{"RUB", "8.199999999999999", 0, "inexact_price"},
	{"JPY", "1.5", 0, "inexact_price"},
	{"RUB", "-5", 0, "negative_price"},
	{"RUB", " ", 0, "required"},
	{"RUB", "1e3", 0, "bad_price"},
	{"RUB", "$5", 0, "bad_price"},
	{"RUB", "5k", 0, "bad_price"},
	{"RUB", "12 50", 0, "bad_price"},
	{"RUB", "1,25,0", 0, "bad_price"},
	{"RUB", "1.250.50", 0, "bad_price"},
	{"RUB", "100-200", 0, "bad_price"},
	{"RUB", "1000000000000", 0, "bad_price"},
	{"", "1,250", 0, "ambiguous_price"},
	{"", "-5", 0, "negative_price"},
	{"", "1e3", 0, "bad_price"},
}

func TestParse(t *testing.T) {
	for _, test := range prices {
		minor, faults := test.currency.Parse(test.text)
		fault := ""
		if len(faults) > 0 {
			fault = faults[0].Code
		}
		if minor != test.minor || fault != test.fault {
			t.Errorf("got %d, %v; want %+v", minor, faults, test)
		}
	}
}

// FuzzParse holds that an accepted price has the very digits that were typed,
// agrees with exact arithmetic, and was not refused while its currency was unknown.
func FuzzParse(f *testing.F) {
	for _, test := range prices {
		f.Add(test.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for currency, unit := range map[Currency]int64{"JPY": 1, "RUB": 100, "KWD": 1000} {
			minor, faults := currency.Parse(text)
			if len(faults) > 0 {
				continue
			}
			typed := strings.Map(func(r rune) rune {
				if r < '0' || r > '9' {
					return -1
				}
				return r
			}, text)
			if minor < 0 || strings.Trim(typed, "0") != strings.Trim(fmt.Sprint(minor), "0") {
				t.Errorf("%q is %d in %s", text, minor, currency)
			}
			if exact, plain := new(big.Rat).SetString(text); plain && exact.Cmp(big.NewRat(minor, unit)) != 0 {
				t.Errorf("%q is %d in %s, not %v", text, minor, currency, exact)
			}
			if _, early := Currency("").Parse(text); len(early) > 0 {
				t.Errorf("%q is good in %s, yet: %v", text, currency, early)
			}
		}
	})
}

func TestPercent(t *testing.T) {
	for text, want := range map[string]string{
		"18.5": `"18.5"`, "18,50 %": `"18.5"`, "0": `"0"`, "100.00": `"100"`, "8.875": `"8.875"`, "0.0001": `"0.0001"`,
		"100.01": "", "-1": "", "": "", "1e1": "", "1.00001": "", "99999999999999999999": "",
	} {
		percent, faults := ParsePercent(text)
		if (len(faults) > 0) != (want == "") {
			t.Errorf("%q: %v", text, faults)
		}
		if want == "" {
			continue
		}
		var back Percent
		data, _ := json.Marshal(percent)
		if err := json.Unmarshal(data, &back); err != nil || string(data) != want || back != percent {
			t.Errorf("%q is stored as %s and read back as %v, %v", text, data, back, err)
		}
	}
}
