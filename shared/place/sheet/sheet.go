// Package sheet reads a menu or an assortment from a spreadsheet, with a row for
// each dish or product. It only arranges cells; the block's rules judge them.
package sheet

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tiffin/shared/imports/table"
	"tiffin/shared/place"
	"tiffin/shared/place/assortment"
	"tiffin/shared/place/menu"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

var (
	name = table.Column{Name: "name", Aliases: []string{"dish", "item", "product", "title", "название", "наименование"}, Required: true, Lenient: true}
	// Read as an ID, a price is a cell's exact number or the text as typed. Only the
	// block's rule knows the currency, and so whether "1,250" or "3 $" is one.
	price = table.Column{Name: "price", Aliases: []string{"цена"}, Type: table.ID, Required: true, Lenient: true}

	menuSchema = table.Schema{Columns: []table.Column{
		name, price,
		{Name: "id", Aliases: []string{"item_id", "sku", "code"}, Type: table.ID},
		{Name: "category", Aliases: []string{"section", "категория", "раздел"}},
		{Name: "description", Aliases: []string{"описание"}},
		{Name: "photo", Aliases: []string{"photo_url", "image", "фото"}},
	}}
	assortmentSchema = table.Schema{Columns: []table.Column{
		name, price,
		{Name: "sku", Aliases: []string{"id", "code", "артикул"}, Type: table.ID, Required: true},
		{Name: "barcode", Aliases: []string{"ean", "gtin", "upc", "штрихкод"}, Type: table.ID},
		{Name: "unit", Aliases: []string{"единица"}},
	}}
)

// Menu reads dishes, and groups them by category, in any letter case, in the order
// of their first rows. A dish without an ID gets one from its category and name,
// which stays the same when rows move. Option groups have no place in a table.
func Menu(data []byte) (in menu.Input, rows map[problem.Pointer]int, findings place.Findings) {
	rows = map[problem.Pointer]int{}
	categories := map[string]int{}
	findings = read(data, menuSchema, menu.MaxItems, func(line int, cell func(string) string) {
		title := cmp.Or(cell("category"), "Menu")
		folded := strings.ToLower(norm.NFKC.String(title))
		at, seen := categories[folded]
		if !seen {
			at, categories[folded] = len(in.Categories), len(in.Categories)
			in.Categories = append(in.Categories, menu.CategoryInput{ID: jsonin.Text(ident.Derive(folded).String()), Name: title})
			rows[problem.Pointer("/categories").At(at)] = line
		}
		items := &in.Categories[at].Items
		rows[problem.Pointer("/categories").At(at, "items", len(*items))] = line
		*items = append(*items, menu.ItemInput{
			ID:   jsonin.Text(cmp.Or(cell("id"), ident.Derive(folded, cell("name")).String())),
			Name: cell("name"), Price: jsonin.Text(cell("price")), Description: cell("description"), Photo: cell("photo"),
		})
	})
	return in, rows, findings
}

// Assortment reads products.
func Assortment(data []byte) (in assortment.Input, rows map[problem.Pointer]int, findings place.Findings) {
	rows = map[problem.Pointer]int{}
	findings = read(data, assortmentSchema, assortment.MaxProducts, func(line int, cell func(string) string) {
		rows[problem.Pointer("/products").At(len(in.Products))] = line
		in.Products = append(in.Products, assortment.ProductInput{
			SKU: jsonin.Text(cell("sku")), Name: cell("name"), Price: jsonin.Text(cell("price")),
			Barcode: jsonin.Text(cell("barcode")), Unit: cell("unit"),
		})
	})
	return in, rows, findings
}

// read gives each usable row to take. The file is in memory, so every error is the file's.
func read(data []byte, schema table.Schema, most int, take func(line int, cell func(column string) string)) (findings place.Findings) {
	reader, err := table.Open(bytes.NewReader(data), schema, table.Options{Fixed: true})
	if err != nil {
		return unreadable(findings, err)
	}
	defer reader.Close()
	for count := 1; ; count++ {
		record, err := reader.Next()
		switch {
		case errors.Is(err, io.EOF):
			for _, warning := range reader.Warnings() {
				findings.Warnings.Add("", warning.Code, "%s", warning.Message)
			}
			return findings
		case err != nil:
			return unreadable(findings, err)
		case count > most:
			findings.Problems.Add("", "too_many", "The file has more than %d rows.", most)
			return findings
		case record.Rejected != nil:
			findings.Problems.Add("", record.Rejected.Code, "Row %d: %s", record.Line, record.Rejected.Message)
		case len(record.Doubts) > 0: // such as a price that became a date, whose number would pass for a price
			for _, doubt := range record.Doubts {
				findings.Problems.Add("", doubt.Code, "Row %d: %s", record.Line, doubt.Message)
			}
		default:
			take(record.Line, func(column string) string { return record.Cells[schema.Index(column)] })
		}
	}
}

func unreadable(findings place.Findings, err error) place.Findings {
	if failure := problem.From(err); failure.Kind.Retryable() {
		findings.Problems.Add("", "unreadable_file", "The file could not be read. Save it again as XLSX, or as CSV in UTF-8.")
	} else {
		findings.Problems.Add("", failure.Code, "%s", failure.Message)
	}
	return findings
}
