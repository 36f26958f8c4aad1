// Package money reads prices and percentages exactly, with no float between
// the digits that were typed and the integer that is stored.
package money

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/currency"

	"tiffin/shared/platform/problem"
)

// Currency is an ISO 4217 code, in capitals. The empty one is not known yet.
type Currency string

const (
	longestText = 40 // bytes
	// With three decimals, this keeps a price exact even for a client that
	// reads JSON numbers as floats.
	mostWholeDigits = 12
	mostDecimals    = 3
)

// Digits returns how many decimals ISO 4217 gives the currency. Until the
// currency is known that is the most that any has, so that no price is refused
// too early.
//
// Package currency has the decimals that are displayed, which for the Serbian
// dinar, the rupiah and others are none: a payment system would take such
// minor units for a hundredth of the price.
func (c Currency) Digits() int {
	switch c {
	case "BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF", "XPF":
		return 0
	case "", "BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND":
		return mostDecimals
	default:
		return 2
	}
}

// writtenAs reports whether sign is the currency's code or symbol.
func (c Currency) writtenAs(sign string) bool {
	if c == "" || strings.EqualFold(sign, string(c)) {
		return true
	}
	unit, err := currency.ParseISO(string(c))
	return err == nil && sign == fmt.Sprint(currency.NarrowSymbol(unit))
}

var (
	signed = regexp.MustCompile(`^(?:([\p{Sc}\pL]{1,3}) ?)?(\d(?:[\d .,'’]*\d)?)(?: ?([\p{Sc}\pL]{1,3}))?$`)
	// Each spelling captures the whole part and the decimals.
	spellings = []*regexp.Regexp{
		regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:[ '’]\d{3})+)(?:[.,](\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$`),
	}
	thousandsOrDecimals = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	ungrouper           = strings.NewReplacer(" ", "", "'", "", "’", "", ",", "", ".", "")
)

// Parse returns a price in minor units. It takes a point or a comma before the
// decimals, grouped thousands, and the currency's own code or symbol. It never
// rounds and never guesses. While the currency is unknown, it finds the faults
// that are faults in every currency, and the number means nothing.
func (c Currency) Parse(text string) (int64, problem.Faults) {
	text = strings.Join(strings.Fields(text), " ")
	switch {
	case text == "":
		return refuse("required", "The price is missing. Write 0 for something that is free.")
	case len(text) > longestText:
		return refuse("bad_price", "%.40q is too long for a price.", text)
	case strings.HasPrefix(text, "-") || strings.HasPrefix(text, "−"):
		return refuse("negative_price", "The price %q is below zero.", text)
	}
	if parts := signed.FindStringSubmatch(text); parts != nil {
		if sign := parts[1] + parts[3]; sign != "" && !c.writtenAs(sign) {
			return refuse("bad_price", "Prices here are in %s. Write the number alone, without %q.", c, sign)
		}
		for _, spelling := range spellings {
			if match := spelling.FindStringSubmatch(parts[2]); match != nil {
				return c.minor(parts[2], ungrouper.Replace(match[1]), match[2])
			}
		}
	}
	return refuse("bad_price", "%q is not a price. Write it in digits, such as 450 or 450.50.", text)
}

func (c Currency) minor(number, whole, decimals string) (int64, problem.Faults) {
	digits := c.Digits()
	if thousandsOrDecimals.MatchString(number) && (digits < 3 || strings.Contains(number, ",")) {
		return refuse("ambiguous_price", "In the price %q, the last three digits could be thousands or decimals. "+
			"Write %s%s if they are thousands, and otherwise use a point and only the decimals that the currency has.", number, whole, decimals)
	}
	if len(strings.TrimLeft(whole, "0")) > mostWholeDigits {
		return refuse("bad_price", "The price %q is too large.", number)
	}
	minor, exact := scale(whole, decimals, digits)
	if !exact {
		return refuse("inexact_price", "The price %q has more than %d decimals, so it cannot be paid exactly. Round it.", number, digits)
	}
	return minor, nil
}

// scale returns whole.decimals times ten to the power of digits, and whether
// that is an integer that fits.
func scale(whole, decimals string, digits int) (int64, bool) {
	if decimals = strings.TrimRight(decimals, "0"); len(decimals) > digits {
		return 0, false
	}
	n, err := strconv.ParseInt(whole+decimals+strings.Repeat("0", digits-len(decimals)), 10, 64)
	return n, err == nil
}

func refuse(code, format string, args ...any) (int64, problem.Faults) {
	var faults problem.Faults
	faults.Add("", code, format, args...)
	return 0, faults
}
