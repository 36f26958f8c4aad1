// Package assortment checks a shop's list of products.
package assortment

import (
	"regexp"
	"strings"

	"tiffin/shared/place/field"
	"tiffin/shared/place/money"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

// MaxProducts is the largest assortment.
const MaxProducts = 100_000

const maxUnit = 40

// Input is the assortment block as it is sent.
type Input struct {
	Products []ProductInput `json:"products"`
}

// ProductInput is a [Product] as it is sent.
type ProductInput struct {
	SKU     jsonin.Text `json:"sku"`
	Name    string      `json:"name"`
	Price   jsonin.Text `json:"price"`
	Barcode jsonin.Text `json:"barcode,omitempty"`
	Unit    string      `json:"unit,omitempty"`
}

// Assortment is the block's normalised value.
type Assortment struct {
	Currency money.Currency `json:"currency"`
	Products []Product      `json:"products"`
}

// Product is one thing that a shop sells.
type Product struct {
	SKU        string `json:"sku"`
	Name       string `json:"name"`
	PriceMinor int64  `json:"price_minor"`
	Barcode    string `json:"barcode,omitempty"` // a GTIN
	Unit       string `json:"unit,omitempty"`
}

// Check returns the block's assortment, which is of use only if the currency is
// known and there are no faults.
func Check(in Input, currency money.Currency) (assortment Assortment, faults, warnings problem.Faults) {
	const products problem.Pointer = "/products"
	switch count := len(in.Products); {
	case count == 0:
		faults.Add(products, "required", "The assortment needs at least one product.")
	case count > MaxProducts:
		faults.Add(products, "too_many", "There are %d products; the most is %d.", count, MaxProducts)
		return Assortment{}, faults, nil
	}
	assortment = Assortment{currency, make([]Product, len(in.Products))}
	skus, barcodes := field.IDs{}, field.IDs{}
	for i, sent := range in.Products {
		at := products.At(i)
		product := Product{
			SKU:     skus.Claim(&faults, at.At("sku"), "The SKU", sent.SKU),
			Name:    field.Required(&faults, at.At("name"), "The product's name", sent.Name, field.MaxName),
			Barcode: barcode(&faults, at.At("barcode"), string(sent.Barcode)),
			Unit:    field.Line(&faults, at.At("unit"), "The unit", sent.Unit, maxUnit),
		}
		price, priceFaults := currency.Parse(string(sent.Price))
		faults.Nest(at.At("price"), priceFaults)
		product.PriceMinor = price
		// Only warnings: an SKU may be any text, and shops do sell one good under two.
		field.Rounded(&warnings, at.At("sku"), "The SKU", product.SKU)
		if product.Barcode != "" {
			barcodes.Claim(&warnings, at.At("barcode"), "The barcode", jsonin.Text(product.Barcode))
		}
		assortment.Products[i] = product
	}
	return assortment, faults, warnings
}

var gtin = regexp.MustCompile(`^(?:\d{8}|\d{12,14})$`)

// barcode returns a GTIN, or nothing if it is absent or at fault.
func barcode(faults *problem.Faults, at problem.Pointer, text string) string {
	digits := strings.ReplaceAll(strings.Join(strings.Fields(text), ""), "-", "")
	switch {
	case field.Blank(jsonin.Text(text)) || field.Rounded(faults, at, "The barcode", text):
	case gtin.MatchString(digits) && checkDigitFits(digits):
		return digits
	case gtin.MatchString(digits):
		faults.Add(at, "bad_barcode", "The barcode %s has a typing mistake: its last digit does not fit the others.", digits)
	case gtin.MatchString("0"+digits) && checkDigitFits(digits):
		faults.Add(at, "bad_barcode", "The barcode %s is one digit short. A spreadsheet may have dropped a leading zero.", digits)
	default:
		faults.Add(at, "bad_barcode", "%.40q is not a barcode, which has 8, 12, 13 or 14 digits.", text)
	}
	return ""
}

// checkDigitFits weighs digits by 1 and 3 in turn, from the right.
func checkDigitFits(digits string) bool {
	sum := 0
	for i := range len(digits) {
		sum += int(digits[len(digits)-1-i]-'0') * (1 + 2*(i%2))
	}
	return sum%10 == 0
}
