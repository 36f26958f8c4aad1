package table

// The limits on a file. Together they keep a reader within 512 MB of
// memory; past any of them the file is refused as TooLarge.
const (
	MaxFileBytes     = 1 << 30
	MaxUnpackedBytes = 2 << 30
	MaxRecordBytes   = 2 << 20
	MaxColumns       = 1000
	MaxDepth         = 32 // of JSON, and of the XML in a workbook

	// A workbook cannot be streamed, because its index comes last. It needs
	// as much temporary storage as these two together.
	MaxWorkbookBytes         = 50 << 20
	MaxWorkbookUnpackedBytes = 300 << 20
)

const (
	// No real table shrinks this much, so a gzip bomb is refused once it has
	// grown to packingGrace, long before MaxUnpackedBytes.
	maxPacking   = 250
	packingGrace = 32 << 20

	// headerWindow is how many rows are searched for the header, and how many
	// JSON records for the required columns.
	headerWindow = 50
	// maxRowLines is how far a quoted cell is followed in search of its end.
	maxRowLines = 500
)

// CheckSize refuses a file that is too large, for a caller who knows its size
// without reading it.
func CheckSize(bytes int64) error {
	if bytes > MaxFileBytes {
		return tooLarge("file_too_large", "The file is larger than %d GB. Split it, or gzip it.", MaxFileBytes>>30)
	}
	return nil
}

func recordTooLarge(line int) error {
	return tooLarge("record_too_large", "The record at line %d is larger than %d MB.", line, MaxRecordBytes>>20)
}

func tooManyColumns(line int) error {
	return tooLarge("too_many_columns", "Line %d has more than %d columns. Remove those that are not needed.", line, MaxColumns)
}

func tooDeep(line int) error {
	return tooLarge("too_deep", "The record at line %d is nested more than %d levels deep.", line, MaxDepth)
}
