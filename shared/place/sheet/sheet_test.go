package sheet

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"tiffin/shared/place/assortment"
	"tiffin/shared/place/menu"
)

// dishes reads a menu in euros, as "category/name price", or else its faults' codes.
func dishes(data string) (lines []string) {
	in, _, findings := Menu([]byte(data))
	if len(findings.Problems) > 0 {
		return findings.Problems.Codes()
	}
	checked, faults, _ := menu.Check(in, "EUR")
	if len(faults) > 0 {
		return faults.Codes()
	}
	for _, category := range checked.Categories {
		for _, item := range category.Items {
			lines = append(lines, fmt.Sprintf("%s/%s %d", category.Name, item.Name, item.PriceMinor))
		}
	}
	return lines
}

func TestMenusReadAlikeHoweverTheyWereSaved(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"Category", "Dish", "Price"}, {"Soups", "Caldo", 2.4}, {"Mains", "Polvo", 1250.5}, {"Soups", "Canja", 3}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	workbook, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"Soups/Caldo 240", "Soups/Canja 300", "Mains/Polvo 125050"}
	for name, data := range map[string]string{
		"plain":      "category,name,price\nSoups,Caldo,2.40\nMains,Polvo,1250.50\nSoups,Canja,3\n",
		"semicolons": "Spring menu\r\n\r\nSection;Dish;Price\r\nSoups;Caldo;2,4\r\nMains;Polvo;1 250,50\r\n;;\r\nSOUPS;Canja;3 €\r\n",
		"workbook":   workbook.String(),
	} {
		if got := dishes(data); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestDoubtfulMenusAreRefused(t *testing.T) {
	for data, want := range map[string]string{
		"name;price\nCaldo;1,250\n":     "ambiguous_price",
		"name,price\nCaldo,1.250\n":     "ambiguous_price",
		"name,price\nCaldo,\"1,250\"\n": "ambiguous_price",
		"name,price\nCaldo,3 $\n":       "bad_price",
		"name,price\nCaldo,1e3\n":       "bad_price",
		"name,price\nCaldo,\n":          "required",
		"name,price\nCaldo,2,40\n":      "too_many_cells",
		"name,price\n#REF!,2\n":         "spreadsheet_error",
		"name,cost\nCaldo,2\n":          "column",
	} {
		if got := dishes(data); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("%q: got %q, want %s", data, got, want)
		}
	}
}

func TestAPriceThatBecameADateIsRefused(t *testing.T) {
	book := excelize.NewFile()
	for i, row := range [][]any{{"Dish", "Price"}, {"Caldo", time.Date(2026, time.May, 4, 0, 0, 0, 0, time.UTC)}} {
		if err := book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row); err != nil {
			t.Fatal(err)
		}
	}
	workbook, err := book.WriteToBuffer()
	if got := dishes(workbook.String()); err != nil || len(got) != 1 || !strings.Contains(got[0], "turned_into_date") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestNoMessageSuggestsAnImportsOptions(t *testing.T) {
	for _, data := range []string{"name,cost\nCaldo,2\n", "Caldo,2\n", "name,price\nCr\xeape,2\n"} {
		if _, _, findings := Menu([]byte(data)); len(findings.Problems) != 1 || strings.Contains(findings.Problems[0].Message, "option") {
			t.Errorf("%q: got %v", data, findings.Problems)
		}
	}
}

func TestAnAssortmentKeepsItsCodesAndRows(t *testing.T) {
	in, rows, findings := Assortment([]byte("SKU;Name;Price;EAN\n\n007;Milk;0,89;4006381333931\n"))
	checked, faults, _ := assortment.Check(in, "EUR")
	want := []assortment.Product{{SKU: "007", Name: "Milk", PriceMinor: 89, Barcode: "4006381333931"}}
	if !slices.Equal(checked.Products, want) || rows["/products/0"] != 3 || len(faults)+len(findings.Problems) > 0 {
		t.Errorf("got %+v at %v, with %v %v", checked.Products, rows, faults, findings)
	}
}
