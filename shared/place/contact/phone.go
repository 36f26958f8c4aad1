package contact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/nyaruka/phonenumbers"

	"tiffin/shared/place/field"
	"tiffin/shared/platform/problem"
)

const (
	phoneAt       = "/phone"
	longestPhones = 500 // characters, for the whole list
)

var (
	// An extension is rewritten to "#100" first, so that the comma in
	// "202-25-11, ext. 100" does not split it from its number.
	extension = regexp.MustCompile(`(?i)(\d)[ ,;(]*(?:доб\pL*|вн\pL*|ext\pL*|x|#)[ .:=]*(\d{1,7})\b\)?`)
	separator = regexp.MustCompile(`(?i)[,;|]| (?:or|and|или|и) `)
	// Some lists have nothing but the next plus between their numbers.
	nextPlus = regexp.MustCompile(`(\d)[^\d+]*\+`)
	// Words may stand around a number but not in it, where the library would
	// read them as the letters on a keypad.
	labelled = regexp.MustCompile(`^[^\d+]*(\+?[\d ()./\p{Pd}]*\d)(?:#(\d+))?\D*$`)
)

// phonebook collects the numbers of one country.
type phonebook struct {
	country    string
	phones     []string
	extensions map[string]string
	undecided  bool // a number can be judged only once the country is known
	faults     problem.Faults
}

func (b *phonebook) read(text string) {
	text = field.Line(&b.faults, phoneAt, "The list of phones", strings.ReplaceAll(strings.TrimSpace(text), "\n", ";"), longestPhones)
	if len(b.faults) > 0 || field.Rounded(&b.faults, phoneAt, "The phone number", text) {
		return
	}
	text = nextPlus.ReplaceAllString(extension.ReplaceAllString(text, "$1#$2"), "$1;+")
	for _, entry := range separator.Split(text, -1) {
		// A slash may follow an area code, so it splits only what is not one number.
		if entry = strings.TrimSpace(entry); entry == "" || b.add(entry) {
			continue
		}
		for part := range strings.SplitSeq(entry, "/") {
			if !b.add(part) {
				b.faults.Add(phoneAt, "bad_phone", "%.40q is not a phone number that can be dialled. "+
					"Check its digits and area code, and begin a foreign number with + and its country code.", strings.TrimSpace(part))
			}
		}
	}
}

// add reports whether the entry is, or may turn out to be, one valid number.
func (b *phonebook) add(entry string) bool {
	match := labelled.FindStringSubmatch(entry)
	if match == nil {
		return false
	}
	if b.country == "" && !strings.HasPrefix(match[1], "+") {
		const fewestDigits = 5
		possible := len(phonenumbers.NormalizeDigitsOnly(match[1])) >= fewestDigits
		b.undecided = b.undecided || possible
		return possible
	}
	number, err := phonenumbers.Parse(match[1], b.country)
	if err != nil || !phonenumbers.IsValidNumber(number) {
		return false
	}
	phone := phonenumbers.Format(number, phonenumbers.E164)
	if !slices.Contains(b.phones, phone) {
		b.phones = append(b.phones, phone)
	}
	if match[2] != "" && b.extensions[phone] == "" {
		if b.extensions == nil {
			b.extensions = map[string]string{}
		}
		b.extensions[phone] = match[2]
	}
	return true
}
