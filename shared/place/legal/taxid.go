package legal

import (
	"regexp"
	"strings"
	"unicode"

	"tiffin/shared/place/field"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

// scheme is one country's kind of tax ID.
type scheme struct {
	describes string
	// form captures the ID apart from the labels that people write around it.
	form *regexp.Regexp
	// prefix is the part of the official form that is the same in every ID.
	prefix string
	fits   func(id string) bool
}

// schemes holds the countries whose check digits are known. To add one, add a
// line here and a valid ID to the tests.
var schemes = map[string]scheme{
	"RU": {"an INN has 10 digits, or 12 for a sole trader", form(`RU|INN|ИНН`, `\d{10}|\d{12}`, ``), "", russian},
	"KZ": {"a BIN or IIN has 12 digits", form(`KZ|[BI]IN|[БИ]ИН`, `\d{12}`, ``), "", kazakh},
	"CH": {"a UID is CHE and 9 digits", form(`CHE?`, `\d{9}`, `MWST|TVA|IVA`), "CHE", swiss},
	"DE": {"a VAT ID is DE and 9 digits, and a Steuernummer in its national form has 13", form(`DE`, `[1-9]\d{8}|\d{13}`, ``), "", german},
	"FI": {"a business ID has 8 digits, as in 1234567-1", form(`FI`, `\d{8}`, ``), "", finnish},
	"PL": {"a NIP has 10 digits", form(`PL|NIP`, `\d{10}`, ``), "", polish},
}

func form(before, id, after string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + before + `)?(` + id + `)(?:` + after + `)?$`)
}

var anyTaxID = regexp.MustCompile(`^[\p{Lu}\d&]{4,32}$`)

// taxID returns the one spelling of a tax ID. Without a country, it checks what
// holds in all of them.
func taxID(faults, warnings *problem.Faults, country string, typed jsonin.Text) string {
	const at, what = "/tax_id", "The tax ID"
	if field.Blank(typed) {
		faults.Add(at, "required", "%s is missing.", what)
		return ""
	}
	if field.Rounded(faults, at, what, string(typed)) {
		return ""
	}
	id := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Pd, r) || strings.ContainsRune("./:'", r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, string(typed))

	scheme, known := schemes[country]
	if !known {
		if !anyTaxID.MatchString(id) || !strings.ContainsAny(id, "123456789") {
			faults.Add(at, "bad_tax_id", "%.40q is not a tax ID, which has from 4 to 32 digits and letters.", typed)
		} else if country != "" {
			warnings.Add(at, "tax_id_unchecked", "Tax IDs of %s are not checked for typing mistakes. Compare this one with the registration papers.", country)
		}
		return id
	}
	switch match := scheme.form.FindStringSubmatch(id); {
	case match == nil && scheme.form.MatchString("0"+id):
		faults.Add(at, "bad_tax_id", "%s %.40q is one digit short: %s. A spreadsheet may have dropped a leading zero.", what, typed, scheme.describes)
	case match == nil:
		faults.Add(at, "bad_tax_id", "%.40q is not a tax ID of %s: %s.", typed, country, scheme.describes)
	case !scheme.fits(match[1]) || strings.Trim(match[1], "0") == "":
		faults.Add(at, "bad_checksum", "%s %.40q has a typing mistake: its check digit does not fit. Compare it with the registration papers.", what, typed)
	default:
		return scheme.prefix + match[1]
	}
	return ""
}

func digit(id string, i int) int { return int(id[i] - '0') }

// weigh returns the weighted sum of the leading digits, modulo 11.
func weigh(id string, weights ...int) int {
	sum := 0
	for i, weight := range weights {
		sum += weight * digit(id, i)
	}
	return sum % 11
}

func russian(id string) bool {
	weights := []int{3, 7, 2, 4, 10, 3, 5, 9, 4, 6, 8}
	fits := func(i int) bool { return weigh(id, weights[len(weights)-i:]...)%10 == digit(id, i) }
	if len(id) == 10 {
		return fits(9)
	}
	return fits(10) && fits(11)
}

func kazakh(id string) bool {
	check := weigh(id, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
	if check == 10 {
		check = weigh(id, 3, 4, 5, 6, 7, 8, 9, 10, 11, 1, 2)
	}
	return check == digit(id, 11)
}

func swiss(id string) bool { return weigh(id, 5, 4, 3, 2, 7, 6, 5, 4, 1) == 0 }

func finnish(id string) bool { return weigh(id, 7, 9, 10, 5, 8, 4, 2, 1) == 0 }

func polish(id string) bool { return weigh(id, 6, 5, 7, 2, 3, 4, 5, 6, 7) == digit(id, 9) }

// german checks a VAT ID by ISO 7064 MOD 11,10. A small business may have only
// a Steuernummer, whose check differs from state to state and is not made.
func german(id string) bool {
	if len(id) == 13 {
		return true
	}
	product := 10
	for i := range 8 {
		sum := (digit(id, i)+product+9)%10 + 1
		product = 2 * sum % 11
	}
	return (product+digit(id, 8))%10 == 1
}
