package table

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"
)

const (
	// excelize moves sheets and strings that are larger than this to temporary
	// files. All other parts it holds in memory, parsed or not.
	spillBytes      = 1 << 20
	maxHeldBytes    = 64 << 20
	maxHeldElements = 300_000
	maxStrings      = 1_500_000 // it keeps an index of these
	maxParts        = 5000
)

// inspection goes through a workbook before excelize does, which bounds little of
// what it loads, and takes broken XML for the end of the sheet.
type inspection struct {
	held int // elements that will be in memory
	// rounded has the numbers that lost digits to the spreadsheet. Through excelize
	// they would look just like long IDs that were safely stored as text.
	rounded  map[string]bool
	formulas formulas
}

func (in *inspection) workbook(packed io.ReaderAt, size int64) error {
	if size > MaxWorkbookBytes {
		return workbookTooLarge("is larger than %d MB", MaxWorkbookBytes>>20)
	}
	magic := make([]byte, len(oleMagic))
	if _, err := packed.ReadAt(magic, 0); err != nil {
		return workbookError(err)
	}
	if bytes.Equal(magic, oleMagic) {
		return invalid("wrong_format", "The file is an old .xls workbook, or has a password. Save it as .xlsx with no password.")
	}
	archive, err := zip.NewReader(packed, size)
	if err != nil {
		return damagedWorkbook()
	}
	if !slices.ContainsFunc(archive.File, func(part *zip.File) bool { return strings.HasSuffix(part.Name, "workbook.xml") }) {
		return invalid("wrong_format", "The file is a zip archive, but no XLSX workbook. Unpack it, or save the table as .xlsx or CSV.")
	}
	if len(archive.File) > maxParts {
		return workbookTooLarge("has more than %d parts", maxParts)
	}
	// archive/zip fails a part that outgrows its declared size, so these can be trusted.
	var unpacked, held uint64
	for _, part := range archive.File {
		size := min(part.UncompressedSize64, MaxWorkbookUnpackedBytes+1)
		if unpacked += size; !spills(part) {
			held += size
		}
	}
	if unpacked > MaxWorkbookUnpackedBytes {
		return workbookTooLarge("unpacks to more than %d MB", MaxWorkbookUnpackedBytes>>20)
	}
	if held > maxHeldBytes {
		return workbookTooLarge("has more than %d MB of pictures, styles and other extras", maxHeldBytes>>20)
	}
	for _, part := range archive.File {
		if extension := strings.ToLower(path.Ext(part.Name)); extension != ".xml" && extension != ".rels" ||
			strings.HasPrefix(part.Name, "customXml/") { // add-ins write UTF-16 there, and excelize never parses it
			continue
		}
		if err := in.part(part); err != nil {
			return err
		}
	}
	return nil
}

func spills(part *zip.File) bool {
	name := strings.ToLower(part.Name)
	return part.UncompressedSize64 > spillBytes && (name == "xl/sharedstrings.xml" || strings.HasPrefix(name, "xl/worksheets/sheet"))
}

// part checks that a part is well-formed, and that no row or string in it is too large.
func (in *inspection) part(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return damagedWorkbook()
	}
	defer content.Close()
	budget := &io.LimitedReader{R: content, N: MaxRecordBytes}
	decoder := xml.NewDecoder(budget)
	spilled, numeric := spills(part), false
	depth, within, texts := 0, 0, 0 // within is the depth of the open row or string
	for {
		token, err := decoder.Token()
		switch {
		case budget.N == 0:
			return workbookTooLarge("has a row or a text of more than %d MB", MaxRecordBytes>>20)
		case isEnd(err):
			return nil
		case err != nil:
			return damagedWorkbook()
		}
		in.formulas.see(token)
		switch element := token.(type) {
		case xml.StartElement:
			depth++
			name := element.Name.Local
			if within == 0 && (name == "row" || name == "si" || name == "c") {
				within = depth
			}
			switch name {
			case "si":
				texts++
			case "c":
				kind := attribute(element, "t")
				numeric = kind == "" || kind == "n"
			}
			if !spilled {
				in.held++
			}
		case xml.CharData:
			if numeric && len(element) > exactDigits && len(bytes.TrimRight(element, "0")) <= exactDigits && allDigits(string(element)) {
				in.rounded[string(element[:min(len(element), 2*exactDigits)])] = true
				in.held++
			}
		case xml.EndElement:
			if depth--; depth < within {
				within = 0
			}
		}
		switch {
		case depth > MaxDepth:
			return workbookTooLarge("is nested more than %d levels deep", MaxDepth)
		case texts > maxStrings:
			return workbookTooLarge("has more than %d different texts", maxStrings)
		case in.held > maxHeldElements:
			return workbookTooLarge("has more than %d styles, formulas and other extras", maxHeldElements)
		case within == 0:
			budget.N = MaxRecordBytes
		}
	}
}

func workbookTooLarge(how string, limit int) error {
	return tooLarge("workbook_too_large", "The workbook "+how+". Save the table as CSV.", limit)
}
