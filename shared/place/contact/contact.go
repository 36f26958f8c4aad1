// Package contact checks how a place can be reached: its phones and its e-mail.
package contact

import (
	"net/mail"
	"regexp"
	"strings"

	"tiffin/shared/place/field"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

// Input is the contacts block as it is sent. Phone may list several numbers.
type Input struct {
	Phone jsonin.Text `json:"phone,omitempty"`
	Email string      `json:"email,omitempty"`
}

// Contacts is the block's normalised value.
type Contacts struct {
	Phones     []string          `json:"phones"`               // in E.164
	Extensions map[string]string `json:"extensions,omitempty"` // by phone
	Email      string            `json:"email,omitempty"`
}

// Check returns the block's contacts, which are of use only if the country (ISO
// 3166-1 alpha-2) is known and there are no faults. One way to reach the place
// is enough: while there is one, a bad phone or e-mail is left out with a
// warning. Without a country, a local number gets the benefit of the doubt.
func Check(in Input, country string) (contacts Contacts, faults, warnings problem.Faults) {
	book := phonebook{country: strings.ToUpper(country), phones: []string{}}
	book.read(string(in.Phone))
	found := book.faults
	contacts = Contacts{book.phones, book.extensions, email(&found, in.Email)}
	if len(contacts.Phones) > 0 || book.undecided || contacts.Email != "" {
		return contacts, nil, found
	}
	if len(found) == 0 {
		found.Add("", "required", "Give a phone number or an e-mail address.")
	}
	return contacts, found, nil
}

// Mail services take only ASCII before the @, and a quoted name there is nearly
// always a mistake.
var deliverable = regexp.MustCompile("^[\\w.!#$%&'*+/=?^`{|}~-]{1,64}" + `@(?:[\pL\d](?:[\pL\d-]*[\pL\d])?\.)+\pL[\pL\d-]+$`)

// email returns a bare address, or nothing if it is absent or at fault.
func email(faults *problem.Faults, text string) string {
	const at, longest = "/email", 254
	var unreadable problem.Faults
	text = strings.TrimPrefix(field.Line(&unreadable, at, "The e-mail address", text, longest), "mailto:")
	if faults.Nest("", unreadable); text == "" || len(unreadable) > 0 {
		return ""
	}
	if strings.Count(text, "@") > 1 {
		faults.Add(at, "bad_email", "%q has more than one @. Give one e-mail address.", text)
		return ""
	}
	address, err := mail.ParseAddress(text)
	if err != nil || !deliverable.MatchString(address.Address) {
		faults.Add(at, "bad_email", "%q is not an e-mail address such as owner@example.com.", text)
		return ""
	}
	name, domain, _ := strings.Cut(address.Address, "@")
	return name + "@" + strings.ToLower(domain)
}
